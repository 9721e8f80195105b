"""A finished dataset: its splits, card and report, and checking it again."""
