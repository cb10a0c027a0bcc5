"""What creatures are worth to the bot."""

from sims.core import NOTHING, jit
from sims.games.brew.actions import Verb
from sims.games.brew.bot.goods import kind_gain, talent_premium
from sims.games.brew.bot.outlook import NEVER, SLIGHT, UNKNOWN, Bot
from sims.games.brew.creatures import amount_of, can_train, count_of_season, has_power, team_limit
from sims.games.brew.round_end import lead_of, trade_size
from sims.games.brew.rules import CreatureCard, Rules
from sims.games.brew.state import State, Team
from sims.games.brew.terms import ANY, BASICS, SEASONS, Face, Ingredient, Power


@jit
def scorches(team: Team) -> bool:
    return has_power(team, Power.FOREST_SCORCH, ANY) or has_power(team, Power.VILLAGE_SCORCH, ANY)


@jit
def yield_of(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    """The points from one use of a power; 1 for a power whose weight is in points already."""
    power, ingredient = card.power, bot.outlook.ingredient
    berry = bot.outlook.berry + talent_premium(state, bot)
    team = state.players[state.to_move].trained
    if power == Power.SEASON_BERRIES:
        return card.amount * berry * (0.4 + count_of_season(team, rules, card.target))
    if power == Power.SCORCH_BERRY:
        return card.amount * berry * (1.0 if scorches(team) else 0.25)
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
    outlook, weights = bot.outlook, bot.weights
    if not outlook.claims_known:
        outlook.claims_known, settled = True, 1.0 / (1.0 + outlook.crowd)
        for index in range(state.row_size):
            forest = state.row[index]
            leads, present = int(lead_of(forest, state.to_move) > 0), min(1, forest.uncovered[state.to_move])
            chance = settled * leads + (1.0 - settled) * (0.4 * leads + 0.2 * present)
            seasons = rules.forests[forest.card].seasons
            for each in range(SEASONS):
                outlook.claims[each] += weights.foresight * chance * (seasons >> each & 1)
    return outlook.claims[season]


@jit
def season_to_come(bot: Bot, season: int) -> float:
    """How much more often than the mean season this one will turn up in later rounds."""
    return 1.0 + bot.weights.card_counting * (bot.coming[season] - 1.0)


@jit
def rounds_of_use(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    """How long a power can still work. That of a season works this round as far as the row has such forests."""
    later = bot.weights.foresight * bot.outlook.rounds_left
    now = bot.outlook.time - later
    if card.power == Power.SEASON_BERRIES:
        now = bot.weights.foresight
    elif card.power == Power.CLAIM_VP:
        now, later = 0.0, later * season_to_come(bot, card.target)
    elif card.power == Power.BERRY_TRADE or card.power == Power.INGREDIENT_TRADE:
        stock = state.players[state.to_move].stock
        alike = stock[Ingredient.BERRY] + max(stock[0], stock[1], stock[2]) * int(card.power != Power.BERRY_TRADE)
        now = bot.weights.foresight if alike >= trade_size(card, Verb.LARGE_TRADE) else now
    elif card.power == Power.FOREST_SCORCH or card.power == Power.FOREST_EXTRA:
        suitable = 0.0
        for index in range(state.row_size):
            forest = state.row[index]
            room = bot.weights.season_forest + bot.weights.season_space * forest.empty
            suitable += room * int(rules.forests[forest.card].seasons & card.targets != 0)
        now, later = now * suitable, later * season_to_come(bot, card.target)
    return now + later


@jit
def worth_a_round(state: State, rules: Rules, bot: Bot, card: CreatureCard) -> float:
    if card.power == NOTHING:
        return 0.0
    return bot.uses[card.power] * yield_of(state, rules, bot, card)


@jit
def power_worth(state: State, rules: Rules, bot: Bot, creature: int) -> float:
    """What a creature's power should bring in the rest of the game."""
    card = rules.creatures[creature]
    worth = worth_a_round(state, rules, bot, card) * rounds_of_use(state, rules, bot, card)
    if card.power == Power.CLAIM_VP:
        worth += card.amount * likely_claims(state, rules, bot, card.target)
    return worth


@jit
def hidden_worth(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """What the power under a pile's top card should be worth. Which cards are left is no secret."""
    if bot.pile_tops[season] != state.display[season] or bot.pile_worths[season] == UNKNOWN:
        total, count = 0.0, 0
        for creature in range(rules.creature_count):
            if state.creature_places[creature] == season:
                total, count = total + worth_a_round(state, rules, bot, rules.creatures[creature]), count + 1
        bot.pile_tops[season], bot.pile_worths[season] = state.display[season], SLIGHT + total / max(1, count)
    return bot.pile_worths[season] * bot.outlook.time


@jit
def release_loss(state: State, rules: Rules, bot: Bot) -> float:
    """The power that a newcomer would displace."""
    player = state.players[state.to_move]
    if player.trained.count < team_limit(player):
        return 0.0
    least = power_worth(state, rules, bot, player.trained.cards[0])
    for slot in range(1, player.trained.count):
        least = min(least, power_worth(state, rules, bot, player.trained.cards[slot]))
    return least


@jit
def settling_chance(state: State, rules: Rules, bot: Bot, season: int) -> float:
    """The chance that one more creature of a season ends the game in a forest."""
    player = state.players[state.to_move]
    if player.vacant >> season & 1:
        return 1.0
    later = bot.weights.foresight * bot.weights.future_settling * bot.outlook.rounds_left
    forests = later * season_to_come(bot, season) + likely_claims(state, rules, bot, season)
    waiting = player.homeless >> season & 1
    return min(1.0, forests / (1 + waiting * 2 * player.creatures[season]))


@jit
def creature_gain(state: State, rules: Rules, bot: Bot, season: int, displaced: float) -> float:
    """The gain from training the top card of a pile, which leaves the next one to the rivals."""
    weights, team = bot.weights, state.players[state.to_move].trained
    points = settling_chance(state, rules, bot, season) * (rules.settled_creature_vp - rules.creature_vp)
    points += rules.creature_vp + amount_of(team, rules, Power.TRAIN_VP, ANY)
    power = power_worth(state, rules, bot, state.display[season])
    gain = max(0.0, power - displaced) + points / (1.0 + abs(weights.early_creature * bot.outlook.time))
    return weights.creatures * gain - weights.reveal * max(0.0, hidden_worth(state, rules, bot, season) - power)


@jit
def berries_instead_gain(state: State, rules: Rules, bot: Bot) -> float:
    """SP2."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.TRAIN_BERRY, ANY)
    return kind_gain(state, rules, bot, Ingredient.BERRY, berries)


@jit
def best_creature_gain(state: State, rules: Rules, bot: Bot) -> float:
    outlook = bot.outlook
    if outlook.creature == UNKNOWN:
        displaced = release_loss(state, rules, bot)
        outlook.creature = NEVER if can_train(state) else 0.0
        for season in range(SEASONS):
            if state.display[season] != NOTHING:
                outlook.creature = max(outlook.creature, creature_gain(state, rules, bot, season, displaced))
    return outlook.creature


@jit
def training_gain(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from a creature space."""
    if bot.outlook.training == UNKNOWN:
        bot.outlook.training = best_creature_gain(state, rules, bot)
        if has_power(state.players[state.to_move].trained, Power.TRAIN_BERRY, ANY):
            bot.outlook.training = max(bot.outlook.training, berries_instead_gain(state, rules, bot))
    return bot.outlook.training
