"""The weights that make a strategy."""

from sims.core import Record


class Weights(Record):
    """Each is explained in data/bots.toml."""

    explore: float
    collect: float
    fight: float
    build: float
    idle: float
    collect_first: float
    much_lacking: float
    scarce: float
    no_site: float
    in_bag: float
    next_card: float
    redstone: float
    hurry: float
    thin: float
    new_needed: float
    new_spare: float
    new_redstone: float
    richer_bag: float
    richer_poor: float
    dig: float
    dig_later: float
    wasted: float
    new_site: float
    extra_tile: float
    free_tile: float
    leave_tiles: float
    site_bag: float
    site_best: float
    more_sites: float
    mob: float
    mob_waiting: float
    mob_team: float
    mob_drift: float
    last_site: float
    reopen: float
    leave_mobs: float
    fight_drift: float
    space: float
    caution: float
    build_full: float
    build_covered: float
    pushback: float
    refill: float
    late: float
    late_margin: float
    late_most: float
    pace_base: float
    pace: float
    pace_poor: float
    pace_builds: float
    hard_to_draw: float
    finish: float
    value_time: float
    value_base: float
    value_short: float
    value_to_find: float
    value_poor: float
    value_thin: float
    value_no_site: float
    value_mobs: float
    value_own: float
    value_builders: float
    value_wait: float
    value_cards: float
    value_keeps: float
    value_tiles: float
    value_shield: float
