"""Jobs as stages of idempotent steps, whose progress is the set of markers in the store."""
