"""Brew's heuristic. It values every action in points, and takes the best."""

UNCHECKED = True
