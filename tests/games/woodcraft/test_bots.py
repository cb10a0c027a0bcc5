import numpy as np
import pytest

from sims.games.woodcraft.codes import Action
from tests.support.playing import play


@pytest.mark.rule("W106")
def test_trading_sixes_for_marketing_scores_far_less_than_playing_well():
    default, trader = (
        play("woodcraft", games=200, players=1, bots=[bot])
        for bot in ("default", "default:like_exchange=99,marketing=99")
    )
    assert np.argmax(trader["actions"][:, 0].sum(axis=0)) == Action.EXCHANGE
    assert trader["score"][:, 0].mean() + 25 < default["score"][:, 0].mean()
    assert default["score"][:, 0].mean() >= 110
