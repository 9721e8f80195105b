"""What real models cost, how many objects get one, and how far the two renderers agree on them."""

import os
import sys
import time

from roomsight.jobs.pool import ONE_THREAD_EACH

HOUSES = 6


def main(name: str = "sweethome3d") -> None:
    os.environ.update(ONE_THREAD_EACH)
    from roomsight.records.generation import Capture
    from svc_sim.assets.libraries import dress, open_named_library
    from svc_sim.cameras.clips import plan_clips
    from svc_sim.houses import generate_house
    from svc_sim.render import World, open_renderer

    library = open_named_library(name)
    seconds = {None: 0.0, library: 0.0}
    objects = dressed = shared = either = 0
    for number in range(HOUSES):
        house = generate_house(seed=0, number=number)
        cameras = next(plan_clips(World(house), Capture(), seed=0)).cameras
        for used in seconds:
            started = time.process_time()
            world = World(dress(house, used, seed=0), library=used)
            with open_renderer(world, "gl") as renderer:
                masks = [renderer.render(camera).layers.ids for camera in cameras]
            seconds[used] += time.process_time() - started
        real = [thing.index for thing in world.scene.objects if thing.model]
        objects, dressed = objects + len(house.objects), dressed + len(real)
        for camera, ids in list(zip(cameras, masks, strict=True))[::4]:
            traced = world.trace(camera)[0].ids
            for index in real:
                shared += ((ids == index) & (traced == index)).sum()
                either += ((ids == index) | (traced == index)).sum()
    print(f"{dressed} of {objects} objects have a real model")
    print(f"building, lighting and drawing a clip: {seconds[None] / HOUSES:.2f} CPU s built-in")
    print(f"with {name}: {seconds[library] / seconds[None]:.2f} times that")
    print(f"the renderers agree on {shared / either:.3%} of real models' pixels")


if __name__ == "__main__":
    main(*sys.argv[1:])
