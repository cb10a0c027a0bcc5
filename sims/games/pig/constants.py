"""The kinds of action and of luck."""

from sims.core import Code


class Action(Code):
    ROLL = 0
    HOLD = 1


class Luck(Code):
    DIE = 0
