"""Where the loop and the page meet: orders go in, and a view of the table comes out."""
