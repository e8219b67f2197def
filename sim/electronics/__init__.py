"""Models of what the Pi is wired to. They know no game."""
