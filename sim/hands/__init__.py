"""Simulated players. They reach the firmware only through pieces and buttons."""
