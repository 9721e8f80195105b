"""Seeded, furnished houses."""

from svc_sim.houses.generate import generate_house

__all__ = ["generate_house"]
