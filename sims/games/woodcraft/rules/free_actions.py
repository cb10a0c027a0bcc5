"""Free actions: harvesting, sawing, splicing, gluing, helpers' abilities and completing orders."""

from sims.core import NOTHING, Moves, action_of, jit, offer, tell
from sims.games.woodcraft.constants import (
    COLOURS,
    CRAFTS,
    DIE_CODES,
    MATERIALS,
    SIX,
    Ability,
    Action,
    Craft,
    Free,
    Gain,
    Mechanic,
    Source,
    Step,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import add_die, glue_partners, lowest, material_for, rework, up_to
from sims.games.woodcraft.rules.orders import can_complete
from sims.games.woodcraft.rules.rewards import add_pending, trigger, use_ability
from sims.games.woodcraft.state import Player, State, Stock


@jit
def harvest(stock: Stock, colour: int) -> None:
    """W49."""
    add_die(stock, die_of(colour, stock.trees[colour]))
    stock.trees[colour] = 0


@jit
def mechanic_of(craft: int) -> int:
    """`NOTHING` for a helper's ability."""
    if craft >= Craft.ADJUST:
        return NOTHING
    return Mechanic.SAW if craft == Craft.SAW else Mechanic.GLUE if craft == Craft.GLUE else Mechanic.SPLICE


@jit
def cheapest_helper(player: Player, rules: Rules, craft: int, spent: int) -> int:
    """The space of the helper with the lowest fee for a craft, but for those in the mask `spent`; or `NOTHING`."""
    best, lowest_fee = NOTHING, 0
    for space in range(rules.space_count):
        card = rules.helpers[player.helpers[space]]
        able = has(player.staffed & ~spent, space) and Craft.ADJUST + card.ability == craft
        if able and (best == NOTHING or card.amount < lowest_fee):
            best, lowest_fee = space, card.amount
    return best


@jit
def can_pay_for(player: Player, rules: Rules, craft: int) -> bool:
    """W51, W53, W54, W55, W57."""
    stock = player.stock
    if craft >= Craft.ADJUST:
        if stock.ready[craft] == 0:
            return False
        helper = player.helpers[cheapest_helper(player, rules, craft, player.spent)]
        return rules.helpers[helper].amount <= stock.blueberries
    usable = stock.ready[craft] > 0 or stock.reuse > 0
    return usable and (craft == Craft.SAW or stock.materials[material_for(craft)] > 0)


@jit
def workable(stock: Stock, craft: int) -> int:
    """The mask of the dice, or for a swap the materials, that a craft can work on."""
    if craft == Craft.SAW or craft == Craft.CUT:
        return stock.kinds & ~up_to(1)
    if craft < Craft.GLUE:
        return stock.kinds & up_to(SIX - craft)  # W52
    mask = 0
    if craft == Craft.SWAP:
        for material in range(MATERIALS):
            mask |= int(stock.materials[material] > 0) << material
        return mask
    if craft != Craft.GLUE:
        return stock.kinds
    dice = stock.kinds
    while dice:
        mask |= glue_partners(stock, lowest(dice))
        dice &= dice - 1
    return mask


@jit
def outcomes(stock: Stock, craft: int, first: int) -> int:
    """The mask of what can follow `first` in a `Action.WORK`."""
    colour, pips = colour_of(first), pips_of(first)
    if craft == Craft.SAW or craft == Craft.CUT:
        return up_to(pips // 2) & 255 << 8 * colour
    if craft < Craft.GLUE:
        return 1 << first + craft
    if craft == Craft.GLUE:
        return glue_partners(stock, first)
    if craft == Craft.ADJUST:
        return (1 << first - 1 | 1 << first + 1) & up_to(SIX)
    if craft == Craft.RECOLOUR:
        return up_to(pips) & ~up_to(pips - 1) & ~(1 << first)
    return (1 << MATERIALS) - 1 & ~(1 << first)


@jit
def offer_free_actions(state: State, rules: Rules, moves: Moves) -> None:
    player = state.players[state.to_move]
    stock = player.stock
    for index in range(player.laid_out.count):
        order = player.laid_out.cards[index]
        if can_complete(stock, rules.orders[order]):
            offer(moves, action_of(Action.COMPLETE, order))
    for colour in range(COLOURS):
        if stock.trees[colour]:
            offer(moves, action_of(Action.HARVEST, colour))
    for craft in range(CRAFTS):
        if stock.owned[craft] and can_pay_for(player, rules, craft) and workable(stock, craft):
            offer(moves, action_of(Action.CRAFT, craft))


@jit
def offer_work(state: State, moves: Moves) -> None:
    """The ways to use the chosen craft. A blade cuts only the pieces of the die being sawn (W50)."""
    stock, craft = state.players[state.to_move].stock, state.turn.craft
    firsts = workable(stock, craft)
    while firsts:
        first = lowest(firsts)
        firsts &= firsts - 1
        seconds = outcomes(stock, craft, first) if state.step == Step.CRAFTING or state.turn.pieces[first] else 0
        while seconds:
            offer(moves, action_of(Action.WORK, first, lowest(seconds)))
            seconds &= seconds - 1


@jit
def pay_for(state: State, rules: Rules, craft: int) -> None:
    """A ready tile goes before a reuse token, and a cheaper helper before a dearer: the other way never gains."""
    player = state.players[state.to_move]
    stock = player.stock
    if stock.ready[craft]:
        stock.ready[craft] -= 1
    else:
        tell("{seat} spends a reuse token.", state.to_move)
        stock.reuse -= 1
        player.tally.free[Free.REUSE] += 1
    if craft >= Craft.ADJUST:
        space = cheapest_helper(player, rules, craft, player.spent)
        player.spent |= 1 << space
        stock.blueberries -= rules.helpers[player.helpers[space]].amount
        use_ability(state, rules, player.helpers[space])
        return
    if craft == Craft.SAW:
        player.tally.free[Free.SAW] += 1
    else:
        player.tally.free[Free.GLUE if craft == Craft.GLUE else Free.SPLICE] += 1
        stock.materials[material_for(craft)] -= 1
    trigger(state, rules, Ability.ON_TILE)


@jit
def work(state: State, rules: Rules, first: int, second: int) -> None:
    """W50, W51, W53."""
    player, turn = state.players[state.to_move], state.turn
    if state.step == Step.SAWING:
        tell("{seat} spends a saw blade.", state.to_move)
        player.stock.materials[Gain.BLADE] -= 1
        player.tally.free[Free.BLADE] += 1
        turn.pieces[first] -= 1
    else:
        pay_for(state, rules, turn.craft)
        for die in range(DIE_CODES):
            turn.pieces[die] = 0
    tell("{seat} {work}.", state.to_move, action_of(turn.craft, first, second))
    rework(player.stock, turn.craft, first, second)
    state.step = Step.TURN
    if turn.craft == Craft.GLUE and colour_of(first) != colour_of(second):
        add_pending(state, Gain.VP, rules.glue_vp, Source.WORKSHOP)
    elif turn.craft == Craft.SAW and player.stock.materials[Gain.BLADE]:
        turn.pieces[second] += 1
        turn.pieces[first - pips_of(second)] += 1
        state.step = Step.SAWING
