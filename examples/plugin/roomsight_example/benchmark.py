"""A benchmark's layout: rows of `riddle`, `photo`, `picks` and `right_pick`."""

from roomsight.benchmarks.layout import PICK_A_LETTER, Entry, Layout, columns, listing
from roomsight.records.scoring import BenchmarkItem


def item(entry: Entry) -> BenchmarkItem:
    question, options = entry.text("riddle"), entry.texts("picks")
    labels = entry.letters(options)
    return BenchmarkItem(
        id=entry.id,
        family="riddle",
        question=question,
        prompt=f"{question}\n{listing(labels, options)}\n{PICK_A_LETTER}",
        form="choice",
        options=options,
        labels=labels,
        answer=entry.label("right_pick", labels),
        images=entry.pictures("photo"),
    )


LAYOUT = Layout(
    name="riddles",
    signatures=["riddle right_pick"],
    columns=columns("id riddle photo picks right_pick", required="riddle"),
    item=item,
    rule="robust",
)
