"""The tree of Monte Carlo tree search. A node is a decision as its seat sees it, and has an edge for each move."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from sims.core.chance import NOTHING, below
from sims.core.jit import Code, jit
from sims.core.play import MAX_MOVES
from sims.core.policy import NEVER
from sims.core.records import Array, Record, new_array

_MOST_NODES = 2**16
_EDGES_A_NODE = 24
_FAVOUR = 0.3
"""The share of exploration that is kept for the heuristic's move."""


class Proof(Code):
    OPEN = 0
    EXACT = 1
    """Best play from here is known to the end of the game."""
    WINS = 2


class Node(Record):
    key: int
    """0 in a free slot."""
    first: int
    count: int
    favourite: int
    """The number of the heuristic's move, or `NOTHING`."""
    visits: int
    total: float


class Edge(Record):
    visits: int
    total: float
    """Of its values to the seat that moves."""
    squares: float
    proof: int
    exact: float


class Tree(NamedTuple):
    nodes: Array[Node]
    """A hash table, so that two ways to one decision share its node."""
    edges: Array[Edge]
    used: Array[int]
    """How many nodes, and how many edges."""


_NODE, _EDGE = new_array(Node, 0).dtype, new_array(Edge, 0).dtype
_NODE_WORDS, _EDGE_WORDS = _NODE.itemsize // 8, _EDGE.itemsize // 8


@jit
def _ends(iterations: int) -> tuple[int, int]:
    """Where the nodes end in the memory, and where the edges do. An iteration adds at most one node."""
    nodes = min(iterations + 1, _MOST_NODES)
    middle = 2 + 2 * nodes * _NODE_WORDS
    return middle, middle + (MAX_MOVES + nodes * _EDGES_A_NODE) * _EDGE_WORDS


def memory_for(iterations: int) -> int:
    return _ends(iterations)[1]


@jit
def empty_tree(memory: Any, iterations: int) -> Tree:
    middle, end = _ends(iterations)
    memory[:middle] = 0
    return Tree(memory[2:middle].view(_NODE), memory[middle:end].view(_EDGE), memory[:2])


@jit
def node_for(tree: Tree, key: int, count: int) -> int:
    """The slot of the node with this key. One with `count` edges is added if need be; `NOTHING` if it does not fit."""
    slots, key = len(tree.nodes), key | 1
    slot = (key >> 32) * slots >> 31
    while tree.nodes[slot].key != 0:
        if tree.nodes[slot].key == key:
            return slot
        slot = slot + 1 if slot + 1 < slots else 0
    if 2 * tree.used[0] >= slots or tree.used[1] + count > len(tree.edges):
        return NOTHING
    node = tree.nodes[slot]
    node.key, node.first, node.count, node.favourite = key, tree.used[1], count, NOTHING
    for index in range(count):
        edge = tree.edges[node.first + index]
        edge.visits, edge.total, edge.squares, edge.proof = 0, 0.0, 0.0, Proof.OPEN
    tree.used[0] += 1
    tree.used[1] += count
    return slot


@jit
def select(tree: Tree, node: Node, explore: float, key: int) -> int:
    """The number of the move to try, by the PUCT rule. `key` breaks ties. An untried move counts as an average one."""
    average, reach = (node.total + 0.5) / (node.visits + 1), explore * math.sqrt(node.visits + 1)
    favour = 0.0 if node.favourite == NOTHING else _FAVOUR * reach
    usual = average + (reach - favour) / node.count
    best, highest, index = 0, NEVER, below(key, node.count)
    for _ in range(node.count):
        index = index + 1 if index + 1 < node.count else 0
        edge = tree.edges[node.first + index]
        if edge.proof == Proof.WINS:
            return index
        score = (edge.total + usual + (favour if index == node.favourite else 0.0)) / (edge.visits + 1)
        score = edge.exact if edge.proof == Proof.EXACT else score
        if score > highest:
            best, highest = index, score
    return best


@jit
def count_in(tree: Tree, node: Node, index: int, value: float) -> None:
    edge = tree.edges[node.first + index]
    node.visits, node.total = node.visits + 1, node.total + value
    edge.visits, edge.total, edge.squares = edge.visits + 1, edge.total + value, edge.squares + value * value


@jit
def is_clearly_better(edge: Edge, other: Edge, evidence: float) -> bool:
    """Whether its mean value is higher by so many standard errors. A proof is always clear."""
    if edge.proof != Proof.OPEN or other.proof != Proof.OPEN or not (edge.visits and other.visits):
        return True
    mean, rival = edge.total / edge.visits, other.total / other.visits
    variance = (edge.squares / edge.visits - mean**2) / edge.visits
    variance += (other.squares / other.visits - rival**2) / other.visits
    return mean - rival > evidence * math.sqrt(max(0.0, variance))


@jit
def prove(tree: Tree, node: Node, index: int, value: float, wins: bool) -> bool:
    """Gives a move its exact value. Says whether that is the node's too, as no other move can be better."""
    edge = tree.edges[node.first + index]
    edge.proof, edge.exact = Proof.WINS if wins else Proof.EXACT, value
    for other in range(node.first, node.first + (0 if wins else node.count)):
        if tree.edges[other].proof == Proof.OPEN or tree.edges[other].exact > value:
            return False
    return True


@jit
def _merit(edge: Edge, par: float) -> float:
    """Visits, and then the mean value. A proved move goes before or after all others, by how it compares with `par`."""
    if edge.proof == Proof.OPEN:
        return edge.visits + 0.1 * edge.total / (edge.visits + 1)
    return 1e12 * (edge.exact - par + 4 * (edge.proof == Proof.WINS)) + edge.visits


@jit
def ranked_edge(tree: Tree, node: Node, rank: int) -> int:
    """The number of the best move, once `rank` better ones are passed over."""
    edges, most, par = tree.edges[node.first : node.first + node.count], 0, 0.0
    for index in range(node.count):
        if edges[index].proof == Proof.OPEN and edges[index].visits > most:
            most, par = edges[index].visits, edges[index].total / edges[index].visits
    for index in range(node.count):
        merit, better = _merit(edges[index], par), 0
        for other in range(node.count):
            better += (_merit(edges[other], par), index) > (merit, other)
        if better == rank:
            return index
    return 0
