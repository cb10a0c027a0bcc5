"""What ingredients, berries and potions are worth to the bot."""

from sims.core import NOTHING, Array, jit
from sims.games.brew.bot.majorities import best_tie
from sims.games.brew.bot.memory import EPSILON, MAX_CANDIDATES, PILE, UNKNOWN, Bot
from sims.games.brew.constants import ANY, BASICS, Action, CharacterPower, Ingredient, Power
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import berries_for
from sims.games.brew.rules.creatures import amount_of, has_power
from sims.games.brew.rules.round_end import trade_size, trade_vp
from sims.games.brew.state import Cards, Phase, State

TIEBREAK = 0.01
Stock = tuple[int, int, int, int]
"""Herbs, shrooms, crystals and berries. Unlike an array, a tuple stays in registers."""


@jit
def own_stock(state: State) -> Stock:
    held = state.players[state.to_move].stock
    return held[0], held[1], held[2], held[3]


@jit
def with_more(stock: Stock, kind: int, amount: int) -> Stock:
    herbs, shrooms, crystals, berries = stock
    return (
        herbs + amount if kind == Ingredient.HERB else herbs,
        shrooms + amount if kind == Ingredient.SHROOM else shrooms,
        crystals + amount if kind == Ingredient.CRYSTAL else crystals,
        berries + amount if kind == Ingredient.BERRY else berries,
    )


@jit
def held_with(state: State, goods: Array[int], sign: int) -> Stock:
    """The bot's stock after gaining these goods, or with a `sign` of -1 after paying them."""
    held = state.players[state.to_move].stock
    return held[0] + sign * goods[0], held[1] + sign * goods[1], held[2] + sign * goods[2], held[3] + sign * goods[3]


@jit
def usual_drink_value(bot: Bot, effect: int, others: int, time: float) -> float:
    """What a potion's effect is worth with `time` rounds to drink it, and `others` in hand that want the same."""
    return bot.drink_values[effect] * min(1.0, bot.weights.drinks * time / (others + 1.0))


@jit
def brewing_points(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    points = rules.potions[potion].vp + amount_of(state.players[state.to_move].trained, rules, Power.BREW_VP, ANY)
    return bot.weights.potions * points


@jit
def profit_of(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """What brewing a potion gains over keeping its ingredients."""
    card, evaluation = rules.potions[potion], bot.evaluation
    time = evaluation.time if state.turn.drunk else evaluation.time + bot.weights.foresight * bot.weights.drink_now
    value = brewing_points(state, rules, bot, potion) + usual_drink_value(bot, card.effect, evaluation.hand, time)
    return value - (card.cost[0] + card.cost[1] + card.cost[2]) * evaluation.ingredient


@jit
def berry_premium(state: State, bot: Bot) -> float:
    """What the bot's power adds to the worth of its first berries."""
    weights, power = bot.weights, state.players[state.to_move].power
    if power == NOTHING or not bot.evaluation.uses_power:
        return 0.0
    by_power = (
        weights.save_for_claim_tie,
        weights.save_for_cover,
        weights.save_for_double_berry,
        weights.save_for_train,
    )
    return by_power[power] * bot.evaluation.horizon


@jit
def price_round_end(state: State, rules: Rules, bot: Bot) -> None:
    """Ingredients are worth more if they will pay for a tie or a trade when this round ends."""
    evaluation, player = bot.evaluation, state.players[state.to_move]
    if player.power == CharacterPower.CLAIM_TIE and evaluation.uses_power and state.phase == Phase.TURNS:
        gain = best_tie(state, rules, bot, state.to_move, NOTHING) - player.power_cost * evaluation.berry
        for count in range(player.power_cost, PILE + 1):
            evaluation.berries[count] += max(0.0, gain) / (1.0 + evaluation.crowd)
    for slot in range(player.trained.count):
        card = rules.creatures[player.trained.cards[slot]]
        if card.power == Power.BERRY_TRADE or card.power == Power.INGREDIENT_TRADE:
            of_berries = card.power == Power.BERRY_TRADE
            best = 0.0
            for count in range(PILE + 1):
                for verb in range(Action.SMALL_TRADE, Action.LARGE_TRADE + 1):
                    if trade_size(card, verb) == count:
                        price = count * (evaluation.berry if of_berries else evaluation.ingredient)
                        best = max(best, trade_vp(card, rules, verb) - price)
                values = evaluation.berries if of_berries else evaluation.piles
                values[count] += bot.weights.foresight * best


@jit
def list_candidates(state: State, rules: Rules, bot: Bot, row: Cards) -> None:
    """Note the potions of a row that are worth saving for."""
    evaluation = bot.evaluation
    for index in range(min(row.count, MAX_CANDIDATES - evaluation.candidate_count)):
        potion = row.cards[row.count - 1 - index]
        evaluation.candidates[evaluation.candidate_count] = potion
        evaluation.profits[evaluation.candidate_count] = profit_of(state, rules, bot, potion)
        evaluation.candidate_count += int(evaluation.profits[evaluation.candidate_count] > 0.0)


@jit
def price_goods(state: State, rules: Rules, bot: Bot) -> None:
    evaluation, weights = bot.evaluation, bot.weights
    if evaluation.priced:
        return
    evaluation.priced = True
    basic, berry = evaluation.horizon * weights.ingredient, evaluation.horizon * weights.berry
    premium, cost = berry_premium(state, bot), state.players[state.to_move].power_cost
    evaluation.nearness[0] = 1.0
    for count in range(1, PILE + 1):
        evaluation.nearness[count] = evaluation.nearness[count - 1] * weights.nearness * evaluation.horizon
        evaluation.basics[count] = evaluation.basics[count - 1] + basic
        evaluation.berries[count] = evaluation.berries[count - 1] + berry + premium
        basic, berry = basic * weights.glut, berry * weights.glut
        if count >= cost:
            premium *= weights.hoard
    if state.phase != Phase.TRADES:
        price_round_end(state, rules, bot)
    evaluation.kept = holding_value(rules, bot, own_stock(state))


@jit
def holding_value(rules: Rules, bot: Bot, stock: Stock) -> float:
    """What a stock is worth, whatever the market holds. It needs `price_goods`."""
    evaluation, (herbs, shrooms, crystals, berries) = bot.evaluation, stock
    count, alike = herbs + shrooms + crystals + berries, max(herbs, shrooms, crystals) + berries
    value = (
        count * evaluation.leftover if evaluation.horizon > 0.0 else count // rules.leftovers_per_vp + TIEBREAK * count
    )
    value += (
        evaluation.basics[min(herbs, PILE)]
        + evaluation.basics[min(shrooms, PILE)]
        + evaluation.basics[min(crystals, PILE)]
    )
    return value + evaluation.berries[min(berries, PILE)] + evaluation.piles[min(alike, PILE)]


@jit
def prospect_of(state: State, rules: Rules, bot: Bot, potion: int, profit: float, stock: Stock) -> float:
    """A potion's profit, less for each ingredient that the stock lacks."""
    evaluation, cost, (herbs, shrooms, crystals, berries) = bot.evaluation, rules.potions[potion].cost, stock
    needed = max(0, cost[0] - herbs) + max(0, cost[1] - shrooms) + max(0, cost[2] - crystals)
    if evaluation.uses_power:
        needed = berries_for(state.players[state.to_move], needed)
    profit -= min(needed, berries) * (evaluation.berry - evaluation.ingredient)
    return profit * evaluation.nearness[min(max(0, needed - berries) + int(state.turn.brewed), PILE)]


@jit
def best_prospect(state: State, rules: Rules, bot: Bot, stock: Stock, besides: int) -> float:
    """What the best potion that a stock brings near is worth."""
    evaluation, best = bot.evaluation, 0.0
    for candidate in range(evaluation.candidate_count):
        prospect = prospect_of(
            state, rules, bot, evaluation.candidates[candidate], evaluation.profits[candidate], stock
        )
        if evaluation.candidates[candidate] != besides:
            best = max(best, prospect)
    return best * (1.0 + evaluation.horizon * (bot.weights.prospect - 1.0))


@jit
def stock_value(state: State, rules: Rules, bot: Bot, stock: Stock) -> float:
    return holding_value(rules, bot, stock) + best_prospect(state, rules, bot, stock, NOTHING)


@jit
def evaluate_market(state: State, rules: Rules, bot: Bot) -> None:
    """After the game's last turn, no potion is worth saving for."""
    if bot.evaluation.stock == UNKNOWN:
        price_goods(state, rules, bot)
        if state.phase == Phase.TURNS or bot.evaluation.rounds_left > 0:
            list_candidates(state, rules, bot, state.market)
            list_candidates(state, rules, bot, state.players[state.to_move].reserved)
        bot.evaluation.stock = EPSILON + stock_value(state, rules, bot, own_stock(state))


@jit
def opportunity_cost(state: State, rules: Rules, bot: Bot, potion: int, price: Array[int]) -> float:
    """How much further off the other potions are once this one is paid for."""
    evaluate_market(state, rules, bot)
    before = best_prospect(state, rules, bot, own_stock(state), potion)
    return before - best_prospect(state, rules, bot, held_with(state, price, -1), potion)


@jit
def stock_change_value(state: State, rules: Rules, bot: Bot, stock: Stock) -> float:
    """The gain from holding this stock instead of the bot's own."""
    evaluate_market(state, rules, bot)
    return stock_value(state, rules, bot, stock) - bot.evaluation.stock


@jit
def compute_ingredient_value(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    stock = with_more(own_stock(state), kind, amount)
    gain = stock_change_value(state, rules, bot, stock)
    if amount > 0 and has_power(state.players[state.to_move].trained, Power.GATHER_BERRY, 1 << kind):
        gain = max(
            gain, stock_change_value(state, rules, bot, with_more(with_more(stock, kind, -1), Ingredient.BERRY, 1))
        )
    return gain


@jit
def ingredient_value(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    """`stock_change_value` for more or less of one kind, from -1 to `PILE`. The bot counts on no more than that."""
    gains, amount = bot.evaluation.gains[kind], min(amount, PILE)
    if gains[amount + 1] == UNKNOWN:
        gains[amount + 1] = compute_ingredient_value(state, rules, bot, kind, amount)
    return gains[amount + 1]


@jit
def free_pick_value(state: State, rules: Rules, bot: Bot) -> float:
    best = 0.0
    for kind in range(BASICS):
        best = max(best, ingredient_value(state, rules, bot, kind, 1))
    return best


@jit
def exchange_value(state: State, rules: Rules, bot: Bot, given: int, taken: int) -> float:
    return stock_change_value(state, rules, bot, with_more(with_more(own_stock(state), given, -1), taken, 1))


@jit
def paying_loss(state: State, rules: Rules, bot: Bot, price: Array[int]) -> float:
    price_goods(state, rules, bot)
    return bot.evaluation.kept - holding_value(rules, bot, held_with(state, price, -1))


@jit
def character_power_loss(state: State, rules: Rules, bot: Bot) -> float:
    if bot.evaluation.character_power_loss == UNKNOWN:
        cost = state.players[state.to_move].power_cost
        bot.evaluation.character_power_loss = -compute_ingredient_value(state, rules, bot, Ingredient.BERRY, -cost)
    return bot.evaluation.character_power_loss


@jit
def reserving_value(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """A potion is worth reserving if it is profitable, and more so if the bot can nearly pay for it."""
    price_goods(state, rules, bot)
    profit, stock = profit_of(state, rules, bot, potion), own_stock(state)
    return bot.evaluation.horizon * profit + prospect_of(state, rules, bot, potion, profit, stock)
