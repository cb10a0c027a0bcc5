"""What creatures are worth to the bot."""

from sims.core import NEVER, NOTHING, jit
from sims.games.brew.bot.ingredients import berry_premium, ingredient_value
from sims.games.brew.bot.memory import EPSILON, UNKNOWN, Bot
from sims.games.brew.constants import ANY, BASICS, SEASONS, Action, Face, Ingredient, Power
from sims.games.brew.params import CreatureCard, Rules
from sims.games.brew.rules.creatures import amount_of, can_train, count_of_season, creature_limit, has_power
from sims.games.brew.rules.majorities import dice_lead
from sims.games.brew.rules.round_end import trade_size
from sims.games.brew.state import State, Trained


@jit
def scorches(trained: Trained) -> bool:
    return has_power(trained, Power.FOREST_SCORCH, ANY) or has_power(trained, Power.VILLAGE_SCORCH, ANY)


@jit
def yield_of(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    """The points from one use of a power; 1 for a power whose weight is in points already."""
    power, ingredient = card.power, bot.evaluation.ingredient
    berry = bot.evaluation.berry + berry_premium(state, bot)
    trained = state.players[state.to_move].trained
    if power == Power.SEASON_BERRIES:
        return card.amount * berry * (0.4 + count_of_season(trained, rules, card.target))
    if power == Power.SCORCH_BERRY:
        return card.amount * berry * (1.0 if scorches(trained) else 0.25)
    if power == Power.TRAIN_BERRY or power == Power.BERRY_SPACE:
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
def likely_claims(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """Roughly, how many forests of a season the bot will claim this round."""
    evaluation, weights = bot.evaluation, bot.weights
    if not evaluation.claims_known:
        evaluation.claims_known, settled = True, 1.0 / (1.0 + evaluation.crowd)
        for index in range(state.row_size):
            forest = state.row[index]
            leads, present = int(dice_lead(forest, state.to_move) > 0), min(1, forest.uncovered[state.to_move])
            chance = settled * leads + (1.0 - settled) * (0.4 * leads + 0.2 * present)
            seasons = rules.forests[forest.card].seasons
            for each in range(SEASONS):
                evaluation.claims[each] += weights.foresight * chance * (seasons >> each & 1)
    return evaluation.claims[season]


@jit
def season_to_come(bot: Bot, season: int) -> float:
    """How much more often than the mean season this one will turn up in later rounds."""
    return 1.0 + bot.weights.card_counting * (bot.coming[season] - 1.0)


@jit
def rounds_of_use(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    """How long a power can still work. That of a season works this round as far as the row has such forests."""
    later = bot.weights.foresight * bot.evaluation.rounds_left
    now = bot.evaluation.time - later
    if card.power == Power.SEASON_BERRIES:
        now = bot.weights.foresight
    elif card.power == Power.CLAIM_VP:
        now, later = 0.0, later * season_to_come(bot, card.target)
    elif card.power == Power.BERRY_TRADE or card.power == Power.INGREDIENT_TRADE:
        stock = state.players[state.to_move].stock
        alike = stock[Ingredient.BERRY]
        if card.power == Power.INGREDIENT_TRADE:
            alike += max(stock[0], stock[1], stock[2])
        now = bot.weights.foresight if alike >= trade_size(card, Action.LARGE_TRADE) else now
    elif card.power == Power.FOREST_SCORCH or card.power == Power.FOREST_EXTRA:
        suitable = 0.0
        for index in range(state.row_size):
            forest = state.row[index]
            if rules.forests[forest.card].seasons & card.targets:
                suitable += bot.weights.season_forest + bot.weights.season_space * forest.empty
        now, later = now * suitable, later * season_to_come(bot, card.target)
    return now + later


@jit
def value_per_round(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    if card.power == NOTHING:
        return 0.0
    return bot.uses[card.power] * yield_of(state, rules, bot, card)


@jit
def power_value(state: State, rules: Rules, bot: Bot, creature: int) -> float:
    """What a creature's power should bring in the rest of the game."""
    card = rules.creatures[creature]
    value = value_per_round(state, rules, bot, card) * rounds_of_use(state, rules, bot, card)
    if card.power == Power.CLAIM_VP:
        value += card.amount * likely_claims(state, rules, bot, card.target)
    return value


@jit
def hidden_power_value(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """What the power under a pile's top card should be worth. Which cards are left is no secret."""
    if bot.pile_tops[season] != state.display[season] or bot.pile_values[season] == UNKNOWN:
        total, count = 0.0, 0
        for creature in range(rules.creature_count):
            if state.creature_places[creature] == season:
                total, count = total + value_per_round(state, rules, bot, rules.creatures[creature]), count + 1
        bot.pile_tops[season], bot.pile_values[season] = state.display[season], EPSILON + total / max(1, count)
    return bot.pile_values[season] * bot.evaluation.time


@jit
def release_loss(state: State, rules: Rules, bot: Bot) -> float:
    """The power that a newcomer would displace."""
    player = state.players[state.to_move]
    if player.trained.count < creature_limit(player):
        return 0.0
    least = power_value(state, rules, bot, player.trained.cards[0])
    for slot in range(1, player.trained.count):
        least = min(least, power_value(state, rules, bot, player.trained.cards[slot]))
    return least


@jit
def settling_chance(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """The chance that one more creature of a season ends the game in a forest."""
    player = state.players[state.to_move]
    if player.vacant >> season & 1:
        return 1.0
    later = bot.weights.foresight * bot.weights.future_settling * bot.evaluation.rounds_left
    forests = later * season_to_come(bot, season) + likely_claims(state, rules, bot, season)
    waiting = player.homeless >> season & 1
    return min(1.0, forests / (1 + waiting * 2 * player.creatures[season]))


@jit
def creature_value(state: State, rules: Rules, bot: Bot, season: int, displaced: float) -> float:
    """The gain from training the top card of a pile, which leaves the next one to the rivals."""
    weights, trained = bot.weights, state.players[state.to_move].trained
    points = settling_chance(state, rules, bot, season) * (rules.settled_creature_vp - rules.creature_vp)
    points += rules.creature_vp + amount_of(trained, rules, Power.TRAIN_VP, ANY)
    power = power_value(state, rules, bot, state.display[season])
    gain = max(0.0, power - displaced) + points / (1.0 + abs(weights.early_creature * bot.evaluation.time))
    return weights.creatures * gain - weights.reveal * max(0.0, hidden_power_value(state, rules, bot, season) - power)


@jit
def berries_instead_value(state: State, rules: Rules, bot: Bot) -> float:
    """SP2."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.TRAIN_BERRY, ANY)
    return ingredient_value(state, rules, bot, Ingredient.BERRY, berries)


@jit
def best_creature_value(state: State, rules: Rules, bot: Bot) -> float:
    evaluation = bot.evaluation
    if evaluation.creature == UNKNOWN:
        displaced = release_loss(state, rules, bot)
        evaluation.creature = NEVER if can_train(state) else 0.0
        for season in range(SEASONS):
            if state.display[season] != NOTHING:
                evaluation.creature = max(evaluation.creature, creature_value(state, rules, bot, season, displaced))
    return evaluation.creature


@jit
def training_value(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from a creature space."""
    if bot.evaluation.training == UNKNOWN:
        bot.evaluation.training = best_creature_value(state, rules, bot)
        if has_power(state.players[state.to_move].trained, Power.TRAIN_BERRY, ANY):
            bot.evaluation.training = max(bot.evaluation.training, berries_instead_value(state, rules, bot))
    return bot.evaluation.training
