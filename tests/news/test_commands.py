"""The `conquest news` commands."""

import json
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from conquest.core import clock
from conquest.engine.news_inputs import Weather
from conquest.games.conquest.scenarios.position_format import POSITION_FORMAT
from conquest.news import queries
from conquest.news.aggregation import StoryAggregator
from conquest.news.sources import files, sample
from conquest.news.weather.history import build_forecasts, build_weeks
from conquest_infra.cli import app
from conquest_infra.commands import news
from conquest_infra.local.news import configure_news_source
from tests.support.reference import REFERENCE, requires_reference


def run_news_command(*arguments, stdin=None):
    return CliRunner().invoke(app, ["news", *map(str, arguments)], input=stdin, catch_exceptions=False)


def get_json_output(*arguments):
    result = run_news_command(*arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def stories_path(tmp_path_factory):
    """A story file with the sample week repeated twice, starting on Saturday 2026-12-26."""
    shift = datetime(2026, 12, 26, tzinfo=UTC) - sample.FIRST_SATURDAY
    stories = [
        story.model_copy(update={"published": story.published + shift + timedelta(weeks=week)})
        for week in (0, 1)
        for story in sample.load_stories()
    ]
    path = tmp_path_factory.mktemp("news") / "stories.jsonl"
    path.write_text("".join(story.model_dump_json() + "\n" for story in stories), encoding="utf-8")
    return path


def test_read_prints_a_line_for_each_input_line_including_duplicates_and_errors():
    quake = '{"title": "Strong earthquake kills two in Lima"}\n'
    result = run_news_command("read", "-", stdin=f'{quake}{{oops\n\n{quake}{{"title": ""}}')
    expected = {"title": "Strong earthquake kills two in Lima", "kind": "quake", "cities": ["Lima, PE"]}
    first, error, copy, empty = map(json.loads, result.stdout.splitlines())
    assert (first, copy, empty) == (expected, expected, {"title": "", "kind": "none", "cities": []})
    assert error["error"].startswith("line 2: Invalid JSON")
    assert result.exit_code == 1


def test_progress_goes_to_standard_error(stories_path, monkeypatch):
    monkeypatch.setattr(news, "CHUNK_SIZE", 100)
    monkeypatch.setattr(news, "PROGRESS_SECONDS", 0)
    result = run_news_command("read", stories_path)
    assert "200 stories read" in result.stderr
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()] == 2 * [
        s.title for s in sample.load_stories()
    ]


def test_a_board_is_the_same_from_a_file_given_twice_and_can_be_drawn(stories_path, tmp_path):
    board = get_json_output("board", stories_path, "--date", "2027-01-02", "--svg", tmp_path / "board.svg")
    assert board == get_json_output("board", stories_path, stories_path, "--date", "2027-01-02")
    assert list(board["provinces"]["tokyo-jp"]) == ["name", "lat", "lon", "money", "energy", "stories"]
    assert board["sea_lanes"]
    assert all(lane in board["borders"] for lane in board["sea_lanes"])
    assert (tmp_path / "board.svg").read_text(encoding="utf-8").count("data-province") == 60


def test_the_weather_can_be_resolved_on_its_week_s_board(stories_path):
    board = get_json_output("board", stories_path, "--date", "2027-01-02")
    provinces = {id_: {"units": {"soldier": 2}} for id_ in board["provinces"]}
    provinces["tokyo-jp"]["owner"], provinces["lima-pe"]["owner"] = 0, 1
    weather = get_json_output("weather", stories_path, "--date", "2027-01-02")
    scenario = {
        "generals": [{"capital": "tokyo-jp"}, {"capital": "lima-pe"}],
        "provinces": provinces,
        "borders": board["borders"],
        "weather": weather,
    }
    result = json.loads(POSITION_FORMAT.resolve_to_json(scenario))
    assert all(effect["headline"] for effect in weather["cards"] + weather["local"])
    assert result["provinces"]["paris-fr"]["units"] == {"soldier": 1}


def test_the_commands_show_what_the_stack_does(stories_path, aws, fake_clock):
    fake_clock.set("2027-01-02T12:00:00Z")
    configure_news_source(str(stories_path))
    for days_back in range(6, -1, -1):
        queries.get_forecast(clock.today() - timedelta(days=days_back))
    cities = queries.get_week(clock.now()).cities
    stored = queries.get_forecast(clock.today()).get_board_weather(cities)
    printed = get_json_output("weather", stories_path, "--date", "2027-01-02")
    assert Weather.model_validate(printed | {"first_turn_today": False}) == stored
    board = get_json_output("board", stories_path, "--date", "2027-01-02")
    assert board["provinces"] == {id_: city.model_dump(exclude={"country"}) for id_, city in cities.items()}


def test_a_day_with_no_news_is_calm_and_says_so(stories_path):
    result = run_news_command("weather", stories_path, "--date", "2030-01-01")
    assert json.loads(result.stdout)["cards"] == []
    assert "calm" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ("board FILE --date 2027-01-04", "is a Monday; its board was carved on Saturday 2027-01-02"),
        ("board FILE --date 02/01/2027", "YYYY-MM-DD"),
        ("board FILE --date 2027-01-02 --svg nowhere/board.svg", "nowhere/board.svg: No such file"),
        ("weather FILE --date 2027-01-02 --time-zone Mars", "not an IANA time zone"),
        ("weather FILE nowhere.jsonl --date 2027-01-02", "nowhere.jsonl: No such file"),
        ("read .", ".: Is a directory"),
    ],
)
def test_an_invalid_argument_is_named(stories_path, arguments, expected_error):
    result = run_news_command(*(stories_path if word == "FILE" else word for word in arguments.split()))
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert expected_error in result.stderr


@requires_reference
@pytest.mark.parametrize("name", ["2026-03-07_2026-03-21", "2026-08-08_2026-08-22"])
def test_over_real_weeks_the_cards_vary_and_no_city_is_punished_daily(name):
    aggregator = StoryAggregator(UTC)
    aggregator.add_stories(files.read_file_entries(REFERENCE / "news" / "weeks" / f"{name}.jsonl"))
    first = date.fromisoformat(name[:10])
    last_day = first + timedelta(days=14)
    forecasts = build_forecasts(aggregator.counts_by_day, build_weeks(aggregator.counts_by_day, last_day), last_day)
    days = [forecast.weather for forecast in forecasts.values()]
    hands = [{card.name for card in weather.cards} for weather in days]
    assert all(len({card.effect for card in weather.cards}) == 3 for weather in days)
    assert all(today != tomorrow for today, tomorrow in pairwise(hands))
    assert len({(card.headline, card.url) for weather in days for card in weather.cards}) == 42
    assert len(set.union(*hands)) >= 9
    harmed = [[event.province for event in weather.local if not event.is_gain] for weather in days]
    for start in range(8):
        week = [city for day in harmed[start : start + 7] for city in day]
        assert max(map(week.count, week)) <= 4
