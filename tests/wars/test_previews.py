"""Order previews for a turn that may close after midnight."""

from datetime import timedelta

import pytest

from conquest.core import clock
from conquest.news import repository
from conquest.news.weather.forecast import Forecast
from conquest.store import wars
from conquest.wars.weather_and_bonuses import build_preview_inputs


def test_a_preview_is_an_estimate_only_if_the_turn_can_close_after_midnight(stack, ada, ben):
    def create_preview(seconds_before_midnight):
        stack.advance_time(clock.get_day_start(clock.today()) + 2 * clock.DAY - seconds_before_midnight - clock.now())
        war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": None, "turn_minutes": 15})
        assert wars.load_war(war).clock.deadline == clock.now() + 15 * clock.MINUTE
        return ada.post(f"/api/wars/{war}/choices", {"orders": []}).assert_ok()["choices"]

    assert not create_preview(16 * clock.MINUTE)["weather_may_change"]
    assert create_preview(14 * clock.MINUTE)["weather_may_change"]


def test_a_preview_counts_every_date_on_which_a_rival_can_win_a_bonus(stack, ada, ben):
    war, now = wars.load_war(stack.start_war(ada, ben)), clock.now()

    def count_days(days_since_last_turn, deadline):
        applied_on = (clock.today() - timedelta(days=days_since_last_turn)).isoformat()
        return build_preview_inputs(
            war.with_progress(daily_events_applied_on=applied_on).with_clock(deadline=deadline), 0
        ).max_bonus_days

    assert [count_days(0, now), count_days(1, now), count_days(6, now)] == [1, 2, 7]
    assert count_days(1, clock.get_day_start(clock.today() + timedelta(days=2))) == 4
    assert count_days(0, None) == 2


@pytest.mark.parametrize(
    ("forecast", "is_labelled"), [(Forecast(), False), (Forecast(invented=True), True), (Forecast(down=True), True)]
)
def test_a_war_on_the_sample_board_does_not_call_real_stories_invented(stack, ada, ben, forecast, is_labelled):
    repository.get_forecast_repository().put(str(clock.today()), forecast)
    war_id = stack.start_war(ada, ben)
    assert (wars.load_war(war_id).uses_sample_board, stack.read_war_file(war_id)["invented_news"]) == (
        True,
        is_labelled,
    )
