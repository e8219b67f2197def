"""Finds what is wrong with a board, with the help of whoever built it."""
