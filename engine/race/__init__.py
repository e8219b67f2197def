"""The coconut race."""
