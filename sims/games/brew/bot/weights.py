"""The heuristic's weights. data/bots.toml explains each one."""

from sims.core import Record

FORMER_WEIGHTS = (
    "last_look", "look_close", "duel_moves", "look_goods", "look_potions", "look_homes", "rush", "wind_reach",
    "second_fit", "own_trick", "wind_turn", "stalemate", "eager_train", "keep_variety", "keep_last_wind", "early_wind",
    "drink_first", "card_counting", "season_space",
)  # fmt: skip


class Weights(Record):
    foresight: float
    use_power: float
    forests: float
    potions: float
    creatures: float
    gamble: float

    look_dice: float
    duel_look: float
    look_moves: float
    look_margin: float
    search_dice: float
    duel_search: float
    look_gap: float
    reward_gap: float
    try_drink: float
    try_drink_first: float
    try_other: float
    try_waiting: float

    value_round: float
    duel_round: float
    value_die: float
    value_claims: float
    value_goods: float
    value_berry: float
    value_prospect: float
    value_return: float
    value_trick: float
    value_potion: float
    value_powers: float
    value_place: float
    value_home: float
    value_homeless: float

    spite: float
    duel_spite: float
    envy: float
    doubt: float
    upset: float
    own_upset: float
    reach: float
    own_reach: float
    few_dice: float
    few_spaces: float
    fit: float
    trick: float
    force_move: float
    force_swap: float
    force_remove_element: float
    force_remove_any: float
    force_return: float
    force_cover: float
    force_fire: float
    force_market: float
    last_word: float
    last_trick: float
    water_spoils: float
    wind_spoils: float
    fire_spoils: float
    trick_spoils: float
    own_water_spoils: float
    own_wind_spoils: float
    element_hold: float
    early_dice: float
    early_stake: float
    early_bonus: float
    duel_bonus: float
    future_home: float
    denial: float
    scorching: float

    ingredient: float
    glut: float
    runway: float
    duel_runway: float
    supply: float
    berry: float
    hoard: float
    save_for_claim_tie: float
    save_for_cover: float
    save_for_double_berry: float
    save_for_train: float
    prospect: float
    nearness: float
    forgo: float
    snatch: float
    thrift: float
    duel_thrift: float
    rich_thrift: float
    reserve: float

    extra_turn: float
    duel_turn: float
    crowded_turn: float
    turn_for_trick: float
    foothold: float
    fitting: float
    recall: float
    recalled: float
    village: float
    element_village: float
    forcing: float
    eager_cover: float
    cover_patience: float
    train_margin: float
    train_trust: float

    keep_fitting: float
    keep_water: float
    keep_wind: float
    duel_wind: float
    keep_fire: float
    duel_fire: float
    early_water: float
    early_fire: float
    crowded_water: float
    crowded_fire: float
    water_window: float
    wind_window: float
    fire_window: float

    drinks: float
    drink_now: float
    hold: float
    hold_return: float
    hold_pool: float
    patience: float
    return_patience: float
    scorch_patience: float
    wind_patience: float
    window: float
    scorch_window: float
    pool_window: float
    tempo: float
    again: float
    return_outlast: float
    return_for_trick: float
    haste: float
    haste_trick: float
    haste_outlast: float
    later_wind: float
    later_fire: float
    later_crowded: float
    potion_move: float
    potion_swap: float
    potion_remove_element: float
    potion_remove_any: float
    potion_return: float
    potion_change: float
    potion_reroll: float
    potion_extra_die: float
    potion_scorch: float
    duel_drinks: float

    future_settling: float
    season_forest: float
    early_creature: float
    reveal: float
    creature_powers: float
    duel_powers: float
    season_berries: float
    train_berry: float
    scorch_berry: float
    gather_berry: float
    berry_space: float
    forest_scorch: float
    duel_scorch: float
    village_scorch: float
    turn_element: float
    turn_to_wind: float
    turn_to_fire: float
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
