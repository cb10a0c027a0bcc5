"""Rewards. They wait on a stack, so each is taken with all that it sets off before the next (W108)."""

from sims.core import Moves, Use, action_of, jit, offer, parts_of, tell
from sims.games.woodcraft.constants import (
    COLOURS,
    MATERIALS,
    SIX,
    TOOL_TYPES,
    TRACK_TILES,
    Action,
    Gain,
    Source,
    die_of,
    has,
)
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.rules.goods import add_die
from sims.games.woodcraft.state import Pending, Player, State


@jit
def add_points(player: Player, points: int, source: int) -> None:
    """W22."""
    change = max(points, -player.score)
    player.score += change
    player.tally.points[source] += change


@jit
def add_pending(state: State, kind: int, amount: int, source: int) -> None:
    entry = state.pending[state.pending_count]
    entry.kind, entry.amount, entry.source, entry.produced = kind, amount, source, 0
    state.pending_count += 1


@jit
def award(state: State, reward: Reward, source: int) -> None:
    """Of two rewards, the one awarded later is taken first."""
    for index in range(reward.count - 1, -1, -1):
        add_pending(state, reward.kinds[index], reward.amounts[index], source)


@jit
def use_ability(state: State, rules: Rules, helper: int) -> None:
    state.players[state.to_move].tally.abilities[rules.helpers[helper].ability] += 1
    state.helper_usage[helper][Use.USED] += 1
    tell("{seat} uses {ability}.", state.to_move, helper)
    award(state, rules.helpers[helper].reward, Source.HELPERS)


@jit
def trigger(state: State, rules: Rules, ability: int) -> None:
    """W57, W59: every helper with this permanent ability acts."""
    player = state.players[state.to_move]
    for space in range(rules.space_count):
        if has(player.staffed, space) and rules.helpers[player.helpers[space]].ability == ability:
            use_ability(state, rules, player.helpers[space])


@jit
def offer_producers(player: Player, rules: Rules, moves: Moves, produced: int) -> None:
    for space in range(rules.space_count):
        if has(player.staffed & ~produced, space):
            offer(moves, action_of(Action.PRODUCE, space))


@jit
def produce(state: State, rules: Rules, space: int) -> None:
    """W58."""
    player = state.players[state.to_move]
    helper = player.helpers[space]
    player.tally.productions += 1
    state.helper_usage[helper][Use.USED] += 1
    tell("{seat} produces with {helpers}.", state.to_move, helper)
    award(state, rules.helpers[helper].production, Source.HELPERS)


@jit
def earlier_arrivals(state: State, tile: int) -> int:
    """W78: how many players reached a reputation tile before this round."""
    earlier = 0
    for seat in range(state.player_count):
        earlier += int(0 < state.players[seat].tile_rounds[tile] < state.round_number)
    return earlier


@jit
def gain_reputation(state: State, rules: Rules, steps: int) -> None:
    """W77, W78, W79."""
    player = state.players[state.to_move]
    beyond = max(0, player.reputation + steps - rules.reputation_top)
    player.reputation += steps - beyond
    if beyond:
        add_pending(state, Gain.VP, beyond * rules.overflow_vp, Source.REPUTATION)
    for tile in range(TRACK_TILES - 1, -1, -1):
        if player.tile_rounds[tile] == 0 and player.reputation >= rules.tile_spaces[tile]:
            earlier = earlier_arrivals(state, tile)
            player.tile_rounds[tile] = state.round_number
            tell("{seat} reaches the tile on reputation space {n}.", state.to_move, rules.tile_spaces[tile])
            award(state, rules.tile_rewards[state.tiles.display[tile]][earlier], Source.REPUTATION)


@jit
def gain_income(state: State, rules: Rules, track: int, steps: int) -> None:
    """W75, W101."""
    player = state.players[state.to_move]
    before = player.income[track]
    player.income[track] = min(before + steps, 2 * rules.income_track)
    for index in range(rules.mark_count - 1, -1, -1):
        mark = rules.marks[index]
        if mark.track == track and before < mark.step <= player.income[track]:
            tell("{seat} reaches the mark on step {n} of that track.", state.to_move, mark.step)
            award(state, mark.reward, Source.INCOME)


@jit
def open_attic(player: Player, rules: Rules) -> int:
    """W71: the mask of the spaces that can take a tool."""
    spaces = 0
    for space in range(rules.attic_count):
        if not has(player.filled, space) and rules.attic_needs[space] & ~player.filled == 0:
            spaces |= 1 << space
    return spaces


@jit
def link_pays(player: Player, rules: Rules, index: int, tool: int, space: int) -> bool:
    """W72: whether a tool put on `space` collects this link's reward."""
    link = rules.links[index]
    other = link.first + link.second - space
    return has(link.spaces, space) and has(player.filled, other) and player.attic[other] != tool


@jit
def place_tool(state: State, rules: Rules, tool: int, space: int) -> None:
    player = state.players[state.to_move]
    tell("{seat} puts a tool of type {n} on attic space {attic}.", state.to_move, tool + 1, space)
    for index in range(rules.link_count - 1, -1, -1):
        if link_pays(player, rules, index, tool, space):
            award(state, rules.links[index].reward, Source.ATTIC)
    player.attic[space] = tool
    player.filled |= 1 << space
    player.tool_types |= 1 << tool


@jit
def can_claim(state: State, slot: int) -> bool:
    """W69, W70."""
    closed = 0 < state.claim_rounds[slot] < state.round_number
    return not closed and not has(state.players[state.to_move].contracts, slot)


@jit
def take_plain(state: State, rules: Rules, kind: int, amount: int, source: int) -> None:
    """Take an entry that leaves no choice."""
    player = state.players[state.to_move]
    tell("{seat} {gain}.", state.to_move, kind + 32 * amount)
    if kind < MATERIALS:
        player.stock.materials[kind] += amount
    elif kind == Gain.BLUEBERRIES:
        player.stock.blueberries += amount
    elif kind == Gain.VP:
        add_points(player, amount, source)
    elif kind == Gain.REPUTATION:
        gain_reputation(state, rules, amount)
    elif kind == Gain.LANTERN:
        player.lanterns += amount
    elif kind == Gain.REUSE:
        player.stock.reuse += amount
    else:
        gain_income(state, rules, kind - Gain.BLUEBERRY_INCOME, amount)


@jit
def take_rewards(state: State, rules: Rules) -> None:
    """Take pending entries, until one needs a decision or none is left."""
    player = state.players[state.to_move]
    while state.pending_count:
        entry = state.pending[state.pending_count - 1]
        if entry.kind < Gain.ANY_MATERIAL:
            state.pending_count -= 1
            take_plain(state, rules, entry.kind, entry.amount, entry.source)
        elif entry.kind == Gain.PRODUCE and (entry.amount == 0 or entry.produced == player.staffed):
            state.pending_count -= 1
        elif Gain.TOOL_1 <= entry.kind <= Gain.ANY_TOOL and open_attic(player, rules) == 0:
            tell("{seat} has no room for a tool, and loses it.", state.to_move)  # W73
            state.pending_count -= 1
        else:
            return


@jit
def offer_tools(player: Player, rules: Rules, moves: Moves, kind: int) -> None:
    spaces = open_attic(player, rules)
    for tool in range(TOOL_TYPES):
        if kind == Gain.ANY_TOOL or kind == Gain.TOOL_1 + tool:
            for space in range(rules.attic_count):
                if has(spaces, space):
                    offer(moves, action_of(Action.PLACE_TOOL, tool, space))


@jit
def offer_dice(entry: Pending, moves: Moves) -> None:
    for colour in range(COLOURS):
        for pips in range(1, SIX + 1):
            if entry.kind == Gain.ANY_DIE or (pips == entry.amount and has(entry.kind - Gain.GREEN + 1, colour)):
                offer(moves, action_of(Action.TAKE_DIE, die_of(colour, pips)))


@jit
def offer_reward_choices(state: State, rules: Rules, moves: Moves) -> None:
    player, entry = state.players[state.to_move], state.pending[state.pending_count - 1]
    if entry.kind == Gain.ANY_MATERIAL:
        for material in range(MATERIALS):
            offer(moves, action_of(Action.TAKE_MATERIAL, material))
    elif entry.kind == Gain.PRODUCE:
        offer_producers(player, rules, moves, entry.produced)
        offer(moves, Action.DONE)
    elif entry.kind <= Gain.ANY_TOOL:
        offer_tools(player, rules, moves, entry.kind)
    elif entry.kind <= Gain.ANY_DIE:
        offer_dice(entry, moves)
    elif entry.kind == Gain.CONTRACT:
        for slot in range(state.contracts.shown):
            if can_claim(state, slot):
                offer(moves, action_of(Action.CLAIM, slot))
        offer(moves, Action.DONE)
    else:
        offer(moves, action_of(Action.TAKE_BONUS, 0))
        offer(moves, action_of(Action.TAKE_BONUS, 1))


@jit
def choose_reward(state: State, rules: Rules, move: int) -> None:
    player, entry = state.players[state.to_move], state.pending[state.pending_count - 1]
    kind, first, second = parts_of(move)
    if kind == Action.PRODUCE:
        entry.amount -= 1
        entry.produced |= 1 << first
        produce(state, rules, first)
        return
    state.pending_count -= 1
    if kind == Action.TAKE_MATERIAL:
        add_pending(state, first, entry.amount, entry.source)
    elif kind == Action.TAKE_DIE:
        tell("{seat} gains a {die}.", state.to_move, first)
        add_die(player.stock, first)
    elif kind == Action.PLACE_TOOL:
        place_tool(state, rules, first, second)
    elif kind == Action.TAKE_BONUS:
        award(state, rules.saw[entry.amount][first], Source.WHEEL)
    elif kind == Action.CLAIM:
        tell("{seat} claims {contract_card}.", state.to_move, state.contracts.display[first])
        player.contracts |= 1 << first
        state.claim_rounds[first] = state.round_number
    elif entry.kind == Gain.CONTRACT:
        tell("{seat} claims no contract, and takes the order's alternative.", state.to_move)  # W68
        award(state, rules.orders[entry.amount].alternative, Source.ORDERS)
