"""What ingredients, berries and potions are worth to the bot."""

from sims.core import NOTHING, Array, jit
from sims.games.brew.actions import Verb
from sims.games.brew.bot.majorities import best_tie
from sims.games.brew.bot.outlook import MAX_WISHES, PILE, SLIGHT, UNKNOWN, Bot
from sims.games.brew.creatures import amount_of, has_power
from sims.games.brew.market import berries_for
from sims.games.brew.round_end import trade_size, trade_vp
from sims.games.brew.rules import Rules
from sims.games.brew.state import Cards, Phase, State
from sims.games.brew.terms import ANY, BASICS, Ingredient, Power, Talent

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
        herbs + amount * int(kind == Ingredient.HERB),
        shrooms + amount * int(kind == Ingredient.SHROOM),
        crystals + amount * int(kind == Ingredient.CRYSTAL),
        berries + amount * int(kind == Ingredient.BERRY),
    )


@jit
def held_with(state: State, goods: Array[int], sign: int) -> Stock:
    """The bot's stock after gaining these goods, or with a `sign` of -1 after paying them."""
    held = state.players[state.to_move].stock
    return held[0] + sign * goods[0], held[1] + sign * goods[1], held[2] + sign * goods[2], held[3] + sign * goods[3]


@jit
def drink_worth(bot: Bot, effect: int, others: int, time: float) -> float:
    """What a potion's effect is worth with `time` rounds to drink it, and `others` in hand that want the same."""
    return bot.drink_worths[effect] * min(1.0, bot.weights.drinks * time / (others + 1.0))


@jit
def brewing_points(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    points = rules.potions[potion].vp + amount_of(state.players[state.to_move].trained, rules, Power.BREW_VP, ANY)
    return bot.weights.potions * points


@jit
def profit_of(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """What brewing a potion gains over keeping its ingredients."""
    card, outlook = rules.potions[potion], bot.outlook
    time = outlook.time + bot.weights.foresight * bot.weights.drink_now * int(not state.turn.drunk)
    worth = brewing_points(state, rules, bot, potion) + drink_worth(bot, card.effect, outlook.hand, time)
    return worth - (card.cost[0] + card.cost[1] + card.cost[2]) * outlook.ingredient


@jit
def talent_premium(state: State, bot: Bot) -> float:
    """What the bot's power adds to the worth of its first berries."""
    weights, talent = bot.weights, state.players[state.to_move].talent
    if talent == NOTHING or not bot.outlook.uses_talent:
        return 0.0
    by_talent = (
        weights.save_for_claim_tie,
        weights.save_for_cover,
        weights.save_for_double_berry,
        weights.save_for_train,
    )
    return by_talent[talent] * bot.outlook.horizon


@jit
def price_round_end(state: State, rules: Rules, bot: Bot) -> None:
    """Ingredients are worth more if they will pay for a tie or a trade when this round ends."""
    outlook, player = bot.outlook, state.players[state.to_move]
    if player.talent == Talent.CLAIM_TIE and outlook.uses_talent and state.phase == Phase.TURNS:
        gain = best_tie(state, rules, bot, state.to_move, NOTHING) - player.talent_cost * outlook.berry
        for count in range(player.talent_cost, PILE + 1):
            outlook.berries[count] += max(0.0, gain) / (1.0 + outlook.crowd)
    for slot in range(player.trained.count):
        card = rules.creatures[player.trained.cards[slot]]
        if card.power == Power.BERRY_TRADE or card.power == Power.INGREDIENT_TRADE:
            of_berries = card.power == Power.BERRY_TRADE
            best = 0.0
            for count in range(PILE + 1):
                for verb in range(Verb.SMALL_TRADE, Verb.LARGE_TRADE + 1):
                    if trade_size(card, verb) == count:
                        price = count * (outlook.berry if of_berries else outlook.ingredient)
                        best = max(best, trade_vp(card, rules, verb) - price)
                worths = outlook.berries if of_berries else outlook.piles
                worths[count] += bot.weights.foresight * best


@jit
def wish_for(state: State, rules: Rules, bot: Bot, row: Cards) -> None:
    """Note the potions of a row that are worth saving for."""
    outlook = bot.outlook
    for index in range(min(row.count, MAX_WISHES - outlook.wish_count)):
        potion = row.cards[row.count - 1 - index]
        outlook.wishes[outlook.wish_count] = potion
        outlook.profits[outlook.wish_count] = profit_of(state, rules, bot, potion)
        outlook.wish_count += int(outlook.profits[outlook.wish_count] > 0.0)


@jit
def price_goods(state: State, rules: Rules, bot: Bot) -> None:
    outlook, weights = bot.outlook, bot.weights
    if outlook.priced:
        return
    outlook.priced = True
    basic, berry = outlook.horizon * weights.ingredient, outlook.horizon * weights.berry
    premium, cost = talent_premium(state, bot), state.players[state.to_move].talent_cost
    outlook.nearness[0] = 1.0
    for count in range(1, PILE + 1):
        outlook.nearness[count] = outlook.nearness[count - 1] * weights.nearness * outlook.horizon
        outlook.basics[count] = outlook.basics[count - 1] + basic
        outlook.berries[count] = outlook.berries[count - 1] + berry + premium
        basic, berry = basic * weights.glut, berry * weights.glut
        if count >= cost:
            premium *= weights.hoard
    if state.phase != Phase.TRADES:
        price_round_end(state, rules, bot)
    outlook.kept = keeping_worth(rules, bot, own_stock(state))


@jit
def keeping_worth(rules: Rules, bot: Bot, stock: Stock) -> float:
    """What a stock is worth, whatever the market holds. It needs `price_goods`."""
    outlook, (herbs, shrooms, crystals, berries) = bot.outlook, stock
    count, alike = herbs + shrooms + crystals + berries, max(herbs, shrooms, crystals) + berries
    worth = count * outlook.leftover if outlook.horizon > 0.0 else count // rules.leftovers_per_vp + TIEBREAK * count
    worth += outlook.basics[min(herbs, PILE)] + outlook.basics[min(shrooms, PILE)] + outlook.basics[min(crystals, PILE)]
    return worth + outlook.berries[min(berries, PILE)] + outlook.piles[min(alike, PILE)]


@jit
def prospect_of(state: State, rules: Rules, bot: Bot, potion: int, profit: float, stock: Stock) -> float:
    """A potion's profit, less for each ingredient that the stock lacks."""
    outlook, cost, (herbs, shrooms, crystals, berries) = bot.outlook, rules.potions[potion].cost, stock
    needed = max(0, cost[0] - herbs) + max(0, cost[1] - shrooms) + max(0, cost[2] - crystals)
    if outlook.uses_talent:
        needed = berries_for(state.players[state.to_move], needed)
    profit -= min(needed, berries) * (outlook.berry - outlook.ingredient)
    return profit * outlook.nearness[min(max(0, needed - berries) + int(state.turn.brewed), PILE)]


@jit
def best_prospect(state: State, rules: Rules, bot: Bot, stock: Stock, besides: int) -> float:
    """What the best potion that a stock brings near is worth."""
    outlook, best = bot.outlook, 0.0
    for wish in range(outlook.wish_count):
        prospect = prospect_of(state, rules, bot, outlook.wishes[wish], outlook.profits[wish], stock)
        best = max(best, prospect * int(outlook.wishes[wish] != besides))
    return best * (1.0 + outlook.horizon * (bot.weights.prospect - 1.0))


@jit
def stock_worth(state: State, rules: Rules, bot: Bot, stock: Stock) -> float:
    return keeping_worth(rules, bot, stock) + best_prospect(state, rules, bot, stock, NOTHING)


@jit
def survey_market(state: State, rules: Rules, bot: Bot) -> None:
    """After the game's last turn, no potion is worth saving for."""
    if bot.outlook.stock == UNKNOWN:
        price_goods(state, rules, bot)
        if state.phase == Phase.TURNS or bot.outlook.rounds_left > 0:
            wish_for(state, rules, bot, state.market)
            wish_for(state, rules, bot, state.players[state.to_move].reserved)
        bot.outlook.stock = SLIGHT + stock_worth(state, rules, bot, own_stock(state))


@jit
def forgone(state: State, rules: Rules, bot: Bot, potion: int, price: Array[int]) -> float:
    """How much further off the other potions are once this one is paid for."""
    survey_market(state, rules, bot)
    before = best_prospect(state, rules, bot, own_stock(state), potion)
    return before - best_prospect(state, rules, bot, held_with(state, price, -1), potion)


@jit
def stock_gain(state: State, rules: Rules, bot: Bot, stock: Stock) -> float:
    """The gain from holding this stock instead of the bot's own."""
    survey_market(state, rules, bot)
    return stock_worth(state, rules, bot, stock) - bot.outlook.stock


@jit
def work_out_kind_gain(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    stock = with_more(own_stock(state), kind, amount)
    gain = stock_gain(state, rules, bot, stock)
    if amount > 0 and has_power(state.players[state.to_move].trained, Power.GATHER_BERRY, 1 << kind):
        gain = max(gain, stock_gain(state, rules, bot, with_more(with_more(stock, kind, -1), Ingredient.BERRY, 1)))
    return gain


@jit
def kind_gain(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    """`stock_gain` for more or less of one kind, from -1 to `PILE`. The bot counts on no more than that."""
    gains, amount = bot.outlook.gains[kind], min(amount, PILE)
    if gains[amount + 1] == UNKNOWN:
        gains[amount + 1] = work_out_kind_gain(state, rules, bot, kind, amount)
    return gains[amount + 1]


@jit
def free_pick_gain(state: State, rules: Rules, bot: Bot) -> float:
    best = 0.0
    for kind in range(BASICS):
        best = max(best, kind_gain(state, rules, bot, kind, 1))
    return best


@jit
def exchange_gain(state: State, rules: Rules, bot: Bot, given: int, taken: int) -> float:
    return stock_gain(state, rules, bot, with_more(with_more(own_stock(state), given, -1), taken, 1))


@jit
def paying_loss(state: State, rules: Rules, bot: Bot, price: Array[int]) -> float:
    price_goods(state, rules, bot)
    return bot.outlook.kept - keeping_worth(rules, bot, held_with(state, price, -1))


@jit
def talent_loss(state: State, rules: Rules, bot: Bot) -> float:
    if bot.outlook.talent_loss == UNKNOWN:
        cost = state.players[state.to_move].talent_cost
        bot.outlook.talent_loss = -work_out_kind_gain(state, rules, bot, Ingredient.BERRY, -cost)
    return bot.outlook.talent_loss


@jit
def reserving_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """A potion is worth reserving if it is profitable, and more so if the bot can nearly pay for it."""
    price_goods(state, rules, bot)
    profit, stock = profit_of(state, rules, bot, potion), own_stock(state)
    return bot.outlook.horizon * profit + prospect_of(state, rules, bot, potion, profit, stock)
