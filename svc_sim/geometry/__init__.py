"""Plain geometry. Metres; right-handed, z up."""
