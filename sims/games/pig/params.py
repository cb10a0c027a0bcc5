"""The rules record. Each field takes the option of its name."""

from sims.core import Record, RuleBook
from sims.games.pig.schema import Options


class Rules(Record):
    goal: int
    sides: int
    head_start: int


def decision_cap(book: RuleBook[Options]) -> int:
    return 1000 + 200 * book.options.goal
