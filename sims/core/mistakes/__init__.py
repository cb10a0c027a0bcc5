"""Finds the mistakes that compile, but make the answers wrong: some by reading a game's code, some by playing it."""

from sims.core.mistakes.reading import read_for_mistakes
from sims.core.mistakes.source import Mistake
from sims.core.mistakes.trial import play_for_mistakes

__all__ = ["Mistake", "play_for_mistakes", "read_for_mistakes"]
