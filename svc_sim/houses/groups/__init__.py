"""Furniture that belongs together. Each function adds a whole group to a room, or says no."""
