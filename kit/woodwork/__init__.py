"""Where everything sits, the files to cut, and the maps to wire by."""
