"""The kinds of question in MMSI-Bench."""
