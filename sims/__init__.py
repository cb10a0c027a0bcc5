"""The compiled side of playtest: the core and the games."""
