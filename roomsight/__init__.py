"""Roomsight."""
