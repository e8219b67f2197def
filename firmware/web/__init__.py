"""The page and its JSON API. The board works the same without them."""
