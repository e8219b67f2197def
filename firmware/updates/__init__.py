"""Installing and updating a Pi. These modules run on the laptop, and `onboard` on the Pi."""
