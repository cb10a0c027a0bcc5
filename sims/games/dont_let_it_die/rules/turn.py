"""A character's turn: the actions that it may take, and what they do."""

from sims.core import NOBODY, Moves, jit, offer, tell
from sims.games.dont_let_it_die.constants import ACTIONS, DECKS, SEATS, TOKENS, Action, Effect, Status, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.abilities import offer_abilities, use_ability
from sims.games.dont_let_it_die.rules.agenda import (
    PASS,
    ask,
    ask_optional,
    in_order,
    offer_action,
    offer_action_if,
    then,
)
from sims.games.dont_let_it_die.rules.decks import drawable
from sims.games.dont_let_it_die.rules.dice import roll_for
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED, funds, node_cost, spendable_bones, unlock
from sims.games.dont_let_it_die.rules.drawing import begin_draw
from sims.games.dont_let_it_die.rules.effects import action_cost, anybody_has, credit, provider, ready, terms, use
from sims.games.dont_let_it_die.rules.food import can_cook, cook, eat, has_portion, may_eat, offer_meals
from sims.games.dont_let_it_die.rules.health import heal, hurt, revive, stands
from sims.games.dont_let_it_die.rules.items import (
    blocking_tokens,
    craft_price,
    craftable,
    finish_craft,
    omissions,
    write_bill,
)
from sims.games.dont_let_it_die.rules.store import feed_fire, gain, spend
from sims.games.dont_let_it_die.state import State

WITH_GEM = 1
"""The target of a Trade whose subject is the gem given, not the token wanted."""
WITH_BERRIES = 1
"""The target of a revival that is paid in cooked berries."""


@jit
def usual_cost(state: State, rules: Rules, seat: int, action: int) -> int:
    return action_cost(state, rules, seat, action, rules.costs[action])


@jit
def can_afford(state: State, rules: Rules, seat: int, action: int) -> bool:
    """D10: the action is not barred, and it has the stamina."""
    who = state.tribe[seat]
    return (who.power[Effect.NO_ACTION + action] == 0) & (who.stamina >= usual_cost(state, rules, seat, action))


@jit
def equipped_for(state: State, seat: int, deck: int) -> bool:
    """D23."""
    power = state.tribe[seat].power
    if deck == Action.HARVEST:
        return power[Effect.OPENS_HARVEST] > 0
    return deck != Action.HUNT or power[Effect.OPENS_HUNT] > 0


@jit
def trade_price(state: State, rules: Rules, seat: int) -> int:
    """D15, D87: discounts do not stack."""
    power = state.tribe[seat].power
    haggled = power[Effect.HAGGLE] if ready(state, rules, seat, Effect.HAGGLE) else 0
    return max(2, rules.trade_tokens - max(haggled, power[Effect.TRADE_DISCOUNT]))


@jit
def revival_price(state: State, rules: Rules, seat: int) -> int:
    """D59, D75 (First Aid)."""
    return max(1, rules.revival_meat - state.tribe[seat].power[Effect.REVIVAL_DISCOUNT])


@jit
def berry_price(state: State, rules: Rules, healer: int) -> int:
    """D50 (Oof)."""
    return max(1, terms(state.tribe[healer], rules, Effect.BERRY_REVIVAL).price)


@jit
def tradable(state: State, rules: Rules) -> int:
    """The tokens, other than wood, that could be given in a trade."""
    count = 0
    for token in range(Token.ROCK, TOKENS):
        count += state.store[token] * rules.givable[token]
    return count


@jit
def _offer_trades(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """D28, D29."""
    tokens = tradable(state, rules) + state.store[Token.WOOD]
    for place in range(rules.ware_count if tokens >= trade_price(state, rules, seat) else 0):
        offer_action_if(moves, True, Action.TRADE, rules.wares[place], 0)
    if state.store[Token.YELLOW_GEM] + state.store[Token.BLUE_GEM] + state.store[Token.PURPLE_GEM] > 0:
        for gem in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
            offer_action_if(moves, state.store[gem] > 0, Action.TRADE, gem, WITH_GEM)


@jit
def _offer_crafts(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    who = state.tribe[seat]
    recipes = rules.recipes[who.tiers]
    if who.stamina < action_cost(state, rules, seat, Action.CRAFT, recipes.least_cost):
        return
    blocking = blocking_tokens(state, seat)
    for place in range(recipes.count):
        item = int(recipes.items[place])
        if recipes.tokens[place] & blocking == 0 and craftable(state, rules, seat, item):
            cost = action_cost(state, rules, seat, Action.CRAFT, craft_price(rules, item))
            offer_action_if(moves, who.stamina >= cost, Action.CRAFT, item, 0)


@jit
def _offer_revivals(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    for other in range(SEATS):
        if state.tribe[other].status == Status.DOWN:
            if state.store[Token.COOKED_MEAT] >= revival_price(state, rules, seat):
                offer_action(moves, Action.REVIVE, other, 0)
            healer = provider(state, rules, Effect.BERRY_REVIVAL, NOBODY)
            if healer != NOBODY and state.store[Token.COOKED_BERRY] >= berry_price(state, rules, healer):
                offer_action(moves, Action.REVIVE, other, WITH_BERRIES)


@jit
def _offer_work(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """All but the three actions that the evening step allows."""
    who = state.tribe[seat]
    for deck in range(DECKS):
        if who.draws < rules.draw_cap and drawable(state, rules, deck):
            offer_action_if(moves, equipped_for(state, seat, deck) & can_afford(state, rules, seat, deck), deck, 0, 0)
    tired = 0 < who.power[Effect.INVESTIGATE_LIMIT] <= who.done[Action.INVESTIGATE]
    studies = not tired and can_afford(state, rules, seat, Action.INVESTIGATE)
    offer_action_if(moves, studies, Action.INVESTIGATE, 0, 0)
    if ready(state, rules, seat, Effect.FOCUS):
        offer_action_if(moves, studies, Action.INVESTIGATE, 0, FOCUSED)
    if who.power[Effect.NO_ACTION + Action.CRAFT] == 0:
        _offer_crafts(state, rules, seat, moves)
    if can_afford(state, rules, seat, Action.TRADE):
        _offer_trades(state, rules, seat, moves)
    if can_afford(state, rules, seat, Action.COOK):
        for token in range(Token.BERRY, Token.EGG + 1):
            offer_action_if(moves, can_cook(state, rules, seat, token), Action.COOK, token, 0)
    if state.store[Token.HERB] > 0 and who.physical > 0 and can_afford(state, rules, seat, Action.USE_HERB):
        offer_action(moves, Action.USE_HERB, Token.HERB, 0)
    _offer_revivals(state, rules, seat, moves)
    offer_abilities(state, rules, seat, moves)


@jit
def offer_turn(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """D10, D26, D89."""
    offer(moves, PASS)
    if state.tribe[seat].actions >= rules.action_cap:
        return
    offer_action_if(moves, state.store[Token.WOOD] > 0, Action.ADD_WOOD, 0, 0)
    fkp = funds(state, rules)
    for place in range(state.frontier_count):
        node = int(state.frontier[place])
        offer_action_if(moves, node_cost(state, rules, seat, node) <= fkp, Action.UNLOCK, node, 0)
    offer_meals(state, rules, seat, moves)
    if not state.evening:
        _offer_work(state, rules, seat, moves)


@jit
def _announce(seat: int, action: int, subject: int, cost: int, left: int) -> None:
    """Each action has a sentence of its own, since `overrules` tells kinds of move apart by their sentences."""
    if action == Action.FORAGE:
        tell("{who} forages ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.GATHER:
        tell("{who} gathers ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.HARVEST:
        tell("{who} harvests ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.HUNT:
        tell("{who} hunts ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.EXPLORE:
        tell("{who} explores ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.INVESTIGATE:
        tell("{who} investigates ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.CRAFT:
        tell("{who} crafts the {items} ({n} stamina, {n} left).", seat, subject, cost, left)
    elif action == Action.TRADE:
        tell("{who} trades ({n} stamina, {n} left).", seat, cost, left)
    elif action == Action.COOK:
        tell("{who} cooks {token} ({n} stamina, {n} left).", seat, subject, cost, left)
    elif action == Action.EAT:
        tell("{who} eats {token} ({n} stamina, {n} left).", seat, subject, cost, left)
    else:
        tell("{who} uses a herb ({n} stamina, {n} left).", seat, cost, left)


@jit
def _pay_stamina(state: State, rules: Rules, seat: int, action: int, subject: int) -> None:
    """D10, D85."""
    who = state.tribe[seat]
    listed = craft_price(rules, subject) if action == Action.CRAFT else rules.costs[action]
    cost = action_cost(state, rules, seat, action, listed)
    who.stamina -= cost
    who.done[action] += 1
    state.done[action] += 1
    _announce(seat, action, subject, cost, who.stamina)
    if not use(state, rules, seat, Effect.FREE_ACTION + action):
        credit(state, rules, seat, Effect.ACTION_COST + action)


@jit
def _trade(state: State, rules: Rules, seat: int, token: int, target: int) -> None:
    """D15, D29, D87."""
    if target == WITH_GEM:
        spend(state, token, 1)
        ask(state, Step.TAKE, seat, 0, rules.gem_tokens)
    else:
        ask(state, Step.PAY, seat, token, trade_price(state, rules, seat))
        use(state, rules, seat, Effect.HAGGLE)
        credit(state, rules, seat, Effect.TRADE_DISCOUNT)


@jit
def _craft(state: State, rules: Rules, seat: int, item: int) -> None:
    write_bill(state, rules, item)
    omitted = omissions(state, rules, seat, item)
    if omitted > 0:
        use(state, rules, seat, Effect.OMIT_INGREDIENTS)
        ask(state, Step.OMIT, seat, item, omitted)
    else:
        finish_craft(state, rules, seat, item)


@jit
def _take_action(state: State, rules: Rules, seat: int, action: int, subject: int, target: int) -> None:
    _pay_stamina(state, rules, seat, action, subject)
    if action < DECKS:
        begin_draw(state, rules, seat, action)
    elif action == Action.INVESTIGATE:
        state.investigate_fkp = 1 + (use(state, rules, seat, Effect.FOCUS) if target == FOCUSED else 0)
        roll_for(state, rules, seat, Step.INVESTIGATED)
    elif action == Action.CRAFT:
        _craft(state, rules, seat, subject)
    elif action == Action.TRADE:
        _trade(state, rules, seat, subject, target)
    elif action == Action.COOK:
        cook(state, rules, seat, subject)
        if ready(state, rules, seat, Effect.COOK_MORE):
            ask_optional(state, Step.COOK_MORE, seat, 0, state.tribe[seat].power[Effect.COOK_MORE])
    elif action == Action.EAT:
        eat(state, rules, seat, subject, target)
    else:
        spend(state, Token.HERB, 1)
        heal(state, seat, use(state, rules, seat, Effect.HERB_HEAL), seat)
        ask(state, Step.SHED, seat, seat, 1)


@jit
def _pay_revival(state: State, rules: Rules, seat: int, target: int) -> None:
    if target == WITH_BERRIES:
        healer = provider(state, rules, Effect.BERRY_REVIVAL, NOBODY)
        use(state, rules, healer, Effect.BERRY_REVIVAL)
        spend(state, Token.COOKED_BERRY, berry_price(state, rules, healer))
    else:
        credit(state, rules, seat, Effect.REVIVAL_DISCOUNT)
        spend(state, Token.COOKED_MEAT, revival_price(state, rules, seat))


@jit
def act(state: State, rules: Rules, seat: int, verb: int, subject: int, target: int) -> None:
    who = state.tribe[seat]
    who.actions, who.last_verb = who.actions + 1, verb
    if verb < ACTIONS:
        _take_action(state, rules, seat, verb, subject, target)
    elif verb == Action.ADD_WOOD:
        feed_fire(state, 1)
        gain(state, Token.FKP, use(state, rules, seat, Effect.STOKING))
    elif verb == Action.UNLOCK:
        tell("{who} unlocks {perk}.", seat, state.node_perks[subject])
        if spendable_bones(state, rules) > 0:
            ask(state, Step.BONES, seat, subject, 0)
        else:
            unlock(state, rules, seat, subject, 0)
    elif verb == Action.REVIVE:
        _pay_revival(state, rules, seat, target)
        revive(state, rules, subject)
    elif verb == Action.USE:
        use_ability(state, rules, seat, subject, target)
    else:
        tell("{who} eats stew to regain {perk}.", seat, who.origin[subject])
        spend(state, Token.STEW, 1)
        who.stewed = True
        who.used[subject] -= 1
    if who.actions >= rules.action_cap or who.draws >= rules.draw_cap:
        state.capped = True


@jit
def compulsive_eater(state: State, rules: Rules) -> int:
    """D71 (Paranoid), D88: who must eat before anything else is done, or `NOBODY`."""
    if not anybody_has(state, Effect.PARANOID):
        return NOBODY
    for place in range(SEATS):
        seat = in_order(state, place)
        who = state.tribe[seat]
        if (
            who.power[Effect.PARANOID]
            and who.hp < who.max_hp
            and stands(state, seat)
            and who.actions < rules.action_cap
        ):
            for token in range(Token.BERRY, Token.COOKED_EGG + 1):
                if has_portion(state, rules, who, token) and may_eat(state, rules, seat):
                    return seat
    return NOBODY


@jit
def end_turn(state: State, rules: Rules, seat: int) -> None:
    """D71 (Obsessive), D75 (Planning)."""
    who = state.tribe[seat]
    then(state, Step.NEXT_TURN, seat)
    if stands(state, seat) and not state.evening:
        if who.last_verb == Action.INVESTIGATE:
            gain(state, Token.FKP, use(state, rules, seat, Effect.LAST_INVESTIGATE_FKP))
        if who.hp % 2 == 1:
            hurt(state, seat, use(state, rules, seat, Effect.OBSESSIVE))
