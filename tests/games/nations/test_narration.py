"""Dispatches, reviews and commentary."""

from functools import cache
from typing import get_args

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import LiteralText, TemplateSelector, format_sentence, to_plain_text
from conquest.engine.protocol import SetupInput, Transition
from conquest.engine.self_play import play_game
from conquest.games.nations.bots.advisor import ADVISOR
from conquest.games.nations.definitions.map_data import load_map_data
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.events import Event, Kind
from conquest.games.nations.game import GAME
from conquest.games.nations.narration.battles import explain_attack
from conquest.games.nations.narration.commentary import COMMENTATOR
from conquest.games.nations.narration.event_text import EventFormatter, group_events
from conquest.games.nations.narration.map_figure import Area, build_map_figure
from conquest.games.nations.narration.narrator import NARRATOR
from conquest.games.nations.narration.templates import STORIES
from conquest.games.nations.rules import scoring
from tests.games.nations.builders import build_position, build_world_position
from tests.support.narration_steps import build_narration_step, build_narration_steps

NARRATION_CONTEXT = NarrationContext("war", ["{Ada}", "Bo"], {}, {}, None)
FORMATTER = EventFormatter(load_map_data("middle-sea"), [("Ada",), ("Bo",), ("Cy",)])


@cache
def play_whole_game():
    state = GAME.create_initial_state(NationsOptions(), SetupInput(2, SeededDice(b"")))
    played = play_game(
        GAME, state, lambda state, seat, day, seed: ADVISOR.choose_orders(state, seat, "hard", day, seed, None), b""
    )
    return build_narration_steps(GAME, state, [item.step for item in played])


def get_round_steps(number):
    steps = play_whole_game()
    indexes = [index for index, item in enumerate(steps) if item.turn == number]
    return steps[indexes[0] - 1 : indexes[-1] + 1]


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_event_renders_with_every_template(kind):
    run = [Event(kind, 0, 1, 0, 2, "vassal")]
    values = FORMATTER.get_template_values(run) | {"Nation": "Franks", "Other": "Greeks"}
    templates = [*STORIES[kind].headlines, *STORIES[kind].sentences] if kind in STORIES else []
    assert to_plain_text(FORMATTER.format_events(run)).endswith(".")
    assert all(to_plain_text(format_sentence(template, **values))[0].isupper() for template in templates)


def test_one_turns_conquests_from_one_rival_are_one_sentence():
    events = [Event("took", 0, 1, 0), Event("took", 0, 2, 1), Event("took", 0, 1, 2)]
    assert [to_plain_text(FORMATTER.format_events(run)) for run in group_events(events)] == [
        "The Portuguese take Lisbon and Stuttgart from the Franks.",
        "The Portuguese take Paris from the Germans.",
    ]


@pytest.mark.parametrize(
    ("version", "order_type", "target", "expected"),
    [
        (3, "take", "a", "The romans paid 1 take point."),
        (3, "take", "sand", "The romans paid 3 take points."),
        (3, "take", "b", "The romans paid 20 take points."),
        (3, "wear_down", "b", "The romans paid 10 take points."),
        (3, "take", "gaul", "The romans paid 5 take points."),
        (2, "take", "sand", "The usual prices on Earth: held land, 2 at home and 3 abroad"),
    ],
)
def test_a_battle_explanation_shows_the_price_paid(version, order_type, target, expected):
    links = "a - rome - r - b, sand - r - gaul"
    game = build_position(links, Africa="sand", version=version, romans="rome r", gauls="gaul a b sand")
    game.set_forts(b=2).begin_turn("romans", pool=20).apply_order(order_type, target)
    event = GAME.events_codec.load(GAME.events_codec.dump(game.state.log))[1]
    assert to_plain_text(explain_attack(EventFormatter(game.state.map_data), event).notes[0]).startswith(expected)


def test_every_round_has_a_dispatch_that_names_each_player_verbatim():
    for number in range(1, play_whole_game()[-1].turn + 1):
        dispatch = NARRATOR.build_dispatch(NARRATION_CONTEXT, get_round_steps(number))
        assert dispatch.headline == NARRATOR.build_headline(NARRATION_CONTEXT, get_round_steps(number))
        assert LiteralText("{Ada}", 0) in [piece for paragraph in dispatch.paragraphs for piece in paragraph]
        assert dispatch.ledger[-1].lines


def test_the_review_names_the_winner_and_copes_with_a_game_that_never_began():
    review, rows = (
        NARRATOR.build_review(NARRATION_CONTEXT, play_whole_game(), "last_turn"),
        play_whole_game()[-1].view()["board"]["nations"],
    )
    assert any(row["name"] in review.headline for row in rows if row["rank"] == 1)
    assert sorted(review.headlines) == list(range(1, play_whole_game()[-1].turn + 1))
    unbegun = NARRATOR.build_review(NARRATION_CONTEXT, play_whole_game()[:1], "called_off")
    assert unbegun.arithmetic == ["Without a nation, and so placed after them all"] * 2


def test_the_printed_map_gives_each_half_of_a_split_territory_to_its_holder():
    game = build_world_position("romans").begin_turn("romans")
    game.apply_order("split", "Rome", cells=game.get_ids("Bologna")).give_lands("greeks", "Bologna")
    figure = build_map_figure(GAME.get_view(game.state, None))
    areas = {nation_area.row.name: nation_area.area for nation_area in figure.nation_areas}
    assert areas["Greeks"] == Area(game.get_ids("Athens"), [game.get_ids("Bologna")])
    assert areas["Romans"] == Area([], [sorted(game.get_ids("Rome Ancona Piombino"))])


def test_the_ending_says_how_a_tie_was_broken():
    game = build_world_position("romans", romans="Stuttgart", greeks="Belgrade")
    scoring.end_game(game.state, "agreed")
    review = NARRATOR.build_review(
        NARRATION_CONTEXT, [build_narration_step(GAME, Transition(game.state, []), 1)], "agreed"
    )
    assert to_plain_text(review.paragraphs[0]).endswith(
        "Romans stand highest, level with the Greeks but holding more capitals."
    )


def test_marco_remarks_on_a_few_events_a_round():
    rounds = [
        [item.events for item in get_round_steps(number)[1:]] for number in range(1, play_whole_game()[-1].turn + 1)
    ]
    counts = {
        len(COMMENTATOR.build_highlights(events, [("Ada",), ("Bo",)], {}, TemplateSelector("war", 1)))
        for events in rounds
    }
    assert 1 <= max(counts) <= 3
