"""The rules, a file for each chapter. Their ids are those of docs/games/heroes-of-the-village-rules.md."""
