"""What runs on the Pi outside any release. It uses the standard library alone, and travels as a zip file."""
