"""Matches between computer players, with no board."""
