"""Where jobs keep their inputs, work and results."""

from roomsight.store.base import MissingKeyError, Store
from roomsight.store.folder import FolderStore

__all__ = ["FolderStore", "MissingKeyError", "Store"]
