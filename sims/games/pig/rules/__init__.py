"""The rules, by the ids of docs/games/pig-rules.md."""
