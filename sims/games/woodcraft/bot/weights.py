"""The bot's weights."""

from sims.core import Record


class Weights(Record):
    """data/bots.toml explains each."""

    # Time
    fade_last: float
    fade: float
    leaning: float

    # Blueberries
    blueberry: float
    blueberry_early: float
    blueberry_late: float
    blueberry_last: float
    shortage: float
    reserve: float
    reserve_planned: float
    poverty: float
    poverty_early: float
    inflow: float
    inflow_late: float
    surplus: float
    surplus_spread: float
    surplus_spread_early: float
    marketing: float
    marketing_early: float
    marketing_track: float
    marketing_gap: float

    # Routes to an order's dice
    action: float
    action_early: float
    delay: float
    fit: float
    die_effort: float
    pip_effort: float
    in_market: float
    above_market: float
    six_effort: float
    cut_effort: float
    pot_effort: float
    seed_effort: float
    source_effort: float
    second_effort: float
    die_price: float
    errand_effort: float
    chore: float
    tile_later: float

    # Orders
    grace: float
    pace: float
    queueing: float
    risk: float
    doubt: float
    promise: float
    waiting: float
    congestion: float
    backlog: float
    open_order: float
    open_order_early: float
    lateness: float
    urgency: float
    new_rank: float
    prepare: float
    prepare_spare: float
    horizon: float

    # Cards in hand that it does not plan for yet
    hand_chance: float
    hand_die: float
    hand_price: float
    hand_material: float
    hazelnut_last: float
    demand_die: float
    demand_source: float
    opening_fit: float

    # Dice and trees
    die: float
    die_late: float
    pip: float
    pip_early: float
    pip_late: float
    tree: float
    tree_growth: float
    tree_late: float
    colour: float
    surcharge: float
    seed: float
    clutter: float
    glut: float
    overflow: float

    # Tokens and tiles, all of which fade
    glue: float
    glue_with_tile: float
    glue_with_dice: float
    scrapwood: float
    blade: float
    first_material: float
    spare_material: float
    reuse: float
    saw_use: float
    splice_use: float
    glue_use: float
    first_cut: float

    # Lanterns
    lantern: float
    lantern_early: float
    lantern_late: float
    lantern_first: float
    lantern_first_early: float
    lantern_second: float
    lantern_third: float
    lantern_third_late: float
    extra_action: float
    extra_action_last: float

    # Reputation
    order_pace: float
    reputation_pace: float
    reputation: float
    reputation_blur: float
    reputation_early: float
    failure: float

    # Income
    blueberry_income: float
    blueberry_income_early: float
    hazelnut_income: float
    hazelnut_income_early: float
    ageing: float
    hazelnut_pace: float
    mark: float
    blueberry_reach: float
    hazelnut_reach: float

    # The attic
    tool: float
    tool_early: float
    attic_share: float
    tool_repeat: float
    attic_ahead: float
    attic_reach: float
    attic_reach_last: float
    attic_room: float

    # Contracts
    contract_growth: float
    contract_trend: float
    growth_helpers: float
    growth_tools: float
    growth_marketing: float
    growth_hazelnut: float
    growth_orders: float
    growth_pots: float
    contract_pull: float
    contract_race: float
    contract_next: float

    # Helpers' productions
    production_rate: float
    production_next: float
    second_rate: float
    second_next: float
    other_rate: float
    later_income: float
    later_die: float
    later_lantern: float
    later_material: float
    later_blueberry: float
    vacancy: float
    vacancy_early: float
    vacancy_open: float
    helper: float
    helper_early: float

    # Helpers' abilities, for each turn left
    ability_rate: float
    adjust: float
    recolour: float
    swap: float
    cut: float
    second_copy: float
    dice_rate: float
    six_rate: float
    improvement_rate: float
    tile_rate: float
    plant_rate: float

    # Improvements
    saw_tile: float
    splice_tile: float
    splice_tile_pips: float
    glue_tile: float
    pot: float
    pot_next: float
    pot_source: float
    planting: float
    installed: float
    installed_reward: float

    # The wheel, as shares of the saw's best bonus
    foresight: float
    foresight_later: float
    foresight_alone: float
    foresight_alone_later: float
    denial: float
    denial_later: float
    denial_lantern: float
    denial_crowd: float
    denial_early: float
    denial_attic: float
    denial_full: float
    ripening: float
    ripening_even: float
    ripening_stuck: float
    ripening_free: float
    ripening_alone: float
    crossing: float
    crossing_alone: float

    # A liking for each action, besides what it gains
    like_lumber: float
    like_exchange: float
    like_materials: float
    like_orders: float
    like_helper: float
    like_produce: float
    like_improve: float
    like_orders_early: float
    second_order: float
    like_helper_early: float
    like_produce_early: float
    like_improve_early: float
    like_exchange_early: float

    # What it leaves untried, to save time
    hope: float
    hope_dice: float
    hope_materials: float
    hope_sale: float
    hope_improve: float
    hope_improve_early: float
    progress: float
    follow: float
    hope_order: float
    hope_busy: float
    hope_second: float
    hope_another: float
    hope_space: float
    hope_building: float
    rough_craft: float
    rough_die: float
    rough_cut: float
    rough_tree: float
    thorough: float
    margin: float
    busy: float
