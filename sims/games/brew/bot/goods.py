"""What ingredients, berries and potions are worth to the bot."""

from sims.core import NOTHING, Array, ints, jit
from sims.games.brew.actions import Verb
from sims.games.brew.bot.majorities import best_tie
from sims.games.brew.bot.outlook import MAX_WISHES, PILE, UNKNOWN, Bot
from sims.games.brew.bot.weights import Weights
from sims.games.brew.cards import Cards
from sims.games.brew.creatures import amount_of, has_power
from sims.games.brew.market import berries_for, missing_for
from sims.games.brew.round_end import trade_size, trade_vp
from sims.games.brew.rules import Rules
from sims.games.brew.state import Phase, State
from sims.games.brew.stock import total_of
from sims.games.brew.terms import ANY, BASICS, KINDS, Ingredient, Power, Talent

TIEBREAK = 0.01


@jit
def effect_worth(weights: Weights, effect: int) -> float:
    """What drinking a potion gains at a good moment."""
    if effect == NOTHING:
        return 0.0
    by_effect = (
        weights.potion_move,
        weights.potion_swap,
        weights.potion_remove_element,
        weights.potion_remove_any,
        weights.potion_return,
        weights.potion_change,
        weights.potion_reroll,
        weights.potion_extra_die,
        weights.potion_scorch,
    )
    return by_effect[effect]


@jit
def drink_worth(bot: Bot, effect: int, others: int, time: float) -> float:
    """What a potion's effect is worth with `time` rounds to drink it, and `others` in hand that want the same."""
    return effect_worth(bot.weights, effect) * min(1.0, bot.weights.drinks * time / (others + 1))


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
    wish_for(state, rules, bot, state.market)
    wish_for(state, rules, bot, state.players[state.to_move].reserved)


@jit
def keeping_worth(state: State, rules: Rules, bot: Bot, stock: Array[int]) -> float:
    """What a stock is worth, whatever the market holds."""
    outlook, total = bot.outlook, total_of(stock)
    if not outlook.priced:
        price_goods(state, rules, bot)
    worth = total / rules.leftovers_per_vp
    if outlook.horizon == 0.0:
        worth = total // rules.leftovers_per_vp + TIEBREAK * total
    largest = 0
    for kind in range(BASICS):
        worth += outlook.basics[min(stock[kind], PILE)]
        largest = max(largest, stock[kind])
    berries = stock[Ingredient.BERRY]
    return worth + outlook.berries[min(berries, PILE)] + outlook.piles[min(largest + berries, PILE)]


@jit
def prospect_of(state: State, rules: Rules, bot: Bot, potion: int, profit: float, stock: Array[int]) -> float:
    """A potion's profit, less for each ingredient that the stock lacks."""
    outlook, berries = bot.outlook, stock[Ingredient.BERRY]
    needed = missing_for(rules.potions[potion], stock)
    if outlook.uses_talent:
        needed = berries_for(state.players[state.to_move], needed)
    profit -= min(needed, berries) * (outlook.berry - outlook.ingredient)
    return profit * outlook.nearness[min(max(0, needed - berries) + int(state.turn.brewed), PILE)]


@jit
def stock_worth(state: State, rules: Rules, bot: Bot, stock: Array[int]) -> float:
    """What a stock is worth, with the best potion that it brings near."""
    outlook = bot.outlook
    worth, best = keeping_worth(state, rules, bot, stock), 0.0
    for wish in range(outlook.wish_count):
        best = max(best, prospect_of(state, rules, bot, outlook.wishes[wish], outlook.profits[wish], stock))
    return worth + best * (1.0 + outlook.horizon * (bot.weights.prospect - 1.0))


@jit
def goods_gain(state: State, rules: Rules, bot: Bot, goods: Array[int]) -> float:
    """The gain from adding these amounts, which may be negative, to the bot's stock."""
    held = state.players[state.to_move].stock
    if bot.outlook.stock == UNKNOWN:
        bot.outlook.stock = stock_worth(state, rules, bot, held[:])
    stock = ints(KINDS)
    for kind in range(KINDS):
        stock[kind] = held[kind] + goods[kind]
    return stock_worth(state, rules, bot, stock) - bot.outlook.stock


@jit
def work_out_kind_gain(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    goods = ints(KINDS)
    goods[kind] = amount
    gain = goods_gain(state, rules, bot, goods)
    if amount > 0 and has_power(state.players[state.to_move].trained, Power.GATHER_BERRY, 1 << kind):
        goods[kind], goods[Ingredient.BERRY] = amount - 1, 1
        gain = max(gain, goods_gain(state, rules, bot, goods))
    return gain


@jit
def kind_gain(state: State, rules: Rules, bot: Bot, kind: int, amount: int) -> float:
    """`goods_gain` for an amount of one kind, from -1 to `PILE`. The bot counts on no more than that."""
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
    goods = ints(KINDS)
    goods[given], goods[taken] = -1, 1
    return goods_gain(state, rules, bot, goods)


@jit
def paying_loss(state: State, rules: Rules, bot: Bot, price: Array[int]) -> float:
    held, left = state.players[state.to_move].stock, ints(KINDS)
    for kind in range(KINDS):
        left[kind] = held[kind] - price[kind]
    return keeping_worth(state, rules, bot, held[:]) - keeping_worth(state, rules, bot, left)


@jit
def talent_loss(state: State, rules: Rules, bot: Bot) -> float:
    if bot.outlook.talent_loss == UNKNOWN:
        cost = state.players[state.to_move].talent_cost
        bot.outlook.talent_loss = -work_out_kind_gain(state, rules, bot, Ingredient.BERRY, -cost)
    return bot.outlook.talent_loss


@jit
def reserving_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """A potion is worth reserving if it is profitable, and more so if the bot can nearly pay for it."""
    if not bot.outlook.priced:
        price_goods(state, rules, bot)
    profit, stock = profit_of(state, rules, bot, potion), state.players[state.to_move].stock
    return bot.outlook.horizon * profit + prospect_of(state, rules, bot, potion, profit, stock[:])
