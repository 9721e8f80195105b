"""Frozen records that services share and store."""
