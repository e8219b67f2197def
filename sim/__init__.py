"""Simulated electronics beneath the real drivers, and simulated hands above them."""
