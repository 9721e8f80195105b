"""The kinds of question in SpatialGen-Bench."""
