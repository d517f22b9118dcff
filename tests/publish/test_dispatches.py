"""Publishing dispatch pages, the review and the record."""

import json
import re
from dataclasses import replace

from conquest.core.isolation import Isolator
from conquest.engine import dice_combat
from conquest.games.conquest.definitions.economy_constants import TARIFFS
from conquest.games.conquest.game import GAME
from conquest.publish import dispatch_pages, dispatches
from conquest.store import steps, wars
from tests.support.played_war_factory import play_bot_turns


def start_blitz(stack, *players, turns):
    return stack.start_war(*players, pace={"kind": "blitz", "turns": turns})


def read_dispatch_pages(stack, war):
    return {
        path: text.partition("</html>")[0]
        for path, text in stack.read_all_files().items()
        if path.startswith(f"/wars/{war}/dispatches/")
    }


def publish_dispatches(war, numbers):
    dispatches.publish_dispatches(war, numbers, Isolator(war.id))
    dispatches.publish_index(war, Isolator(war.id))


def rename_first_seat(war, name):
    return war.replace_seat(0, war.seats[0].copy_with(name=name)).increment_render_revision()


def test_a_turn_gets_a_page_with_a_preview_and_a_place_in_the_index(stack, ada, ben):
    war = start_blitz(stack, ada, ben, turns=7)
    play_bot_turns(stack, war, [ada, ben])
    latest = stack.read_war_file(war)["dispatch"]
    page = stack.read_file(latest["path"])
    assert f"<h1>{latest['headline']}</h1>" in page
    assert f'<meta property="og:title" content="Turn 1: {latest["headline"]}">' in page
    assert f'<meta property="og:url" content="https://conquest.example{latest["path"]}">' in page
    assert len(re.findall('<li class="phase', page)) == 11
    assert f'<a href="{latest["path"]}">{latest["headline"]}</a>' in stack.read_file(f"/wars/{war}/dispatches/")
    assert f"/wars/{war}/record.json" not in stack.read_all_files()


def test_a_finished_war_opens_with_its_review_and_has_a_record_without_names(stack, ada, ben, cy):
    war = start_blitz(stack, ada, ben, cy, turns=2)
    play_bot_turns(stack, war, [ada, ben, cy])
    cy.post_action(war, "resign").assert_ok()
    play_bot_turns(stack, war, [ada, ben])
    assert "resigned before the turn rolled" in stack.read_file(f"/wars/{war}/dispatches/2/")
    assert "Resigned on turn 2" in stack.read_file(f"/wars/{war}/dispatches/")
    record = stack.read_file(f"/wars/{war}/record.json")
    assert [turn["scenario"]["turn"] for turn in json.loads(record)["turns"]] == [1, 2]
    assert [word for word in ('"Ada"', ada.id, "headline") if word in record] == []


def test_a_new_name_reaches_every_page_as_text_and_the_old_never_comes_back(stack, ada, ben):
    war_id = start_blitz(stack, ada, ben, turns=2)
    play_bot_turns(stack, war_id, [ada, ben], turns=2)
    war = wars.load_war(war_id)
    publish_dispatches(rename_first_seat(war, '<i>"Grace"'), range(3))
    for stale_numbers in (range(3), range(2, 3)):
        publish_dispatches(war, stale_numbers)
    pages = read_dispatch_pages(stack, war_id).values()
    assert len(pages) == 3
    assert all("&lt;i&gt;&#34;Grace" in page and not re.search(r"<i>|\bAda\b", page) for page in pages)


def test_past_turns_read_as_before_a_change_of_rules_and_the_war_goes_on(stack, ada, ben, monkeypatch):
    war_id = start_blitz(stack, ada, ben, turns=7)
    play_bot_turns(stack, war_id, [ada, ben], turns=3)
    before = read_dispatch_pages(stack, war_id)
    assert "The defender loses " in "".join(before.values())

    monkeypatch.setattr(dice_combat, "count_losses", lambda attack, defense, edge: (1, 0))
    monkeypatch.setitem(TARIFFS, 1, replace(TARIFFS[1], points_a_province=3))
    monkeypatch.setattr(GAME, "rules_version", 2)
    dispatch_pages.build_headline.cache_clear()
    war = wars.load_war(war_id)
    publish_dispatches(war.with_publication(render_revision=war.publication.render_revision + 1), range(4))
    assert read_dispatch_pages(stack, war_id) == before

    play_bot_turns(stack, war_id, [ada, ben])
    assert [stack.read_step_file(war_id, number)["rules_version"] for number in (3, 4)] == [1, 2]


def test_a_late_turn_reads_no_more_steps_than_an_early_one(stack, ada, ben, monkeypatch):
    war_id = start_blitz(stack, ada, ben, turns=30)
    for _ in range(7):
        stack.play_turn(war_id, ada, ben)
    read_numbers, step = set(), steps.load_step
    monkeypatch.setattr(steps, "load_step", lambda war, number: read_numbers.add(number) or step(war, number))
    publish_dispatches(rename_first_seat(wars.load_war(war_id), "Grace"), range(7, 8))
    assert read_numbers == set(range(7 - dispatch_pages.RECENT_HEADLINE_COUNT, 8))
