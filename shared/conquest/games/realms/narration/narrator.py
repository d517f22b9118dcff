"""Implements the Narrator protocol for Realms."""

from collections.abc import Sequence

from pydantic import JsonValue

from conquest.engine.narration.common import (
    build_general_labels,
    describe_resignations,
    group_into_paragraphs,
    group_steps_by_turn,
    parse_view,
)
from conquest.engine.narration.protocol import (
    Dispatch,
    LogArrow,
    NarrationContext,
    NarrationStep,
    Narrator,
    Review,
    RuledResult,
    StepLog,
)
from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.stories import find_first_place
from conquest.engine.narration.text import (
    TemplateSelector,
    Text,
    capitalize_text,
    format_sentence,
    format_text,
    join_text,
    join_with_and,
    to_plain_text,
)
from conquest.games.realms.definitions.discoveries import SITE_DESCRIPTIONS
from conquest.games.realms.definitions.geography import CROWN, NAMES, format_territory_name
from conquest.games.realms.definitions.prices import CROWN_POINTS
from conquest.games.realms.definitions.seasons import format_phase, get_season
from conquest.games.realms.events import ForceDestroyed, LandClaimed, RealmPactChanged
from conquest.games.realms.narration import templates
from conquest.games.realms.narration.ledger import build_ledger
from conquest.games.realms.narration.map_figure import build_map_figure
from conquest.games.realms.narration.order_results import list_order_results
from conquest.games.realms.narration.scenes import build_scenes
from conquest.games.realms.narration.stories import build_stories
from conquest.games.realms.narration.turn_data import TurnData, build_realm_names, parse_turn_data
from conquest.games.realms.state import Victory
from conquest.games.realms.view import RealmsView

MAX_TURNING_POINTS = 3
LEDGER_NOTE = "Every order, and what came of it at each step. It makes no difference who gave theirs first."
LUCK_NOTE = "No battle in Realms is rolled. The dice only deal the sectors and choose between duplicate orders."
TOTALS = "The count after {phases:phase}: {taken:territory} conquered, {dead:Force} destroyed, {pacts:pact} sealed."
ENDING_REASONS: dict[Victory | None, str] = {
    "land": "One Realm holds two thirds of the land.",
    "last_sovereign": "Every other Realm has fallen or is a Vassal.",
    "score": "The last year was played, so the highest score wins.",
}


class RealmsNarrator:
    holdings = "Territories"

    def format_turn_name(self, turn: int) -> str:
        return format_phase(turn)

    def build_headline(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
        return _build_headline(narration, _read_turn_data(narration, steps[1:]))

    def build_dispatch(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> Dispatch:
        turn_data, after = _read_turn_data(narration, steps[1:]), _read_view(steps[-1])
        stories, selector = build_stories(turn_data), TemplateSelector(narration.war_id, turn_data.phase)
        story_texts = [story.render_text(selector) for story in stories]
        paragraphs = [
            join_text([selector.render_sentence(templates.WEATHER[get_season(turn_data.phase)]), story_texts[0]])
        ]
        paragraphs += group_into_paragraphs(story_texts[1:])
        if after.victory:
            paragraphs.append(_describe_result(narration, steps[-1], after))
        elif not steps[-1].is_last_dispatch:
            paragraphs.append(_describe_leaders(turn_data, steps[-1], after, selector))
        realms = [seat // after.seats_a_realm for seat in range(len(narration.general_names))]
        return Dispatch(
            headline=_build_headline(narration, turn_data),
            dateline=NAMES[find_first_place(stories) or CROWN],
            paragraphs=paragraphs,
            news=[],
            picture=build_map_figure(_read_view(steps[0]), after, turn_data.events),
            figures={
                "Forces": [sum(force.realm == realm for force in after.forces.values()) for realm in realms],
                "Strongholds": [after.realms[realm].strongholds for realm in realms],
            },
            ledger_note=(LEDGER_NOTE,),
            ledger=build_ledger(turn_data),
        )

    def describe_step(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> StepLog:
        if steps[-1].kind == "setup" or not steps[-1].closes_turn:
            return StepLog()
        turn_data = _read_turn_data(narration, steps[1:])
        before = _read_view(steps[0])
        arrows = build_map_figure(before, _read_view(steps[-1]), turn_data.events).arrows
        return StepLog(
            build_ledger(turn_data),
            [LogArrow(arrow.source, arrow.target, arrow.realm, arrow.kind) for arrow in arrows],
            build_scenes(turn_data, before),
            list_order_results(turn_data),
        )

    def build_figure(self, step: NarrationStep) -> object:
        view = _read_view(step)
        return build_map_figure(view, view, [])

    def describe_ending(self, view: JsonValue, ending: str) -> RuledResult:
        return RuledResult(ENDING_REASONS.get(parse_view(RealmsView, view).victory))

    def build_review(self, narration: NarrationContext, all_steps: Sequence[NarrationStep], ending: str) -> Review:
        turns = [_read_turn_data(narration, steps[1:]) for steps in group_steps_by_turn(all_steps).values()]
        last, view = all_steps[-1], _read_view(all_steps[-1])
        called_off = ending == "called_off"
        headline = (
            "The game is called off"
            if called_off
            else f"The Realms bow to {to_plain_text(_list_winner_names(narration, last, view))}"
        )
        result = (
            ("The game was called off, and nobody won.",) if called_off else _describe_result(narration, last, view)
        )
        resigned = describe_resignations(narration, all_steps, lambda phase: f"in {format_phase(phase)}")
        return build_review(
            headline=headline,
            paragraphs=[result, resigned, _describe_totals(turns), *_describe_discoveries(view)],
            summaries=[TurnSummary.from_lead(narration.war_id, turn.phase, build_stories(turn)[0]) for turn in turns],
            max_turning_points=MAX_TURNING_POINTS,
            picture=build_map_figure(view, view, []),
            standings=last.standings,
            explain_score=lambda row: (
                _explain_score(view, row.seat // view.seats_a_realm) if row.alive else "Out of the game."
            ),
            luck_note=LUCK_NOTE,
        )


def _read_turn_data(narration: NarrationContext, steps: Sequence[NarrationStep]) -> TurnData:
    return parse_turn_data((step.events for step in steps), build_general_labels(narration))


def _read_view(step: NarrationStep) -> RealmsView:
    return parse_view(RealmsView, step.view())


def _build_headline(narration: NarrationContext, turn_data: TurnData) -> str:
    return build_stories(turn_data)[0].render_headline(TemplateSelector(narration.war_id, turn_data.phase))


def _describe_leaders(turn_data: TurnData, step: NarrationStep, view: RealmsView, selector: TemplateSelector) -> Text:
    best = max(row.points for row in step.standings)
    leaders = sorted({row.seat // view.seats_a_realm for row in step.standings if row.points == best})
    who = join_with_and(turn_data.realm_names[realm] for realm in leaders)
    remaining = format_text("{n:phase} {n:remains|remain}.", n=view.last_phase - turn_data.phase)
    return join_text(
        [
            selector.render_sentence(templates.LEVEL if leaders[1:] else templates.LEADS, who=who, n=best),
            capitalize_text(remaining),
        ]
    )


def _list_winner_names(narration: NarrationContext, step: NarrationStep, view: RealmsView) -> Text:
    names = build_realm_names(build_general_labels(narration), view.seats_a_realm)
    return join_with_and(
        names[realm] for realm in sorted({row.seat // view.seats_a_realm for row in step.standings if row.rank == 1})
    )


def _describe_result(narration: NarrationContext, step: NarrationStep, view: RealmsView) -> Text:
    return format_sentence(templates.ENDINGS[view.victory], who=_list_winner_names(narration, step, view))


def _describe_totals(turns: list[TurnData]) -> Text:
    events = [event for turn_data in turns for event in turn_data.events]
    return format_text(
        TOTALS,
        phases=len(turns),
        taken=sum(isinstance(event, LandClaimed) and event.loser not in (None, event.realm) for event in events),
        dead=sum(isinstance(event, ForceDestroyed) for event in events),
        pacts=sum(isinstance(event, RealmPactChanged) and event.change == "sealed" for event in events),
    )


def _describe_discoveries(view: RealmsView) -> list[Text]:
    """Lists what the sealed seed dealt. `view` is of a finished war."""
    if view.discovery is None or not view.discovery.sites:
        return []
    scrolls = ", ".join(f"{spell.title()} was {effect.title()}" for spell, effect in view.discovery.effects.items())
    sites = "; ".join(
        f"{format_territory_name(territory)}, {SITE_DESCRIPTIONS[kind]}"
        for territory, kind in view.discovery.sites.items()
        if kind != "nothing"
    )
    return [(f"The scrolls, as dealt: {scrolls}.",), (f"The hidden sites: {sites}.",)]


def _explain_score(view: RealmsView, realm_index: int) -> str:
    realm, holds_crown = view.realms[realm_index], view.lands[CROWN].owner == realm_index
    land = sum(land.owner == realm_index for land in view.lands.values()) - holds_crown
    parts: list[Text | str] = [
        format_text("{n:#territory}", n=land),
        f"{CROWN_POINTS} for the Crown" if holds_crown else "",
        f"{realm.tribute} from Vassals" if realm.tribute else "",
    ]
    forces = sum(force.realm == realm_index for force in view.forces.values())
    ties: list[Text | str] = [
        format_text("{n:#Stronghold}", n=realm.strongholds),
        format_text("{n:#Force}", n=forces),
        "" if realm.coins is None else format_text("{n:#Coin}", n=realm.coins),
    ]
    return f"{to_plain_text(join_text(parts, ' + '))}. For ties: {to_plain_text(join_text(ties, ', '))}."


NARRATOR: Narrator = RealmsNarrator()
