"""The compass direction from one object to another, where no picture shows both.

One picture's heading on the floor plan is given a compass name. The bearing is from centre to
centre, over at least 1 m. If it is nearest to north, east, south or west, those four are offered;
otherwise the four diagonals. Three quarters of each object's corners agree. No picture shows a
fifth of both objects, and shared objects tie the pictures together.
"""

from roomsight.questions import (
    COMPASS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    bearing,
    choice,
    direction,
    floor_distance,
    nearest_ways,
    points_on,
    told_turn,
    unique,
    view,
)


def answer(scene: Scene, known: View, looks: str, start: Thing, target: Thing) -> Answer | Decline:
    if any(min(scene.shown_in(start, v), scene.shown_in(target, v)) >= 0.2 for v in scene.views):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    sectors = nearest_ways(bearing(start.center, known.heading, target.center), looks)
    name, angle, doubt = direction(start, known.heading, target, sectors)
    if name is None:
        return Decline("same_spot")
    apart = floor_distance(start.center, target.center)
    return Answer(
        name,
        objects=[start, target],
        compared=ties,
        options=[sector[0] for sector in sectors],
        evidence=[(f"bearing from {looks}", angle, "deg"), ("distance", apart, "m")],
        rationale=f"The {start.category} is in picture {scene.visible_in(start)[0]} and the "
        f"{target.category} in picture {scene.visible_in(target)[0]}; the {ties[0].category} ties "
        f"the pictures together. From the {start.category}, the {target.category} is {apart:.1f} m "
        f"away, {told_turn(angle)} of {looks}, the way that picture {known.number} looks: {name}.",
        doubt="too_close" if apart < 1 else doubt,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="mmsi/object_object",
    wordings=[
        "If picture {known} looks {looks}, in which direction does the {target} lie from the "
        "{start}?",
        "The camera points {looks} in picture {known}. On a map, where is the {target} relative to "
        "the {start}?",
        "Picture {known} was taken facing {looks}. Which compass direction leads straight from the "
        "{start} to the {target}?",
        "No picture gives a good view of both the {start} and the {target}. Given that picture "
        "{known} faces {looks}, which way is the {target} from the {start}?",
    ],
    slots={"known": view(), "looks": choice(COMPASS), "start": unique(), "target": unique()},
    answer=answer,
    camera="pair",
)
