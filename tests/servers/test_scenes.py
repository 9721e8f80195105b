import pytest

from roomsight import Client, InputError
from tests import mesh_fixtures as made
from tests.support import SMALL, free_port, items_of


def test_a_stack_inspects_and_films_a_dataset_of_meshes_as_this_machine_does(with_redis, tmp_path):
    address = f"127.0.0.1:{free_port()}"
    with_redis.roomsight("serve", "all", listen=address)
    with_redis.roomsight("worker", "sim", concurrency=1)
    config = made.write_instances(tmp_path / "hssd", made.house(1))
    remote, local = Client(address), Client(workers=1)
    there = remote.generate(tmp_path / "there", scenes=config, items=10, **SMALL)
    here = local.generate(tmp_path / "here", scenes=config, items=10, **SMALL)
    assert len(there) == 10 and items_of(there.path) == items_of(here.path)

    (found,) = remote.inspect_scenes(config, tmp_path / "look").scenes
    assert len(found.categories) == len(there.scene("1234").objects)
    with pytest.raises(InputError, match="--scene-unit"):
        remote.inspect_scenes(made.write_glb(tmp_path, made.house(1), made.TO_Y_UP * 100))
