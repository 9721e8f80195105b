"""The simulator: scenes, cameras, renderers, question programs and dataset selection."""
