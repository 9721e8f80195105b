"""Roomsight as servers and workers. This package needs the `stack` extra."""
