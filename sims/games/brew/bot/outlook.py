"""What the bot works out about a position before it values any action."""

import math
from typing import Annotated

from sims.core import MAX_PLAYERS, NOBODY, Array, BaseBot, Moves, Record, clear, jit, total
from sims.games.brew.bot.weights import Weights
from sims.games.brew.rules import Rules
from sims.games.brew.state import Cards, Phase, Player, State, Step
from sims.games.brew.stock import can_use
from sims.games.brew.terms import (
    EFFECTS,
    FACES,
    FACES_A_DIE,
    KINDS,
    MAX_POTIONS,
    MAX_ROW,
    MAX_SPACES,
    POOL_SIZE,
    ROUNDS,
    SEASONS,
    SIDES,
    TRAINING,
    VILLAGE_SPACES,
    Effect,
    Face,
    Talent,
)

ROOMS = 4
"""Forests are told apart by having 0, 1, 2 or more empty spaces."""
NO_SIDE = SIDES
SIDES_OR_NONE = SIDES + 1
REWARDS = TRAINING + 1
MAX_WISHES = 8
PILE = 8
"""Ingredients of a kind past this many are mere leftovers."""
UNKNOWN = 0.0
"""A value that has not been worked out yet. One that really is zero is only worked out again."""
SLIGHT = 1e-12
"""Stands for a zero that is common, so that it is not worked out again."""
NEVER = -1e18


class Odds(Record):
    """Turns dice into chances of claiming, for forests with a given room."""

    doubt: float
    by_dice: Annotated[Array[float], MAX_SPACES + 1]
    pull: Annotated[Array[float], MAX_PLAYERS]
    """Each seat's odds against a discard, dice apart."""


class Contest(Record):
    """One forest of the row."""

    known: bool
    extra: int
    """The ingredients that the bot's creatures add to a reward here."""
    scorches: bool
    stakes: Annotated[Array[float], MAX_PLAYERS]
    """What the bot gains if each seat claims it."""
    tie_stake: float
    worth: float
    shifts: Annotated[Array[Array[float]], SIDES_OR_NONE, SIDES_OR_NONE]


class Outlook(Record):
    turns_left: int
    """In this round, after this turn."""
    rounds_left: int
    time: float
    """Rounds of play that the bot has left."""
    horizon: float
    """From 1 while there are time and potions to spend ingredients on, to 0 on the last turn."""
    future_home: float
    hand: int
    uses_talent: bool
    crowd: float
    """The dice still to be placed, for each forest."""

    surveyed: bool
    care: Annotated[Array[float], MAX_PLAYERS]
    """What a point for each seat is worth to the bot."""
    reach: Annotated[Array[float], MAX_PLAYERS]
    """The lead, in dice, that each seat's unplaced forage dice are as good as where there is room."""
    ahead: Annotated[Array[float], MAX_PLAYERS]
    """The same for the order of turns, and for ways of changing a majority without an empty space."""
    upsets: float
    early: float
    """From near 1 while most dice are still to come, to 0."""
    tie_buyer: int
    odds: Annotated[Array[Odds], ROOMS]
    contests: Annotated[Array[Contest], MAX_ROW]

    leftover: float
    ingredient: float
    berry: float
    priced: bool
    basics: Annotated[Array[float], PILE + 1]
    berries: Annotated[Array[float], PILE + 1]
    piles: Annotated[Array[float], PILE + 1]
    """What holding so many of a basic, so many berries, or so many alike to trade is worth beyond leftovers."""
    nearness: Annotated[Array[float], PILE + 1]
    """The share of a potion's profit that counts with so many ingredients missing."""
    wish_count: int
    wishes: Annotated[Array[int], MAX_WISHES]
    profits: Annotated[Array[float], MAX_WISHES]
    stock: float
    gains: Annotated[Array[Array[float]], KINDS, PILE + 2]

    talent_loss: float
    creature: float
    training: float
    scorching: float
    denials: Annotated[Array[float], FACES_A_DIE]
    in_village: Annotated[Array[float], VILLAGE_SPACES]
    forests_surveyed: bool
    rewards: Annotated[Array[Array[float]], PILE + 1, REWARDS]
    """By the amount gathered, what each reward of a forest space is worth. Row 0 is for forcing."""
    elsewhere: Annotated[Array[float], FACES]
    best_elsewhere: Annotated[Array[int], FACES]
    """The best placement but those on forest spaces. Leaf stands for all forage faces."""
    placements: Annotated[Array[float], FACES]
    best_forests: Annotated[Array[int], FACES]
    drinks: Annotated[Array[float], EFFECTS]
    best_targets: Annotated[Array[int], EFFECTS]


class Bot(BaseBot):
    weights: Weights
    outlook: Outlook
    placements: Moves
    options: Moves
    """These three are working memory for one decision."""
    plan: int
    """The action that it had in mind for the next decision, when it took a die or chose a potion."""
    plan_for: int
    """That die's face, or that potion."""
    plan_turn: int
    payments: Annotated[Array[int], MAX_POTIONS]
    """The cheapest payment for each potion that it weighed in this decision."""
    pile_tops: Annotated[Array[int], SEASONS]
    pile_worths: Annotated[Array[float], SEASONS]
    """The mean worth for a round of the powers hidden in each pile, as it was under that top card."""


@jit
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@jit
def is_placing(state: State) -> bool:
    """Whether the bot has yet to place a die in this turn."""
    return state.phase == Phase.TURNS and (state.turn.extra or not state.turn.placed)


@jit
def forage_dice(player: Player) -> int:
    return player.pool[Face.LEAF] + player.pool[Face.ROCK] + player.pool[Face.BRANCH]


@jit
def tricks_in(hand: Cards, rules: Rules) -> int:
    """The potions that act on placed dice."""
    count = 0
    for index in range(hand.count):
        count += int(Effect.MOVE <= rules.potions[hand.cards[index]].effect <= Effect.RETURN)
    return count


@jit
def extra_turns(state: State, rules: Rules) -> int:
    """The turns that the bot's wind dice and Return potions can add."""
    player = state.players[state.to_move]
    turns = player.pool[Face.WIND] + int(state.step == Step.PLACE and state.turn.face == Face.WIND)
    for index in range(player.hand.count):
        turns += int(rules.potions[player.hand.cards[index]].effect == Effect.RETURN and rules.max_returns > 0)
    return turns


@jit
def survey_dice(state: State, rules: Rules, bot: Bot) -> None:
    """What every seat can still do to the forests, once the bot has placed the die in question."""
    outlook, weights, placing = bot.outlook, bot.weights, is_placing(state)
    seat, last, most_turns = state.to_move, state.to_move, 0
    for _ in range(state.player_count):
        seat = seat + 1 if seat + 1 < state.player_count else 0
        player, mine = state.players[seat], seat == state.to_move
        turns, drinks = player.dice_left, player.dice_left
        forage = float(forage_dice(player))
        if mine:
            turns, drinks = outlook.turns_left, outlook.turns_left + int(placing and not state.turn.drunk)
            if placing:
                forage += int(state.step == Step.PLACE and state.turn.face < Face.WATER)
                forage *= turns / (turns + 1)
        tricks = float(min(tricks_in(player.hand, rules), drinks))
        if can_use(player, Talent.COVER) and not mine:
            tricks += min(forage, 1.0)
        if not mine:
            outlook.upsets += tricks + player.pool[Face.FIRE]
        if turns >= most_turns:
            last, most_turns = seat, turns
        outlook.reach[seat] = (weights.own_reach if mine else weights.reach) * forage / (forage + 1.0)
        outlook.ahead[seat] = (weights.own_trick if mine else weights.trick) * math.sqrt(tricks)
    outlook.ahead[last] += weights.last_word * min(1, most_turns)
    outlook.upsets /= state.row_size
    outlook.early = weights.foresight * outlook.crowd / (2.0 + outlook.crowd)


@jit
def survey_rivals(state: State, bot: Bot) -> None:
    """The bot minds most the points of whoever was ahead after the last round."""
    outlook, weights = bot.outlook, bot.weights
    scores, share = state.tally.standings[max(0, state.round_index - 1)], 1.0 / (state.player_count - 1)
    mean, envy = share * (total(scores) - scores[state.to_move]), weights.envy / (1 + outlook.rounds_left)
    outlook.tie_buyer = NOBODY
    for seat in range(state.player_count):
        dislike = clamp(1.0 + envy * (scores[seat] - mean), 0.0, 3.0)
        outlook.care[seat] = -weights.spite * weights.foresight * share * dislike
        if can_use(state.players[seat], Talent.CLAIM_TIE) and (outlook.uses_talent or seat != state.to_move):
            outlook.tie_buyer = seat
    outlook.care[state.to_move] = 1.0


@jit
def survey_table(state: State, rules: Rules, bot: Bot) -> None:
    """The part of the outlook that only decisions about the forests need."""
    if not bot.outlook.surveyed:
        bot.outlook.surveyed = True
        survey_dice(state, rules, bot)
        survey_rivals(state, bot)


@jit
def survey(state: State, rules: Rules, bot: Bot) -> None:
    """Start a fresh outlook. Most of it is worked out only when it is first needed."""
    outlook, weights, player = bot.outlook, bot.weights, state.players[state.to_move]
    clear(outlook)
    outlook.turns_left = max(0, player.dice_left - int(is_placing(state) and state.step != Step.PLACE))
    outlook.rounds_left = ROUNDS - 1 - state.round_index
    turns = outlook.turns_left + (extra_turns(state, rules) if is_placing(state) or player.dice_left > 0 else 0)
    outlook.time = weights.foresight * (outlook.rounds_left + turns / POOL_SIZE)
    dice, supply = outlook.turns_left - player.dice_left, rules.potion_count
    for seat in range(MAX_PLAYERS):
        dice += state.players[seat].dice_left
        supply -= state.players[seat].hand.count + state.players[seat].reserved.count
    outlook.crowd = dice / state.row_size
    plenty = min(1.0, (supply + 1) / max(weights.supply * state.player_count, 1.0))
    outlook.horizon = math.sqrt(plenty * clamp(outlook.time / max(weights.runway, 0.01), 0.0, 1.0))
    outlook.hand = player.hand.count
    outlook.future_home = min(1.0, weights.future_home * outlook.time)
    outlook.uses_talent = weights.use_power > 0.0
    outlook.leftover = 1.0 / rules.leftovers_per_vp
    outlook.ingredient = outlook.leftover + outlook.horizon * weights.ingredient * weights.glut
    outlook.berry = outlook.leftover + outlook.horizon * weights.berry
