"""A scene as one view has it, with some objects posed differently."""

from collections.abc import Sequence

from roomsight.records.scene import Pose, Scene


def staged(scene: Scene, moved: Sequence[Pose]) -> Scene:
    if not moved:
        return scene
    changes = {
        pose.object: {name: v for name, v in pose if name != "object" and v is not None}
        for pose in moved
    }
    things = tuple(
        thing.model_copy(update=changes[thing.id]) if thing.id in changes else thing
        for thing in scene.objects
    )
    return scene.model_copy(update={"objects": things})
