"""The weights that make a strategy."""

from sims.core import Record


class Weights(Record):
    """Each is explained in data/bots.toml."""

    at: float
    pace: float
    race: float
    fit_die: float
