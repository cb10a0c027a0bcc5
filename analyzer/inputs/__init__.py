"""Reads and validates what users give: names, rules folders, changes and bots."""
