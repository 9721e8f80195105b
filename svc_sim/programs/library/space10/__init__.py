"""The kinds of question in SpaCE-10."""
