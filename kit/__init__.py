"""All that a maker needs, made from the board file."""
