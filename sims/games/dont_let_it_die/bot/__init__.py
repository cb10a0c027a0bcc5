"""The heuristic. It puts a price in FKP on everything, and spends each turn's stamina on what is worth most.

`planning` looks at the whole game once a turn, `evaluation` at the present before each decision, and `policy` picks.
"""

UNCHECKED = True
