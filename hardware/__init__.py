"""The board file and its drivers. They know switches, lights and tags, and nothing of games."""
