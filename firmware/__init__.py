"""The program on the Pi: from switches and tags to moves, and from moves to light."""
