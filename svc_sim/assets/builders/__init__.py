"""One function per category, named after it, in modules by theme.

A builder draws about the z axis, from the floor at z = 0 upwards, facing +x. Furniture is laid out
for `Model.size`. Small things are drawn at one size. Both are then stretched to fill their box.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache

from svc_sim.assets.kit.model import Model

Builder = Callable[[Model], None]


@cache
def find_builder(category: str) -> Builder:
    """Imports the themes on first use, so that reading the catalogue stays cheap."""
    for theme in pkgutil.iter_modules(__path__, f"{__name__}."):
        found = getattr(importlib.import_module(theme.name), category.replace(" ", "_"), None)
        if found is not None and found.__module__ == theme.name:
            builder: Builder = found
            return builder
    raise ValueError(f"there is no mesh for the category {category!r}")
