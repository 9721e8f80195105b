"""The longest side of an object's oriented box, in centimetres.

One frame shows at least 80% of it. It is not a sink, suitcase, towel, kitchen counter or doorway,
whose extent is unclear.
"""

from roomsight.questions import Answer, Program, Scene, Thing, points_on, unique

# Their boxes take in a cabinet, a pulled-out handle, a rail or a corner, which a viewer may not.
UNCLEAR = ["sink", "suitcase", "towel", "kitchen counter", "doorway"]


def answer(scene: Scene, thing: Thing) -> Answer:
    short, middle, long = sorted([100 * side for side in thing.size])
    doubt = "never_seen_whole" if scene.share_shown(thing) < 0.8 else None
    return Answer(
        long,
        objects=[thing],
        evidence=[("longest side", long, "cm")],
        rationale=f"The {thing.category} measures {long:.0f} by {middle:.0f} by {short:.0f} cm, "
        f"so its longest side is {long:.0f} cm.",
        doubt="unclear_extent" if thing.category in UNCLEAR else doubt,
        drawing=points_on([thing]),
    )


PROGRAM = Program(
    family="object_size_estimation",
    wordings=[
        "What is the length of the longest dimension (length, width, or height) of the {thing}, "
        "measured in centimeters?",
        "Of the length, width and height of the {thing}, how many centimeters is the greatest?",
        "Picture the tightest box around the {thing}. How long is its longest side, in "
        "centimeters?",
        "Estimate the largest dimension of the {thing} (length, width or height) in centimeters.",
    ],
    slots={"thing": unique()},
    answer=answer,
    unit="cm",
)
