"""The rules, a file a subject. Docstrings cite the ids of docs/games/dont-let-it-die-rules.md."""

UNCHECKED = True
