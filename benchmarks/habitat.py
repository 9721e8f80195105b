"""CPU time per frame of colour, depth and ids: ours and habitat-sim's, on the same lit meshes."""

import os
import time
from pathlib import Path

from roomsight.jobs.pool import ONE_THREAD_EACH


def seconds_of(pid: int) -> float:
    """User and system time, on Linux."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    os.environ.update(ONE_THREAD_EACH)
    import numpy as np

    from roomsight.records.generation import Capture
    from svc_sim.cameras.clips import plan_clips
    from svc_sim.houses import generate_house
    from svc_sim.render import World, open_renderer
    from svc_sim.render.habitat import HabitatRenderer

    ours = theirs = same_ids = same_depth = frames = 0.0
    for number in range(3):
        world = World(generate_house(seed=0, number=number))
        cameras = next(plan_clips(world, Capture(), seed=0)).cameras
        with open_renderer(world, "gl") as gl, open_renderer(world, "habitat") as habitat:
            for camera in cameras:  # This pass also lights and loads the meshes, and is not timed.
                a, b = gl.render(camera).layers, habitat.render(camera).layers
                same_ids += np.mean(a.ids == b.ids)
                same_depth += np.mean(np.abs(a.depth_mm.astype(int) - b.depth_mm) <= 10)
            started = time.process_time()
            for camera in cameras:
                gl.render(camera)
            ours += time.process_time() - started
            started = seconds_of(HabitatRenderer.child.pid)
            for camera in cameras:
                habitat.render(camera)
            theirs += seconds_of(HabitatRenderer.child.pid) - started
        frames += len(cameras)
    print(f"habitat-sim {HabitatRenderer.child.version}: {1000 * theirs / frames:.0f} ms a frame")
    print(f"gl: {1000 * ours / frames:.0f} ms, {theirs / ours:.2f} times as fast")
    print(f"ids agree on {same_ids / frames:.3%} of pixels, depth on {same_depth / frames:.3%}")


if __name__ == "__main__":
    main()
