"""Starts the stack on any machine with Docker, even one that can pull no image."""
