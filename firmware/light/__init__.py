"""From meanings to colour, rhythm and frames."""
