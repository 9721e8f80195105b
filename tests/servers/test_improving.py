"""`label`, and `generate --focus` on its run, through real servers and workers."""

import json

from roomsight import Client
from tests.fake_models import fake_model
from tests.support import free_port, items_of


def test_a_stack_labels_and_focuses_as_this_machine_does(
    with_redis, dataset, tmp_path, monkeypatch
):
    address = f"127.0.0.1:{free_port()}"
    families = ["object_abs_distance", "object_size_estimation"]
    asking = {"model": "eye", "families": families, "limit": 8, "frames": 1, "max_pixels": 1024}
    making = {"houses": 1, "items": 6, "frames": 6, "width": 320, "height": 240}
    with fake_model(lambda asked: "2") as server:
        models = tmp_path / "models.yaml"
        models.write_text(json.dumps({"models": {"eye": {"url": server.url}}}))
        monkeypatch.setenv("ROOMSIGHT_MODELS", str(models))
        with_redis.settings["models"] = models
        with_redis.roomsight("serve", "all", listen=address)
        with_redis.roomsight("worker", "eval", peers=f"llm={address}", concurrency=1)
        with_redis.roomsight("worker", "sim", concurrency=1)
        found = []
        for name, client in (("there", Client(address)), ("here", Client(workers=1))):
            run, data = tmp_path / name / "run", tmp_path / name / "data"
            agreement = client.label(dataset, run, **asking)
            made = client.generate(data, focus=run, avoid=dataset.path, **making)
            labels = (run / "labels.jsonl").read_text()
            found.append((agreement, labels, made.manifest, items_of(data)))
    assert found[0] == found[1]
    assert agreement.overall.asked == 8 and len(made) == 6
    assert [one.family for one in made.manifest.focus.families] == families
