from tests.fake_models import fake_model
from tests.support import roomsight
from tests.svc_agents.scripts import team
from tests.walk import walk


def test_the_whole_road_embedded(tmp_path):
    def output(*words):
        done = roomsight(*words)
        assert done.returncode == 0, done.stderr + done.stdout
        return done.stdout

    with fake_model(team()) as model:
        walk(output, tmp_path, model.flags)
