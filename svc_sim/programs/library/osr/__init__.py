"""The kinds of question in OSR-Bench."""
