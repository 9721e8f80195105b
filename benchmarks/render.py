"""CPU time per frame for each renderer, and how far the two agree."""

import os
import time

from roomsight.jobs.pool import ONE_THREAD_EACH


def main() -> None:
    os.environ.update(ONE_THREAD_EACH)
    import numpy as np

    from roomsight.records.generation import Capture
    from svc_sim.cameras.clips import plan_clips
    from svc_sim.houses import generate_house
    from svc_sim.render import World, open_renderer

    seconds, same, frames = {"gl": 0.0, "embree": 0.0}, 0.0, 0
    for number in range(3):
        world = World(generate_house(seed=0, number=number))
        cameras = next(plan_clips(world, Capture(), seed=0)).cameras
        ids = {}
        for name in seconds:
            started = time.process_time()
            with open_renderer(world, name) as renderer:
                ids[name] = [renderer.render(camera).layers.ids for camera in cameras]
            seconds[name] += time.process_time() - started
        same += np.equal(ids["gl"], ids["embree"]).mean(axis=(1, 2)).sum()
        frames += len(cameras)
    print(f"gl: {1000 * seconds['gl'] / frames:.0f} ms a frame, lighting included")
    print(f"embree: {seconds['embree'] / seconds['gl']:.1f} times that")
    print(f"ids agree on {same / frames:.3%} of pixels")


if __name__ == "__main__":
    main()
