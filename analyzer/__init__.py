"""A board-game balance analyzer. Each question is a function that returns an `Answer`."""
