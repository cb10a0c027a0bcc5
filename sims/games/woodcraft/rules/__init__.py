"""The rules of Woodcraft, a file for each chapter of the rulebook."""

UNCHECKED = True
