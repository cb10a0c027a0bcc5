"""The rules of Brew, a file to a chapter of the rulebook."""

UNCHECKED = True
