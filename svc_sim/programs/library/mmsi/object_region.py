"""The compass direction from the middle of a room or area to an object outside it.

One picture's heading on the floor plan is given a compass name. The bearing is to the object's
centre, over at least 1.5 m. If it is nearest to north, east, south or west, those four are offered;
otherwise the four diagonals. Three quarters of the object's corners agree, and of the region's
outer spots. No picture shows a fifth of both the object and one that the region is known by.
Shared objects tie the pictures together.
"""

from roomsight.questions import (
    COMPASS,
    Answer,
    Decline,
    Program,
    Region,
    Scene,
    Thing,
    View,
    bearing,
    choice,
    direction,
    floor_distance,
    nearest_ways,
    points_on,
    region,
    told_turn,
    unique,
    view,
)


def answer(scene: Scene, known: View, looks: str, start: Region, target: Thing) -> Answer | Decline:
    if start.id == f"room {target.room}":
        return Decline("one_inside_the_other")
    signs = [scene.thing(name) for name in start.things]
    showing = [one for one in scene.views if scene.shown_in(target, one) >= 0.2]
    if any(scene.shown_in(sign, one) >= 0.2 for sign in signs for one in showing):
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
        objects=[target, *signs],
        compared=ties,
        options=[sector[0] for sector in sectors],
        evidence=[(f"bearing from {looks}", angle, "deg"), ("distance", apart, "m")],
        rationale=f"The {signs[0].category} in picture {scene.visible_in(signs[0])[0]} marks the "
        f"{start.name}, and the {target.category} is in picture {scene.visible_in(target)[0]}. "
        f"From the middle of the {start.name} it is {apart:.1f} m away, {told_turn(angle)} of "
        f"{looks}, the way that picture {known.number} looks: {name}.",
        doubt="too_close" if apart < 1.5 else doubt,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="mmsi/object_region",
    wordings=[
        "Suppose that picture {known} looks {looks}. Seen from the middle of the {start}, in which "
        "compass direction is the {target}?",
        "The camera of picture {known} is aimed {looks}. On a floor plan, where does the {target} "
        "lie relative to the center of the {start}?",
        "You faced {looks} for picture {known}. Now you are in the middle of the {start}. Which "
        "way is the {target} from there?",
        "With picture {known} facing {looks}, which way does a line from the center of the {start} "
        "to the {target} run?",
    ],
    slots={"known": view(), "looks": choice(COMPASS), "start": region(), "target": unique()},
    answer=answer,
    camera="views",
)
