"""Jungle-feber, the tile game."""
