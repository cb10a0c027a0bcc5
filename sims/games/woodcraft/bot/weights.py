"""The bot's weights."""

from sims.core import Record


class Weights(Record):
    """data/bots.toml explains each."""

    # Time
    fade_turns: float

    # Blueberries
    blueberry: float
    blueberry_early: float
    blueberry_late: float
    blueberry_last: float
    shortage: float
    reserve_planned: float
    poverty_early: float
    inflow: float
    surplus: float
    surplus_spread: float
    marketing: float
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
    second_effort: float
    die_price: float
    errand_effort: float
    tile_later: float

    # Orders
    grace: float
    pace: float
    queueing: float
    risk: float
    waiting: float
    congestion: float
    open_order: float
    open_order_early: float
    lateness: float
    urgency: float
    new_rank: float
    prepare: float
    prepare_spare: float

    # Cards in hand that it does not plan for yet
    hand_chance: float
    hand_die: float
    hazelnut_last: float
    demand_die: float
    demand_source: float
    demand_exact: float
    opening_fit: float

    # Dice and trees
    die: float
    die_late: float
    pip: float
    pip_early: float
    tree: float
    tree_growth: float
    colour: float
    surcharge: float
    seed: float
    glut: float
    overflow: float
    idle_pip: float

    # Tokens and tiles
    glue: float
    glue_with_tile: float
    scrapwood: float
    blade: float
    first_material: float
    spare_material: float
    reuse: float
    saw_use: float
    splice_use: float
    glue_use: float

    # Lanterns
    lantern: float
    lantern_early: float
    lantern_late: float
    lantern_first: float
    lantern_first_early: float
    lantern_third: float
    extra_action_last: float

    # Reputation and income
    order_pace: float
    reputation_pace: float
    reputation: float
    reputation_early: float
    failure: float
    blueberry_income: float
    hazelnut_income: float
    income_soon: float
    milestone: float
    milestone_next: float

    # The attic
    tool: float
    tool_early: float
    tool_earnings: float
    tool_repeat: float
    attic_ahead: float
    attic_reach: float

    # Contracts
    contract_growth: float
    contract_trend: float
    growth_helpers: float
    growth_tools: float
    growth_marketing: float
    contract_pull: float
    contract_race: float
    contract_later: float

    # Helpers' productions
    production_rate: float
    production_next: float
    second_rate: float
    second_next: float
    later_material: float
    later_blueberry: float
    vacancy_early: float
    vacancy_open: float

    # Helpers' abilities
    adjust: float
    recolour: float
    swap: float
    cut: float
    dice_rate: float
    six_rate: float
    improvement_rate: float
    order_rate: float
    tile_rate: float
    plant_rate: float

    # Improvements
    saw_tile: float
    splice_tile: float
    glue_tile: float
    pot: float
    pot_next: float
    planting: float
    installed_reward: float

    # The wheel
    foresight: float
    foresight_alone: float
    denial: float
    denial_crowd: float
    ripening: float
    ripening_even: float
    ripening_alone: float
    crossing: float
    crossing_alone: float

    # A liking for each action
    like_lumber: float
    like_exchange: float
    like_materials: float
    like_orders: float
    like_helper: float
    like_produce: float
    like_improve: float
    second_order: float
    like_orders_early: float
    like_helper_early: float
    like_improve_early: float
    like_exchange_early: float

    # Guesses
    guess_need: float
    guess_larger: float
    guess_smaller: float
    guess_tree: float
    guess_material: float
    guess_craft: float
    guess_exact: float
    guess_taken: float
    guess_glue: float
    guess_tile: float
    guess_order: float
    guess_price: float
    guess_lack: float
    guess_late: float
    guess_cut: float
    guess_grown: float
    guess_busy: float

    # Effort
    tries: float
    hope: float
    thorough: float
    horizon: float
    busy: float
    close_call: float

    # Factors in a position's value
    value_dice: float
    value_tokens: float
    value_purse: float
    value_orders: float
    value_hand: float
    value_lanterns: float
    value_abilities: float
    value_productions: float
    value_workshop: float
    value_contracts: float
    value_completed: float
    value_claim: float
    value_next_tool: float
    value_ripe: float

    # Points in a position's value
    value_cash: float
    value_open_order: float
    value_tools: float
    value_reputation: float
    value_blueberry_income: float
    value_hazelnut_income: float
    value_action: float
    value_turn: float
    value_turn_early: float
    value_turn_alone: float
    value_playing: float


FORMER_WEIGHTS = (
    "ability_rate", "above_market", "ageing", "attic_reach_last", "attic_room", "attic_share", "backlog",
    "blueberry_income_early", "blueberry_reach", "chore", "clutter", "contract_next", "cut_effort", "denial_attic",
    "denial_early", "denial_full", "denial_lantern", "denial_later", "doubt", "extra_action", "fade", "fade_last",
    "first_cut", "follow", "foresight_alone_later", "foresight_later", "glue_with_dice", "growth_hazelnut",
    "growth_orders", "growth_pots", "hand_material", "hand_price", "hazelnut_income_early", "hazelnut_pace",
    "hazelnut_reach", "helper", "helper_early", "hope_another", "hope_building", "hope_busy", "hope_dice",
    "hope_improve", "hope_improve_early", "hope_materials", "hope_order", "hope_sale", "hope_second", "hope_space",
    "inflow_late", "installed", "lantern_second", "lantern_third_late", "later_die", "later_income", "later_lantern",
    "leaning", "like_produce_early", "margin", "mark", "marketing_early", "other_rate", "pip_late", "pot_effort",
    "pot_source", "poverty", "progress", "promise", "reputation_blur", "reserve", "ripening_free", "ripening_stuck",
    "rough_craft", "rough_cut", "rough_die", "rough_tree", "second_copy", "seed_effort", "six_effort", "source_effort",
    "splice_tile_pips", "surplus_spread_early", "tree_late", "vacancy",
)  # fmt: skip
