import datasets

from svc_sim.dataset.card import write_card
from svc_sim.dataset.tally import Tally


def test_datasets_does_not_take_one_folder_for_another_of_its_name(dataset, tmp_path):
    counts = dataset.manifest.counts.model_copy(update={"by_split": {"train": 1}})
    lines = (dataset.path / "train.jsonl").read_text().splitlines(keepends=True)
    for rows in (1, 2):
        (folder := tmp_path / str(rows) / "demo").mkdir(parents=True)
        manifest = dataset.manifest.model_copy(update={"job": f"job-{rows}", "counts": counts})
        (folder / "README.md").write_text(write_card(manifest, Tally()))
        (folder / "train.jsonl").write_text("".join(lines[:rows]))
        loaded = datasets.load_dataset(str(folder), split="train", cache_dir=tmp_path / "cache")
        assert len(loaded) == rows
