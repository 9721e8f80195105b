"""Where jobs keep their inputs, work and results."""

from roomsight.store.base import MissingKeyError, Store, StoreUnavailableError
from roomsight.store.folder import FolderStore, scratch_store

__all__ = ["FolderStore", "MissingKeyError", "Store", "StoreUnavailableError", "scratch_store"]
