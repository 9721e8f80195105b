"""The kinds of question in ViewSpatial-Bench."""
