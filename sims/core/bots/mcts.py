"""Information-set Monte Carlo tree search.

Each iteration deals again what the seat cannot see, goes down the tree until it makes a move that is new there, and
plays on. Every seat chooses by its own value, at a node for what that seat sees: so a rival in the tree knows its own
hand and the dice so far, but not a hidden card or a sealed choice. In a game without luck or secrets, ends of the game
are proved up the tree.
"""

from __future__ import annotations

from sims.core.bots import Kind, Setting, Workspace
from sims.core.chance import NOTHING, below, fraction, mix, next_key, restart
from sims.core.jit import Code, jit
from sims.core.model import Model
from sims.core.outcome import position_value, utility
from sims.core.play import MAX_SEATS, BaseBot, BaseState, Moves
from sims.core.playout import finish, heuristic_move, play_out, restrict
from sims.core.records import Array, Record
from sims.core.results import WHOLE_WIN
from sims.core.scratch import copy_of, floats, ints, overwrite, words_of
from sims.core.skill import draw_rank
from sims.core.tree import (
    Node,
    Proof,
    Tree,
    count_in,
    empty_tree,
    is_clearly_better,
    memory_for,
    node_for,
    prove,
    ranked_edge,
    select,
)

_MOST_DEPTH = 64
_ENDLESS = 4
"""If this many iterations run into the decision cap before any ends, the bot stops searching in this game."""


class _Setting(Code):
    HORIZON = 0
    EXPLORE = 1
    GUIDED = 2
    SOLVE = 3
    EVIDENCE = 4


class _Path(Code):
    """Where each part of a path begins in its array."""

    NODES = 0
    MOVES = _MOST_DEPTH
    SEATS = 2 * _MOST_DEPTH


_PATH_WORDS = 3 * _MOST_DEPTH
_SCALE_WORDS = 3 * MAX_SEATS


@jit
def _explore(bot: BaseBot) -> float:
    """The values of positions spread a third as widely as wins and losses, so they need less exploring."""
    return bot.kind_settings[_Setting.EXPLORE] / (3 if bot.kind_settings[_Setting.HORIZON] else 1)


@jit
def _deal(model: Model, game: BaseState, rules: Record, key: int, bot: BaseBot, work: Workspace) -> None:
    """Draws all that the seat to move cannot see, and seats the guide everywhere."""
    seat = game.to_move
    for each in range(game.player_count):
        guide = work.bots[each]
        overwrite(guide, work.fresh)
        restart(guide.stream, mix(key, 1 + each))
        guide.slip, guide.missing_skill = 1.0 - bot.kind_settings[_Setting.GUIDED], 0.0
        if each != seat:
            guide.never = guide.always = 0
    model.redraw(game, rules, seat, work.bots[seat].stream)
    game.chance = mix(key, 0)


@jit
def _view_key(model: Model, game: BaseState, rules: Record, moves: Moves, bot: BaseBot, depth: int) -> int:
    """A hash of what the seat to move sees: of the state with its unknowns dealt in one fixed way."""
    view, stream, key = copy_of(game), copy_of(bot.stream), mix(moves.count, -depth)
    restart(stream, 0)
    model.redraw(view, rules, game.to_move, stream)
    view.chance = 0
    words = words_of(view)
    for index in range(len(words)):
        key ^= mix(words[index], index)
    return key


@jit
def _favourite(model: Model, game: BaseState, rules: Record, moves: Moves, guide: BaseBot) -> int:
    if guide.slip < 1.0:
        action = heuristic_move(model, game, rules, moves, guide)
        for index in range(moves.count):
            if moves.actions[index] == action:
                return index
    return NOTHING


@jit
def _play(
    model: Model, game: BaseState, rules: Record, action: int, moves: Moves, bot: BaseBot, work: Workspace, tree: Tree,
    path: Array[int],
) -> tuple[int, int, bool]:  # fmt: skip
    """Plays the path's first move, on down the tree, and out to the end or a horizon.

    Returns the path's length, the decisions, and whether the game ended inside the tree.
    """
    horizon = int(bot.kind_settings[_Setting.HORIZON])
    inside = tree.edges[path[_Path.MOVES]].visits > 0
    depth, decisions, turns, time = 1, 0, 0, model.clock(game, rules)
    while True:
        model.apply(game, rules, action)
        decisions += 1
        before, time = time, model.clock(game, rules)
        turns += int(time != before)
        if game.over or decisions >= work.cap or not inside:
            break
        guide, moves.count = work.bots[game.to_move], 0
        model.legal_actions(game, rules, moves)
        if model.errs and (guide.never | guide.always) != 0:
            restrict(model, game, rules, moves, guide)
        if moves.count == 1:
            action = moves.actions[0]
            continue
        slot = node_for(tree, _view_key(model, game, rules, moves, bot, depth), moves.count) if moves.count else NOTHING
        if slot == NOTHING:
            break
        node = tree.nodes[slot]
        if node.visits == 0:
            node.favourite = _favourite(model, game, rules, moves, guide)
        index = select(tree, node, _explore(bot), next_key(bot.stream))
        path[_Path.NODES + depth], path[_Path.MOVES + depth], path[_Path.SEATS + depth] = slot, index, game.to_move
        action, depth = moves.actions[index], depth + 1
        inside = tree.edges[node.first + index].visits > 0 and depth < _MOST_DEPTH
    ended = game.over
    # Stopping only at a multiple of the horizon keeps the positions that are compared at the same stage.
    while not game.over and decisions < work.cap and not (horizon and time != before and turns % horizon == 0):
        decisions += play_out(model, game, rules, moves, work.bots, 1 if horizon else work.cap - decisions)
        before, time = time, model.clock(game, rules)
        turns += int(time != before)
    return depth, decisions, ended


@jit
def _scaled(value: float, first: Array[float]) -> float:
    """A position's value on the scale of a win. `first` has the first such value, the sum of the gaps from it, and how
    many there were.
    """
    first[0] = first[0] if first[2] else value
    gap = value - first[0]
    first[1] += abs(gap)
    first[2] += 1
    return 0.5 + 0.5 * gap / (abs(gap) + first[1] / first[2]) if gap else 0.5


@jit
def _choice(tree: Tree, root: Node, bot: BaseBot) -> int:
    """The number of the move that was tried most, unless luck could explain its lead over the guide's."""
    if bot.search_budget == 0:
        return select(tree, root, 1.0, next_key(bot.stream))
    rank = draw_rank(next_key(bot.stream), bot.missing_skill, root.count) if bot.missing_skill > 0.0 else 0
    index = ranked_edge(tree, root, rank)
    if rank > 0 or root.favourite == NOTHING:
        return index
    clear = is_clearly_better(tree.edges[index], tree.edges[root.favourite], bot.kind_settings[_Setting.EVIDENCE])
    return index if clear else root.favourite


@jit
def mcts(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, work: Workspace) -> int:
    """The root is the tree's first node, so the number of one of its moves is also that of the move's edge."""
    if bot.slip > 0.0 and fraction(next_key(bot.stream)) < bot.slip:
        return moves.actions[below(next_key(bot.stream), moves.count)]
    game, legal, deals, players = copy_of(state), copy_of(moves), next_key(bot.stream), state.player_count
    tree, path, values = empty_tree(work.memory, bot.search_budget), ints(_PATH_WORDS), floats(MAX_SEATS)
    pars, scales, capped = ints(MAX_SEATS), floats(_SCALE_WORDS), 0
    path[_Path.NODES], path[_Path.SEATS] = node_for(tree, 0, moves.count), state.to_move
    root, rivals = tree.nodes[path[_Path.NODES]], players > 1 and not model.cooperative
    _deal(model, game, rules, deals, bot, work)
    root.favourite = _favourite(model, game, rules, moves, work.bots[state.to_move])
    for iteration in range(bot.search_budget):
        path[_Path.MOVES] = select(tree, root, _explore(bot), next_key(bot.stream))
        tried = tree.edges[path[_Path.MOVES]]
        overwrite(game, state)
        _deal(model, game, rules, mix(deals, tried.visits), bot, work)  # Every move meets the same deals.
        action = moves.actions[path[_Path.MOVES]]
        depth, decisions, ended = _play(model, game, rules, action, legal, bot, work, tree, path)
        scored, proved, valued = game.over or decisions >= work.cap, ended and bot.kind_settings[_Setting.SOLVE] > 0, 0
        if scored:
            finish(model, game, rules, work.result, decisions)
        for step in range(depth - 1, -1, -1):
            node, index, seat = tree.nodes[path[_Path.NODES + step]], path[_Path.MOVES + step], path[_Path.SEATS + step]
            if not valued >> seat & 1:
                valued |= 1 << seat
                if scored:
                    pars[seat] = pars[seat] or work.result.score[seat]
                    values[seat] = utility(model, work.result, seat, players, pars[seat])
                else:
                    values[seat] = _scaled(position_value(model, game, rules, seat, work.bots), scales[3 * seat :])
            count_in(tree, node, index, values[seat])
            proved = proved and prove(tree, node, index, values[seat], rivals and work.result.win[seat] == WHOLE_WIN)
        bot.search_spent += 1
        capped += int(decisions >= work.cap)
        if capped == iteration + 1 == _ENDLESS:
            bot.search_budget = 0
            break
        if proved or (tried.proof == Proof.OPEN and 2 * tried.visits > bot.search_budget):
            break
    return moves.actions[_choice(tree, root, bot)]


KIND = Kind(
    name="mcts",
    about="Grows a tree of moves and replies by playing them out",
    version=1,
    act=mcts,
    budget=Setting("iterations", default=400, low=1, high=10**6),
    settings=(
        Setting("horizon", default=0, low=0, high=1000),
        Setting("explore", default=2.5, low=0, high=100),
        Setting("guided", default=1, low=0, high=1),
        Setting("solve", default=1, low=0, high=1),
        Setting("evidence", default=2.0, low=0, high=100),
    ),
    cost=lambda settings: 1 + int(settings["iterations"]) // 2,
    memory=memory_for,
)
