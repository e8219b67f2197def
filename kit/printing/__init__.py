"""The sheets to print, in the artwork of the page."""
