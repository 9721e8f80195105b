"""Whether this machine can draw rooms and run programs, for `doctor`."""

import os
from collections.abc import Iterator
from functools import partial

from roomsight.errors import RoomsightError
from roomsight.records.assets import BUNDLED_LIBRARY
from roomsight.records.checks import Check
from svc_sim.assets.libraries.home import library_names
from svc_sim.programs import library
from svc_sim.programs.runtime import open_program
from svc_sim.render import GL_PACKAGES
from svc_sim.render.gl import gl_fault
from svc_sim.render.habitat import habitat_fault
from svc_sim.render.habitat.child import PYTHON_SETTING


def checks() -> Iterator[Check]:
    yield from (_gl(), _embree(), _habitat(), _sandbox(), _furniture())


def _gl() -> Check:
    check = partial(Check, area="renderer", name="gl")
    if fault := gl_fault():
        detail = f"no OpenGL ({fault}), so jobs use the slower embree"
        return check(status="absent", detail=detail, fix=GL_PACKAGES)
    return check(status="ok", detail="OpenGL starts")


def _embree() -> Check:
    """Every job needs it, for light and for what a camera can see."""
    check = partial(Check, area="renderer", name="embree")
    try:
        from trimesh.creation import box
        from trimesh.ray.ray_pyembree import RayMeshIntersector

        RayMeshIntersector(box()).intersects_any([[0, 0, 2]], [[0, 0, -1]])
    except (ImportError, OSError) as error:
        return check(status="problem", detail=str(error), fix="pip install -U embreex")
    return check(status="ok", detail="it casts rays")


def _habitat() -> Check:
    check = partial(Check, area="renderer", name="habitat")
    fix = f"set {PYTHON_SETTING} to a Python that has habitat-sim; see docs/habitat.md"
    if not os.environ.get(PYTHON_SETTING, "").strip():
        return check(status="absent", detail="for --renderer habitat", fix=fix)
    try:
        fault = habitat_fault()
    except RoomsightError as error:
        fault = str(error)
    if fault:
        return check(status="problem", detail=fault, fix=fix)
    return check(status="ok", detail="it draws a frame")


def _sandbox() -> Check:
    check = partial(Check, area="sandbox", name="monty")
    try:
        with open_program(library.programs()["object_counting"], sandbox=True):
            return check(status="ok", detail="it runs a program")
    except Exception as error:  # Whatever stops it, the user is to be told and the rest checked.
        fix = "pip install --force-reinstall 'pydantic-monty<2'"
        return check(status="problem", detail=str(error), fix=fix)


def _furniture() -> Check:
    check = partial(Check, area="extras", name=BUNDLED_LIBRARY, detail="real furniture models")
    if BUNDLED_LIBRARY in library_names():
        return check(status="ok")
    return check(status="absent", fix="on Debian or Ubuntu, install sweethome3d-furniture")
