"""Pictures of a simulated board, from the bytes that its LEDs were sent."""
