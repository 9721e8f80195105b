"""The compass direction from the middle of one room or area to the middle of another.

One picture's heading on the floor plan is given a compass name. The middles are at least 1.5 m
apart, and neither region is a room that holds the other. If the bearing is nearest to north, east,
south or west, those four are offered; otherwise the four diagonals. Three quarters of each region's
outer spots agree. No picture shows 40% of an object that each is known by. Shared objects tie
the pictures together.
"""

from roomsight.questions import (
    COMPASS,
    Answer,
    Decline,
    Program,
    Region,
    Scene,
    View,
    bearing,
    choice,
    direction,
    floor_distance,
    nearest_ways,
    points_on,
    region,
    told_turn,
    view,
)


def shows(scene: Scene, picture: View, place: Region) -> bool:
    return any(scene.shown_in(scene.thing(name), picture) >= 0.4 for name in place.things)


def answer(
    scene: Scene, known: View, looks: str, start: Region, target: Region
) -> Answer | Decline:
    if start.id == f"room {target.room}" or target.id == f"room {start.room}":
        return Decline("one_inside_the_other")
    if any(shows(scene, one, start) and shows(scene, one, target) for one in scene.views):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    sectors = nearest_ways(bearing(start.center, known.heading, target.center), looks)
    name, angle, doubt = direction(start, known.heading, target, sectors)
    if name is None:
        return Decline("same_spot")
    apart = floor_distance(start.center, target.center)
    first, second = scene.thing(start.things[0]), scene.thing(target.things[0])
    return Answer(
        name,
        objects=[scene.thing(one) for one in (*start.things, *target.things)],
        compared=ties,
        options=[sector[0] for sector in sectors],
        evidence=[(f"bearing from {looks}", angle, "deg"), ("distance", apart, "m")],
        rationale=f"The {first.category} in picture {scene.visible_in(first)[0]} marks the "
        f"{start.name}, and the {second.category} in picture {scene.visible_in(second)[0]} the "
        f"{target.name}. From the first to the second is {apart:.1f} m, {told_turn(angle)} of "
        f"{looks}, the way that picture {known.number} looks: {name}.",
        doubt="too_close" if apart < 1.5 else doubt,
        drawing=points_on([second]),
    )


PROGRAM = Program(
    family="mmsi/region_region",
    wordings=[
        "Say that picture {known} looks {looks}. Going by the middle of each, in which direction "
        "is the {target} from the {start}?",
        "Picture {known} is a view toward the {looks}. On a plan of this place, where is the "
        "middle of the {target} relative to the middle of the {start}?",
        "The photographer faced {looks} in picture {known}. Which way does a straight line run "
        "from the center of the {start} to the center of the {target}?",
        "Piece the pictures together, with picture {known} pointing {looks}. From the middle of "
        "the {start}, which way is the middle of the {target}?",
    ],
    slots={"known": view(), "looks": choice(COMPASS), "start": region(), "target": region()},
    answer=answer,
    camera="views",
)
