"""Computer players. The search is the same for every game, and each game has a judge of its positions."""
