"""Datasets in the formats of trainers and evaluation tools."""
