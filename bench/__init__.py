"""Measures speed, size and strength, each beside its peer."""
