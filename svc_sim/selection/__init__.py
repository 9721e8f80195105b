"""Choosing a balanced dataset from all the candidates of a job."""
