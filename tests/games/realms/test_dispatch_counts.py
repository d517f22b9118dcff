"""The counts in a dispatch match the states before and after its phase."""

from collections import Counter

import pytest

from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import TemplateSelector, to_plain_text
from conquest.engine.protocol import Transition
from conquest.games.realms.definitions.geography import format_territory_name
from conquest.games.realms.definitions.pieces import RealmPact, RealmTerms, get_force_realm
from conquest.games.realms.game import GAME
from conquest.games.realms.narration import templates
from conquest.games.realms.narration.narrator import NARRATOR
from conquest.games.realms.narration.stories import build_stories
from conquest.games.realms.narration.turn_data import parse_turn_data
from tests.games.realms.builders import A, B, apply_action, build_parley, build_state, filter_events, resolve_phase
from tests.games.realms.test_narration import NAMES, scene
from tests.games.realms.test_properties import play_random_phases

GENERALS = [(name,) for name in NAMES[:4]]


def get_stories(*steps):
    return build_stories(parse_turn_data([GAME.events_codec.dump(step.events) for step in steps], GENERALS))


def render_variants(*steps):
    voices = [TemplateSelector(f"war{index}", 1) for index in range(20)]
    stories = get_stories(*steps)
    return {
        text
        for story in stories
        for voice in voices
        for text in (story.render_headline(voice), to_plain_text(story.render_text(voice)))
    }


def count_by_realm(facts, key):
    return Counter(GENERALS.index(fact[key]) for fact in facts for _ in range(fact["n"]))


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_in_a_dispatch_equal_the_difference_of_the_positions(seed):
    for before, step in play_random_phases(seed, 4, False):
        after, stories = step.state, get_stories(step)
        dispatch = NARRATOR.build_dispatch(
            NarrationContext("war", NAMES[:4], {}, {}, None), [scene(Transition(before, []), 0), scene(step, 1)]
        )
        assert dispatch.figures["Forces"] == [len(after.list_forces(realm)) for realm in range(4)]
        assert dispatch.figures["Strongholds"] == [after.count_strongholds(realm) for realm in range(4)]

        raised = count_by_realm([story.facts for story in stories if story.topic is templates.RAISED], "who")
        asides = [facts for story in stories for variants, facts in story.asides if variants is templates.DESTROYED]
        destroyed = count_by_realm(asides, "rival")
        disbanded = Counter(get_force_realm(event.force) for event in filter_events(step, "disbanded"))
        for realm in before.list_active_realms():
            difference = len(after.list_forces(realm)) - len(before.list_forces(realm))
            assert raised[realm] - destroyed[realm] - disbanded[realm] == difference

        built_count = sum(story.facts["n"] for story in stories if story.topic is templates.BUILT)
        assert built_count == sum(after.lands[key].strongholds - land.strongholds for key, land in before.lands.items())

        text = " ".join(map(to_plain_text, dispatch.paragraphs))
        for territory, land in after.lands.items():
            if land.owner not in (None, before.lands[territory].owner):
                assert format_territory_name(territory).lower() in text.lower()


def test_two_strongholds_in_one_territory_are_told_as_two():
    state = build_state()
    state.update_realm(A, treasury=state.realms[A].treasury + state.realms[A].treasury)
    assert "Ada built two Strongholds in " + format_territory_name("L1") + "." in render_variants(
        resolve_phase(state, {A: ["build L1"] * 2})
    )


def test_an_alliance_that_ends_under_a_vassalage_does_not_part_the_realms():
    state = build_state(vassals=[(A, B)])
    state.pacts.append(RealmPact(terms=RealmTerms(kind="alliance", realms=(A, B), phases=1), first=1, last=1))
    texts = render_variants(resolve_phase(state))
    assert all("alliance of" in text and "no longer" not in text for text in texts)


@pytest.mark.parametrize(("kind", "false_word"), [("vassalage", "alliance"), ("alliance", "vassal")])
def test_ending_one_of_two_pacts_names_only_that_pact(kind, false_word):
    ending = apply_action(build_state(allies=[(A, B)], vassals=[(A, B)]), B, build_parley("end", kind, A, B))
    texts = " ".join(render_variants(ending, resolve_phase(ending.state))).lower()
    assert (kind in texts, false_word in texts, "part ways" in texts) == (True, False, False)
