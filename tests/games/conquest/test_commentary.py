import pytest

from conquest.engine.narration.text import LiteralText, TemplateSelector, to_plain_text
from conquest.games.conquest.events import Captured
from conquest.games.conquest.game import GAME
from conquest.games.conquest.narration.commentary import COMMENTATOR
from conquest.games.conquest.state import GameState

GENERALS = [(LiteralText(name, seat),) for seat, name in enumerate(("Ada", "Ben"))]
PROVINCE_NAMES = {name.lower(): name for name in ("Lima", "Quito", "Oslo", "Rome", "Cairo")}


def create_capture(target, seat=0, rival=None, capital_of=None):
    return Captured(seat, 0, "home", target, rival, 1, {}, {}, (), (), capital_of)


def render_highlights(*events):
    return [
        to_plain_text(text)
        for text in COMMENTATOR.build_highlights(
            [GAME.events_codec.dump(list(events))], GENERALS, PROVINCE_NAMES, TemplateSelector("", 1)
        )
    ]


def render_notices(turn, classic=False):
    state = GAME.state_codec.dump(GameState([], {}, turn=turn, classic=classic))
    return [to_plain_text(text) for text in COMMENTATOR.build_notices(state, TemplateSelector("", turn))]


def test_capitals_and_rivals_provinces_come_before_neutral_ones():
    first, second, third, rest = render_highlights(
        create_capture("lima"),
        create_capture("quito"),
        create_capture("oslo"),
        create_capture("rome", rival=1),
        create_capture("cairo", 0, 1, 1),
    )
    assert ("Lima" in first, "Ben" in first) == (True, False)
    assert all(word in second for word in ("Ada", "Rome", "Ben"))
    assert all(word in third for word in ("Ada", "Cairo", "Ben"))
    assert rest == "New flags also fly over Quito and Oslo."


def test_a_quiet_turn_has_no_highlights():
    assert render_highlights() == []


@pytest.mark.parametrize(
    ("turn", "facts"),
    [
        (8, "8 money and 3 energy, an order recruits up to 9, you have 7 orders a turn, and income is ×1.52."),
        (29, "15 money and 6 energy, an order recruits up to 20, you have 11 orders a turn, and income is ×2.63."),
    ],
)
def test_a_new_week_is_announced_with_its_prices(turn, facts):
    (notice,) = render_notices(turn)
    assert notice.endswith(f"From turn {turn} a soldier costs {facts}")


def test_no_other_turn_opens_a_week_and_a_classic_war_has_none():
    assert render_notices(1) == render_notices(7) == render_notices(9) == render_notices(8, classic=True) == []
