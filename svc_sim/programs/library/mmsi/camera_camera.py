"""Where one picture was taken, for one who stands and looks as the camera of another does.

The bearing is on the floor plan. If it is nearest to front, right, back or left, those four are
offered; otherwise the four diagonals. The cameras are at least 0.6 m apart, and shared objects tie
the pictures together.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    View,
    bearing,
    direction,
    floor_distance,
    nearest_ways,
    points_at,
    told_turn,
    view,
)


def answer(scene: Scene, here: View, there: View) -> Answer | Decline:
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    sectors = nearest_ways(bearing(here.position, here.heading, there.position))
    name, angle, doubt = direction(here, here.heading, there, sectors)
    if name is None:
        return Decline("same_spot")
    apart = floor_distance(here.position, there.position)
    return Answer(
        name,
        objects=ties,
        options=[sector[0] for sector in sectors],
        evidence=[("bearing", angle, "deg"), ("distance between the cameras", apart, "m")],
        rationale=f"The {ties[0].category} shows in both pictures and ties them together. Camera "
        f"{there.number} stands {apart:.1f} m from camera {here.number}, {told_turn(angle)} of "
        f"the way that camera {here.number} looks: {name}.",
        doubt=doubt,
        drawing=points_at([there.position[:2]], here),
    )


PROGRAM = Program(
    family="mmsi/camera_camera",
    wordings=[
        "You are taking picture {here}. In which direction from you is the spot where picture "
        "{there} was taken?",
        "Stand where the camera of picture {here} stands, and look the way it looks. Where is the "
        "camera of picture {there}, relative to you?",
        "Two people took these pictures. From the point of view of the one taking picture {here}, "
        "where is the one taking picture {there} standing?",
        "Relative to the position and heading of the camera in picture {here}, where is the camera "
        "of picture {there} located?",
    ],
    slots={"here": view(), "there": view()},
    answer=answer,
    camera="pair",
)
