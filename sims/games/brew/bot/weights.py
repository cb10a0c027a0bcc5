"""The heuristic's weights. data/bots.toml explains each one."""

from sims.core import Record


class Weights(Record):
    foresight: float
    use_power: float
    forests: float
    potions: float
    creatures: float

    spite: float
    envy: float
    doubt: float
    upset: float
    reach: float
    own_reach: float
    trick: float
    own_trick: float
    last_word: float
    stalemate: float
    early_stake: float
    early_bonus: float
    future_home: float
    denial: float

    ingredient: float
    glut: float
    runway: float
    supply: float
    berry: float
    hoard: float
    save_for_claim_tie: float
    save_for_cover: float
    save_for_double_berry: float
    save_for_train: float
    prospect: float
    nearness: float
    thrift: float
    reserve: float

    extra_turn: float
    tempo: float
    village: float
    forcing: float
    eager_cover: float
    cover_patience: float
    eager_train: float
    train_margin: float
    train_trust: float
    keep_variety: float
    keep_water: float
    keep_wind: float
    keep_last_wind: float
    keep_fire: float
    wind_window: float
    fire_window: float
    crowded_water: float
    crowded_fire: float

    drinks: float
    drink_now: float
    hold: float
    patience: float
    return_patience: float
    window: float
    pool_window: float
    haste: float
    potion_move: float
    potion_swap: float
    potion_remove_element: float
    potion_remove_any: float
    potion_return: float
    potion_change: float
    potion_reroll: float
    potion_extra_die: float
    potion_scorch: float

    future_settling: float
    early_creature: float
    reveal: float
    creature_powers: float
    season_berries: float
    train_berry: float
    scorch_berry: float
    gather_berry: float
    berry_space: float
    forest_scorch: float
    village_scorch: float
    turn_element: float
    move_space: float
    forest_extra: float
    village_extra: float
    ingredient_space: float
    mixed_space: float
    claim_vp: float
    brew_vp: float
    train_vp: float
    berry_trade: float
    ingredient_trade: float
