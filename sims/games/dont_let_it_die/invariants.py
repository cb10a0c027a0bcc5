"""What a state must always satisfy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from sims.games.dont_let_it_die.constants import TOKENS, Status, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.store import room
from sims.games.dont_let_it_die.state import State


def audit(state: State, rules: Rules) -> Iterator[str]:
    for token in range(TOKENS):
        if state.store[token] < 0 or room(state, token) < 0:
            yield f"{Token(token).label} is outside its limits"
    held = Counter(item for who in state.tribe for item in who.gear[: who.gear_count])
    for item in range(rules.item_count):
        counts = (state.supply[item], state.camp[item], state.retired[item], held[item])
        if min(counts) < 0 or sum(counts) != rules.items[item].copies + state.granted[item]:
            yield f"copies of item {item} are lost or made"
    for seat, who in enumerate(state.tribe):
        if not (0 <= who.hp <= who.max_hp and 0 <= who.stamina <= who.max_stamina):
            yield f"seat {seat + 1} has HP or stamina outside its limits"
        if (who.hp == 0) != (who.status == Status.DOWN):
            yield f"seat {seat + 1} is down with HP, or up without"
        if sum(place == seat for place in state.hindrances[: rules.hindrance_count]) != who.physical + who.mental:
            yield f"seat {seat + 1} has miscounted hindrances"
    if state.spare_traps + sum(int(pile.trapped) for pile in state.piles) > rules.trap_limit:
        yield "there are too many traps"
