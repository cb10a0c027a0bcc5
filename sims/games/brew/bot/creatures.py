"""What creatures are worth to the bot."""

from sims.core import NEVER, NOTHING, floats, ints, jit, jit_with
from sims.games.brew.bot.ingredients import ingredient_value
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import ANY, BASICS, POWERS, SEASONS, Action, Face, Ingredient, Power
from sims.games.brew.params import CreatureCard, Rules
from sims.games.brew.rules.creatures import amount_of, count_of_season, creature_limit
from sims.games.brew.rules.majorities import dice_lead
from sims.games.brew.rules.round_end import trade_size
from sims.games.brew.state import DRAWN, Place, State

PLACES = DRAWN + 1


@jit
def yield_of(rules: Rules, bot: Bot, card: CreatureCard) -> float:
    """The points from one use of a power; 1 for a power whose weight is in points already."""
    power, ingredient = card.power, bot.evaluation.ingredient
    berry = bot.evaluation.berry + bot.notes.premium * bot.evaluation.horizon
    if power <= Power.SCORCH_BERRY or power == Power.BERRY_SPACE:
        return card.amount * berry
    if power == Power.GATHER_BERRY:
        return max(0.0, berry - ingredient)
    if power == Power.FOREST_EXTRA or power == Power.INGREDIENT_SPACE:
        return card.amount * ingredient
    if power == Power.MIXED_SPACE:
        return BASICS * card.amount * ingredient
    if power == Power.TURN_ELEMENT and card.target != Face.WATER:
        return bot.weights.turn_to_wind if card.target == Face.WIND else bot.weights.turn_to_fire
    if power == Power.VILLAGE_EXTRA:
        return ingredient
    if power == Power.BERRY_TRADE:
        return max(0.0, card.amount - berry, rules.winter_trade_top - 2 * berry)
    if power == Power.INGREDIENT_TRADE:
        return max(0.0, card.amount - 2 * ingredient, rules.winter_trade_top - 3 * ingredient)
    return float(card.amount) if power >= Power.CLAIM_VP else 1.0


@jit
def note_coming_forests(state: State, rules: Rules, bot: Bot) -> None:
    """Which forests are left in the deck is no secret."""
    counts, together = ints(SEASONS), 0
    for card in range(rules.forest_count):
        seasons = rules.forests[card].seasons & -int(state.forest_places[card] == Place.DECK)
        for season in range(SEASONS):
            counts[season] += seasons >> season & 1
            together += seasons >> season & 1
    for season in range(SEASONS):
        bot.notes.coming[season] = counts[season] * SEASONS / max(1, together)


@jit
def note_powers(state: State, rules: Rules, bot: Bot) -> None:
    """The power of a season works as far as there are such forests. Which cards a pile holds is no secret."""
    weights, notes, duel = bot.weights, bot.notes, bot.evaluation.duel
    by_power = (
        weights.season_berries,
        weights.train_berry,
        weights.scorch_berry,
        weights.gather_berry,
        weights.berry_space,
        weights.forest_scorch + weights.duel_scorch * duel,
        weights.village_scorch,
        weights.turn_element,
        weights.move_space,
        weights.forest_extra,
        weights.village_extra,
        weights.ingredient_space,
        weights.mixed_space,
        weights.claim_vp,
        weights.brew_vp,
        weights.train_vp,
        weights.berry_trade,
        weights.ingredient_trade,
    )
    uses, in_row, sums, counts = floats(POWERS), ints(SEASONS), floats(PLACES), ints(PLACES)
    for power, count in enumerate(by_power):
        uses[power] = count * (weights.creature_powers + weights.duel_powers * duel)
    note_coming_forests(state, rules, bot)
    for index in range(state.row_size):
        for season in range(SEASONS):
            in_row[season] += rules.forests[state.row[index].card].seasons >> season & 1
    for creature in range(rules.creature_count):
        card, now, later = rules.creatures[creature], 1.0, weights.foresight * bot.evaluation.rounds_left
        rate = 0.0 if card.power == NOTHING else uses[card.power] * yield_of(rules, bot, card)
        if card.power == Power.SEASON_BERRIES:
            now, later = 0.0, later + weights.foresight
        elif card.power == Power.CLAIM_VP:
            now, later = 0.0, later * notes.coming[card.target]
        elif card.power == Power.FOREST_SCORCH or card.power == Power.FOREST_EXTRA:
            now, later = weights.season_forest * in_row[card.target], later * notes.coming[card.target]
        notes.now[creature], notes.later[creature] = rate * now, rate * later
        sums[state.creature_places[creature]] += rate
        counts[state.creature_places[creature]] += 1
    for season in range(SEASONS):
        notes.piles[season] = sums[season] / max(1, counts[season])


@jit
def power_value(state: State, rules: Rules, bot: Bot, creature: int) -> float:
    """What a creature's power should bring in the rest of the game. It needs `evaluate_creatures`."""
    card, player, notes = rules.creatures[creature], state.players[state.to_move], bot.notes
    value = notes.now[creature] * bot.evaluation.rest + notes.later[creature]
    if card.power == Power.SEASON_BERRIES:
        return value * (0.4 + count_of_season(player.trained, rules, card.target))
    if card.power == Power.SCORCH_BERRY:
        scorches = player.trained.targets[Power.FOREST_SCORCH] | player.trained.targets[Power.VILLAGE_SCORCH]
        return value * (1.0 if scorches else 0.25)
    if card.power == Power.CLAIM_VP:
        return value + card.amount * bot.evaluation.claims[card.target]
    if card.power >= Power.BERRY_TRADE:
        basics = max(player.stock[0], player.stock[1], player.stock[2]) if card.power == Power.INGREDIENT_TRADE else 0
        if basics + player.stock[Ingredient.BERRY] >= trade_size(card, Action.LARGE_TRADE):
            return notes.now[creature] * bot.weights.foresight + notes.later[creature]
    return value


@jit_with("noinline")
def compute_creatures(state: State, rules: Rules, bot: Bot) -> None:
    evaluation, player = bot.evaluation, state.players[state.to_move]
    claims, settled = floats(SEASONS), 1.0 / (1.0 + evaluation.crowd)
    for index in range(state.row_size):
        forest = state.row[index]
        leads, present = int(dice_lead(forest, state.to_move) > 0), min(1, forest.uncovered[state.to_move])
        chance = settled * leads + (1.0 - settled) * (0.4 * leads + 0.2 * present)
        for season in range(SEASONS):
            claims[season] += chance * (rules.forests[forest.card].seasons >> season & 1)
    for season in range(SEASONS):
        evaluation.claims[season] = bot.weights.foresight * claims[season]
    evaluation.known.creatures, evaluation.displaced = True, 0.0
    if player.trained.count == creature_limit(player):
        least = -NEVER
        for slot in range(player.trained.count):
            least = min(least, power_value(state, rules, bot, player.trained.cards[slot]))
        evaluation.displaced = least


@jit
def evaluate_creatures(state: State, rules: Rules, bot: Bot) -> None:
    if not bot.evaluation.known.creatures:
        compute_creatures(state, rules, bot)


@jit
def settling_chance(state: State, bot: Bot, season: int) -> float:
    """The chance that one more creature of a season ends the game in a forest."""
    player, evaluation = state.players[state.to_move], bot.evaluation
    later = bot.weights.foresight * bot.weights.future_settling * evaluation.rounds_left
    forests = later * bot.notes.coming[season] + evaluation.claims[season]
    waiting = (player.homeless >> season & 1) * player.creatures[season]
    return min(1.0, forests / (1 + 2 * waiting) + (player.vacant >> season & 1))


@jit
def creature_value(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """The gain from training the top card of a pile, which leaves the next one to the rivals."""
    weights, evaluation, trained = bot.weights, bot.evaluation, state.players[state.to_move].trained
    points = settling_chance(state, bot, season) * (rules.settled_creature_vp - rules.creature_vp)
    points += rules.creature_vp + amount_of(trained, rules, Power.TRAIN_VP, ANY)
    power = power_value(state, rules, bot, state.display[season])
    gain = max(0.0, power - evaluation.displaced) + points / (1.0 + abs(weights.early_creature * evaluation.time))
    return weights.creatures * gain - weights.reveal * max(0.0, bot.notes.piles[season] * evaluation.time - power)


@jit
def berries_instead_value(state: State, rules: Rules, bot: Bot) -> float:
    """SP2."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.TRAIN_BERRY, ANY)
    return ingredient_value(state, rules, bot, Ingredient.BERRY, berries)


@jit
def best_creature_value(state: State, rules: Rules, bot: Bot) -> float:
    evaluate_creatures(state, rules, bot)
    best = NEVER
    for season in range(SEASONS):
        if state.display[season] != NOTHING:
            best = max(best, creature_value(state, rules, bot, season))
    return 0.0 if best == NEVER else best
