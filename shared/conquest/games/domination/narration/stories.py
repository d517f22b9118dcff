"""Builds a round's stories and their weights."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from conquest.engine.combat_odds import compute_win_probability_by_losses
from conquest.engine.narration.common import filter_by_type
from conquest.engine.narration.protocol import NarrationStep
from conquest.engine.narration.stories import Story, TemplateValues, Topic
from conquest.engine.narration.text import Text, join_with_and
from conquest.games.domination.definitions.geography import NAMES, REGION_BY_STATE
from conquest.games.domination.events import ForcesDeployed, GeneralResigned, RivalDestroyed, SetTraded, StateAttacked
from conquest.games.domination.narration import templates
from conquest.games.domination.narration.turn_data import TurnData, read_step_events, read_turns

MIN_SWEEP_STATES = 4
UPSET_PROBABILITY = 0.2
MIN_NOTABLE_LOSS = 4


@dataclass(frozen=True)
class RoundStory(Story):
    seat: int | None = None
    """The seat whose turn the story belongs to. Stories of one turn share a passage."""


def build_stories(steps: Sequence[NarrationStep], generals: Sequence[Text]) -> list[RoundStory]:
    """Returns at least one story, in chronological order."""
    events = read_step_events(steps[1:])
    stories = [_build_deployment_story(event, generals) for event in filter_by_type(ForcesDeployed, events)]
    turns = read_turns(steps)
    for index, turn in enumerate(turns):
        broken_regions = {battle.region_broken for later in turns[index + 1 :] for battle in later.battles}
        stories += _build_turn_stories(turn, generals, broken_regions)
    for event in filter_by_type(GeneralResigned, events):
        stories.append(
            RoundStory.from_topic(templates.RESIGNED, {"who": generals[event.seat], "n": len(event.states)}, bonus=40)
        )
    if steps[-1].ends_war:
        stories.append(_build_result_story(steps[-1], generals))
    return stories


def _build_turn_stories(
    turn: TurnData, generals: Sequence[Text], broken_regions: Container[str | None]
) -> list[RoundStory]:
    """`broken_regions` were broken later in the round, so winning one of them has a lower weight."""
    seat = turn.called.seat
    return [
        replace(RoundStory.from_topic(topic, {"who": generals[seat], **facts}, bonus=weight), seat=seat)
        for weight, topic, facts in (
            *_find_trade_stories(turn),
            _summarize_attacks(turn, generals),
            *_find_major_stories(turn, generals, broken_regions),
        )
    ]


StorySpec = tuple[float, Topic, TemplateValues]


def _find_trade_stories(turn: TurnData) -> Iterator[StorySpec]:
    if trades := filter_by_type(SetTraded, turn.events):
        yield 2, templates.TRADED, {"n": sum(event.value + sum(event.seals.values()) for event in trades)}


def _summarize_attacks(turn: TurnData, generals: Sequence[Text]) -> StorySpec:
    battles, conquests = turn.battles, turn.conquests
    if not battles:
        return 0, templates.IDLE, {}
    lost, killed = sum(event.lost for event in battles), sum(event.killed for event in battles)
    if not conquests:
        return 1, templates.REPULSED, {"state": NAMES[battles[-1].target], "lost": lost}
    names = [NAMES[event.target] for event in conquests]
    facts: TemplateValues = {"state": names[-1], "n": len(names), "lost": lost, "killed": killed}
    losers = dict.fromkeys(event.rival for event in conquests)
    facts["rivals"] = join_with_and("the neutrals" if rival is None else generals[rival] for rival in losers)
    if len(names) < MIN_SWEEP_STATES:
        return 3 + len(names), templates.GAINS, facts | {"states": join_with_and(names)}
    return 2 * len(names), templates.SWEEP, facts | {"source": NAMES[conquests[0].source], "first": names[0]}


def _find_major_stories(
    turn: TurnData, generals: Sequence[Text], broken_regions: Container[str | None]
) -> Iterator[StorySpec]:
    cards_taken = {event.rival: event.count for event in filter_by_type(RivalDestroyed, turn.events)}
    last_conquests = {event.rival: event for event in turn.conquests}
    for battle in turn.battles:
        region = REGION_BY_STATE[battle.target]
        facts: TemplateValues = {
            "state": NAMES[battle.target],
            "region": templates.format_region_name(region.name),
            "bonus": region.bonus,
            "rival": "" if battle.rival is None else generals[battle.rival],
        }
        yield from _find_upset_stories(battle, turn, facts)
        if battle.region_broken:
            yield 11 + region.bonus, templates.REGION_BROKEN, facts
        if battle.region_won:
            yield (5 if region.name in broken_regions else 14) + region.bonus, templates.REGION_WON, facts
        if battle.rival is not None and battle.rival in cards_taken and battle is last_conquests[battle.rival]:
            yield 50, templates.DESTROYED, facts | {"cards": cards_taken[battle.rival]}


def _find_upset_stories(battle: StateAttacked, turn: TurnData, facts: TemplateValues) -> Iterator[StorySpec]:
    if battle.garrison:
        is_candidate = battle.send < battle.defenders
    else:
        was_taken_later = any(conquest.target == battle.target for conquest in turn.conquests)
        is_candidate = battle.lost >= MIN_NOTABLE_LOSS and not was_taken_later
    if not is_candidate:
        return
    chance = sum(compute_win_probability_by_losses(battle.send, battle.defenders, 0)[: battle.risk])
    numbers = {"chance": round(100 * chance), "send": battle.send, "defenders": battle.defenders, "lost": battle.lost}
    if battle.garrison and chance < UPSET_PROBABILITY:
        yield 15, templates.UPSET, facts | numbers
    elif not battle.garrison and chance > 1 - UPSET_PROBABILITY:
        yield 9 + min(battle.lost, 10), templates.STAND, facts | numbers


def _build_deployment_story(deployed: ForcesDeployed, generals: Sequence[Text]) -> RoundStory:
    state, count = max(deployed.battalions.items(), key=lambda item: item[1])
    return RoundStory.from_topic(
        templates.MASSED, {"who": generals[deployed.seat], "state": NAMES[state], "n": count}, bonus=count / 10
    )


def _build_result_story(last: NarrationStep, generals: Sequence[Text]) -> RoundStory:
    winners = [generals[row.seat] for row in last.standings if row.rank == 1]
    facts: TemplateValues = {"who": join_with_and(winners), "n": len(winners), "states": last.standings[0].points}
    topic = templates.VICTORY if sum(row.alive for row in last.standings) == 1 else templates.ON_POINTS
    return RoundStory.from_topic(topic, facts, bonus=100)
