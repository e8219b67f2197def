"""The sums behind the design, each at the worst end of its tolerances."""
