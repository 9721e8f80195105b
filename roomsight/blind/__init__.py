"""What the text of questions gives away: its clues, and a guesser that learns from them."""
