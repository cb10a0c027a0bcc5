"""Woodcraft's heuristic: it plans how to fill its orders, and plays the move that improves the plan most."""

UNCHECKED = True
