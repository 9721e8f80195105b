"""Plain data in and out of a program. Runs natively and in the sandbox.

There it shares a namespace with the program, so it is one class with an unlikely name.
"""

from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Drawing,
    Program,
    Region,
    Scene,
    Spot,
    Thing,
    View,
    Wording,
)


class RoomsightHarness:
    def __init__(self, program: Program) -> None:
        if not isinstance(program, Program):
            raise TypeError("PROGRAM should be a Program")
        self.program = program

    def describe(self) -> dict[str, Any]:
        program = self.program
        if isinstance(program.wordings, str):
            raise TypeError("wordings should be a list")
        wordings = [w if isinstance(w, Wording) else Wording(w) for w in program.wordings]
        return {
            "family": program.family,
            "wordings": [
                {"text": w.text, "whole_house": w.whole_house, "loose": w.loose} for w in wordings
            ],
            "slots": [
                {"name": name, "kind": s.kind, "count": s.count, "choices": list(s.choices)}
                for name, s in program.slots.items()
            ],
            "unit": program.unit,
            "decimals": program.decimals,
            "least": program.least,
            "options_from": program.options_from,
            "unordered": list(program.unordered),
            "proposes": program.propose is not None,
            "reads": program.read is not None,
            "camera": program.camera,
            "choices": program.choices,
        }

    def enter(self, facts: dict[str, Any]) -> None:
        self.scene = Scene(facts)

    def propose(self) -> list[dict[str, list[str]]]:
        propose = self.program.propose
        proposed = [] if propose is None else propose(self.scene)
        return [{name: self.encode(one[name]) for name in self.program.slots} for one in proposed]

    def read(self, texts: dict[str, str]) -> Any:
        read = self.program.read
        return None if read is None else read(texts)

    def answer(self, bindings: list[dict[str, list[str]]]) -> list[dict[str, Any]]:
        answer = self.program.answer
        replies = []
        for binding in bindings:
            arguments = {}
            for name, slot in self.program.slots.items():
                values = [self.decode(slot.kind, text) for text in binding[name]]
                arguments[name] = values[0] if slot.count is None else values
            replies.append(self.flatten(answer(self.scene, **arguments)))
        return replies

    def flatten(self, reply: Any) -> dict[str, Any]:
        if isinstance(reply, Decline):
            return {"doubt": reply.reason}
        if not isinstance(reply, Answer):
            raise TypeError("answer() should return an Answer or a Decline")
        pictures = isinstance(reply.value, View)
        if not isinstance(reply.value, (str, int, float, View)) or isinstance(reply.value, bool):
            raise TypeError("an Answer's value should be text or a number, such as 'yes' or 3")
        if isinstance(reply.value, float) and not -1e15 < reply.value < 1e15:
            raise ValueError("an Answer's value is NaN, infinite or absurdly large")
        return {
            "value": self.encode(reply.value)[0] if pictures else reply.value,
            "objects": [thing.id for thing in reply.objects],
            "compared": [thing.id for thing in reply.compared],
            "options": self.encode(list(reply.options)) if pictures else list(reply.options),
            "options_are_views": pictures,
            "evidence": [list(entry) for entry in reply.evidence],
            "rationale": reply.rationale,
            "doubt": reply.doubt,
            "fill": reply.fill or {},
            "drawing": None if reply.drawing is None else self.flatten_drawing(reply.drawing),
            "marks": [[label, spot.view, spot.x, spot.y] for label, spot in reply.marks],
        }

    def flatten_drawing(self, drawing: Drawing) -> dict[str, Any]:
        return {
            "kind": drawing.kind,
            "view": None if drawing.view is None else drawing.view.number,
            "objects": [thing.id for thing in drawing.things],
            "part": drawing.part,
            "places": [[*place, 0.0][:3] for place in drawing.places],
        }

    def encode(self, value: Any) -> list[str]:
        if isinstance(value, (list, tuple)):
            return [self.encode(entry)[0] for entry in value]
        if isinstance(value, (Thing, Region, Spot)):
            return [value.id]
        if isinstance(value, View):
            return [str(value.number)]
        return [value if isinstance(value, str) else f"{value:.10g}"]

    def decode(self, kind: str, text: str) -> Any:
        if kind in ("unique", "unnamed"):
            return self.scene.thing(text)
        if kind == "region":
            return {one.id: one for one in self.scene.regions}[text]
        if kind == "floor_spot":
            return {one.id: one for one in self.scene.floor_spots}[text]
        if kind == "view":
            return self.scene.views[int(text) - 1]
        return float(text) if kind == "number" else text
