"""Jungleboard: an electronic game board for two jungle games."""
