"""`jungleboard play`: the simulated table, worked from a browser."""
