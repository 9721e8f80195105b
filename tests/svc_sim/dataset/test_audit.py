"""The blind audit of a real dataset, wherever it is shown."""

import re

from roomsight.blind.guesser import blind_score
from roomsight.cli.summaries import of_dataset
from svc_sim.dataset.reasons import REASONS

FAMILY = "object_rel_direction_hard"


def test_the_manifest_holds_what_the_items_alone_give(dataset):
    for family, audit in dataset.manifest.audit.items():
        assert audit.blind == blind_score(dataset.items(family=family))
    assert dataset.manifest.audit[FAMILY].blind.chance == 25
    assert dataset.manifest.audit["object_abs_distance"].blind.baseline == "best constant"


def test_the_report_and_the_summary_show_it(dataset):
    score = dataset.manifest.audit[FAMILY].blind.score
    assert re.search(rf"{FAMILY} +{score} +25\.0 ", of_dataset(dataset))
    assert re.search(rf"<td>{FAMILY}</td>.*>{score}<.*>25\.0<", dataset.report.read_text())


def test_every_rejection_is_explained(dataset):
    given = {reason for reasons in dataset.manifest.rejections.values() for reason in reasons}
    assert given <= REASONS.keys()
