"""What the board keeps on its SD card."""
