"""What ingredients, berries and potions are worth to the bot."""

from sims.core import NOTHING, Array, jit, jit_with, total
from sims.games.brew.bot.majorities import best_ties
from sims.games.brew.bot.memory import FAR, LARGEST_TRADE, MAX_PROSPECTS, PILE, Bot, Evaluation
from sims.games.brew.constants import ANY, BASICS, MAX_COST, Action, CharacterPower, Ingredient, Power
from sims.games.brew.params import Rules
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
def note_goods(state: State, bot: Bot) -> None:
    weights, notes, player = bot.weights, bot.notes, state.players[state.to_move]
    by_power = (
        weights.save_for_claim_tie,
        weights.save_for_cover,
        weights.save_for_double_berry,
        weights.save_for_train,
    )
    notes.premium = by_power[player.power] if player.power != NOTHING and bot.evaluation.uses_power else 0.0
    share, premium = 1.0, notes.premium
    for count in range(1, PILE + 1):
        notes.basics[count] = notes.basics[count - 1] + share * weights.ingredient
        notes.berries[count] = notes.berries[count - 1] + share * weights.berry + premium
        share *= weights.glut
        if count >= player.power_cost:
            premium *= weights.hoard


@jit
def usual_drink_value(bot: Bot, effect: int, others: int, time: float) -> float:
    """What a potion's effect is worth with `time` rounds to drink it, and `others` in hand that want the same."""
    return bot.notes.drink_values[effect] * min(1.0, bot.weights.drinks * time / (others + 1.0))


@jit
def profit_of(rules: Rules, bot: Bot, potion: int) -> float:
    """What brewing a potion gains over keeping its ingredients. It needs `price_goods`."""
    card, evaluation = rules.potions[potion], bot.evaluation
    value = bot.weights.potions * (card.vp + evaluation.brew_bonus)
    return value + bot.notes.drink_values[card.slot] * evaluation.drink_share - total(card.cost) * evaluation.ingredient


@jit
def price_trades(state: State, rules: Rules, bot: Bot) -> None:
    """Ingredients are worth more if they will pay for a trade when this round ends."""
    evaluation, trained = bot.evaluation, state.players[state.to_move].trained
    for slot in range(trained.count):
        card = rules.creatures[trained.cards[slot]]
        if card.power == Power.BERRY_TRADE or card.power == Power.INGREDIENT_TRADE:
            of_berries, best = card.power == Power.BERRY_TRADE, 0.0
            values = evaluation.berry_trades if of_berries else evaluation.pile_trades
            for count in range(trade_size(card, Action.SMALL_TRADE), LARGEST_TRADE + 1):
                verb = Action.LARGE_TRADE if count >= trade_size(card, Action.LARGE_TRADE) else Action.SMALL_TRADE
                price = trade_size(card, verb) * (evaluation.berry if of_berries else evaluation.ingredient)
                best = max(best, trade_vp(card, rules, verb) - price)
                values[count] += bot.weights.foresight * best


@jit_with("noinline")
def compute_goods(state: State, rules: Rules, bot: Bot) -> None:
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    evaluation.known.goods, evaluation.tie_gain, evaluation.tie_cost = True, 0.0, player.power_cost
    for count in range(LARGEST_TRADE + 1):
        evaluation.berry_trades[count] = evaluation.pile_trades[count] = 0.0
    if player.power == CharacterPower.CLAIM_TIE and evaluation.uses_power and state.phase == Phase.TURNS:
        gain = best_ties(state, rules, bot, state.to_move)[1] - player.power_cost * evaluation.berry
        evaluation.tie_gain = max(0.0, gain) / (1.0 + evaluation.crowd)
    trades = player.trained.targets[Power.BERRY_TRADE] | player.trained.targets[Power.INGREDIENT_TRADE]
    if trades and state.phase != Phase.TRADES:
        price_trades(state, rules, bot)
    doubles = (player.power == CharacterPower.DOUBLE_BERRY) & evaluation.uses_power
    evaluation.doubles_from = player.power_cost if doubles else MAX_COST
    evaluation.brew_bonus = amount_of(player.trained, rules, Power.BREW_VP, ANY)
    time = evaluation.time if state.turn.drunk else evaluation.time + weights.foresight * weights.drink_now
    evaluation.drink_share = min(1.0, weights.drinks * time / (evaluation.hand + 1.0))
    step, share = weights.nearness * evaluation.horizon, 1.0 + evaluation.horizon * (weights.prospect - 1.0)
    share *= step if state.turn.brewed else 1.0
    for count in range(FAR + 1):
        evaluation.nearness[count], share = share, share * step
    evaluation.kept = holding_value(rules, bot, own_stock(state))


@jit
def price_goods(state: State, rules: Rules, bot: Bot) -> None:
    if not bot.evaluation.known.goods:
        compute_goods(state, rules, bot)


@jit_with("alwaysinline")
def holding_value(rules: Rules, bot: Bot, stock: Stock) -> float:
    """What a stock is worth, whatever the market holds. It needs `price_goods`."""
    evaluation, notes, (herbs, shrooms, crystals, berries) = bot.evaluation, bot.notes, stock
    count, alike = herbs + shrooms + crystals + berries, max(herbs, shrooms, crystals) + berries
    if evaluation.horizon > 0.0:
        basics = notes.basics[min(herbs, PILE)] + notes.basics[min(shrooms, PILE)] + notes.basics[min(crystals, PILE)]
        value = count * evaluation.leftover + evaluation.horizon * (basics + notes.berries[min(berries, PILE)])
    else:
        value = count // rules.leftovers_per_vp + TIEBREAK * count
    value += evaluation.berry_trades[min(berries, LARGEST_TRADE)] + evaluation.pile_trades[min(alike, LARGEST_TRADE)]
    tie_gain = evaluation.tie_gain
    return value + (tie_gain if berries >= evaluation.tie_cost else 0.0)


@jit
def prospect_of(evaluation: Evaluation, cost: Array[int], profit: float, stock: Stock) -> float:
    """A potion's profit, less for each ingredient that the stock lacks."""
    herbs, shrooms, crystals, berries = stock
    needed = max(0, cost[0] - herbs) + max(0, cost[1] - shrooms) + max(0, cost[2] - crystals)
    needed -= int(needed > evaluation.doubles_from)
    profit -= min(needed, berries) * (evaluation.berry - evaluation.ingredient)
    return profit * evaluation.nearness[min(max(0, needed - berries), FAR)]


@jit
def best_prospect(evaluation: Evaluation, stock: Stock, besides: int) -> float:
    """What the best potion that a stock brings near is worth. It needs `evaluate_market`."""
    best = 0.0
    for index in range(evaluation.prospect_count):
        prospect = evaluation.prospects[index]
        value = prospect_of(evaluation, prospect.cost, prospect.profit, stock)
        best = max(best, value if prospect.potion != besides else 0.0)
    return best


@jit
def list_prospects(rules: Rules, bot: Bot, row: Cards) -> None:
    evaluation, count = bot.evaluation, bot.evaluation.prospect_count
    for index in range(min(row.count, MAX_PROSPECTS - count)):
        prospect, potion = evaluation.prospects[count], row.cards[row.count - 1 - index]
        prospect.potion, prospect.profit = potion, profit_of(rules, bot, potion)
        for kind in range(BASICS):
            prospect.cost[kind] = rules.potions[potion].cost[kind]
        count += int(prospect.profit > 0.0)
    evaluation.prospect_count = count


@jit_with("noinline")
def compute_market(state: State, rules: Rules, bot: Bot) -> None:
    """After the game's last turn, no potion is worth saving for."""
    evaluation = bot.evaluation
    price_goods(state, rules, bot)
    evaluation.known.market, evaluation.prospect_count = True, 0
    if state.phase == Phase.TURNS or evaluation.rounds_left > 0:
        list_prospects(rules, bot, state.market)
        list_prospects(rules, bot, state.players[state.to_move].reserved)
    evaluation.stock = evaluation.kept + best_prospect(evaluation, own_stock(state), NOTHING)


@jit
def evaluate_market(state: State, rules: Rules, bot: Bot) -> None:
    if not bot.evaluation.known.market:
        compute_market(state, rules, bot)


@jit_with("alwaysinline")
def stock_change_value(state: State, rules: Rules, bot: Bot, stock: Stock) -> float:
    """The gain from holding this stock instead of the bot's own."""
    evaluate_market(state, rules, bot)
    return holding_value(rules, bot, stock) + best_prospect(bot.evaluation, stock, NOTHING) - bot.evaluation.stock


@jit_with("noinline")
def ingredient_value(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    """`stock_change_value` for more or less of one kind. With SP4, one that is gathered becomes a berry."""
    stock = with_more(own_stock(state), kind, amount)
    converts = int((amount > 0) & has_power(state.players[state.to_move].trained, Power.GATHER_BERRY, 1 << kind))
    stock = with_more(with_more(stock, kind, -converts), Ingredient.BERRY, converts)
    return stock_change_value(state, rules, bot, stock)


@jit
def exchange_value(state: State, rules: Rules, bot: Bot, given: int, taken: int) -> float:
    return stock_change_value(state, rules, bot, with_more(with_more(own_stock(state), given, -1), taken, 1))


@jit
def paying_loss(state: State, rules: Rules, bot: Bot, price: Array[int]) -> float:
    price_goods(state, rules, bot)
    return bot.evaluation.kept - holding_value(rules, bot, held_with(state, price, -1))


@jit
def character_power_loss(state: State, rules: Rules, bot: Bot) -> float:
    return -ingredient_value(state, rules, bot, Ingredient.BERRY, -state.players[state.to_move].power_cost)


@jit
def reserving_value(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """A potion is worth reserving if it is profitable, and more so if the bot can nearly pay for it."""
    price_goods(state, rules, bot)
    evaluation, profit = bot.evaluation, profit_of(rules, bot, potion)
    return evaluation.horizon * profit + prospect_of(evaluation, rules.potions[potion].cost, profit, own_stock(state))
