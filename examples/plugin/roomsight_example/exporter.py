"""An export format. It gets the filters, the card and the all-or-nothing folder for free."""

from roomsight.exporting.export import Export
from roomsight.exporting.format import Format


def write(export: Export) -> str:
    with export.place("cards.txt").open("w", encoding="utf-8") as lines:
        for example in export.examples():
            print(export.file(example.pictures[0]), example.turn.reply, sep="\t", file=lines)
    return "cat cards.txt"


FORMAT = Format(name="flashcards", write=write, about="A picture and an answer a line.")
