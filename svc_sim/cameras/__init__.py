"""Where the camera goes, and what it sees."""
