"""The heuristic. It gives each legal move a value, from the odds of the bag and what the team lacks."""
