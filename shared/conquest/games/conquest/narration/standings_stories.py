"""Stories of victories, eliminations, sweeps and the standings."""

from collections.abc import Iterator, Sequence

from conquest.engine.narration.stories import Variants
from conquest.engine.narration.text import TemplateValue
from conquest.games.conquest.events import Captured, Eliminated, Flipped, Resigned, Won
from conquest.games.conquest.narration.story import TurnStory
from conquest.games.conquest.narration.team_stories import create_team_standings_story
from conquest.games.conquest.narration.templates import standings as templates
from conquest.games.conquest.narration.turn_data import TurnData

MIN_SWEEP_PROVINCES = 3
MAX_CLOSE_GAP = 2
MIN_MEANINGFUL_LEAD_TURN = 3
"""Before this turn, the leader is only the general who has spent least."""


def find_outcome_stories(turn_data: TurnData, battles: Sequence[TurnStory]) -> Iterator[TurnStory]:
    for stored_step in turn_data.resignations:
        for resigned in stored_step.filter_events(Resigned):
            values: dict[str, TemplateValue] = {
                "who": turn_data.format_general(resigned.seat),
                "count": len(resigned.provinces),
            }
            yield TurnStory(
                80,
                templates.RESIGNED_HEADLINES,
                [templates.RESIGNED],
                values,
                resigned.provinces[0],
                section="outcome",
            )
    for fallen in turn_data.filter_events(Eliminated):
        yield _create_elimination_story(turn_data, fallen.seat, battles)
    for seat in turn_data.after.get_living_seats():
        if story := _find_sweep_story(turn_data, seat, battles):
            yield story


def create_standings_story(turn_data: TurnData) -> TurnStory:
    """Describes the standings after the turn."""
    if turn_data.current.teams:
        return create_team_standings_story(turn_data, may_announce_leader=turn_data.turn >= MIN_MEANINGFUL_LEAD_TURN)
    standings = turn_data.current.standings
    top, second = standings[0], standings[1]
    tied = [row.seat for row in standings if row.points == top.points and row.alive]
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(top.seat),
        "second": turn_data.format_general(second.seat),
        "level": turn_data.format_generals(tied),
        "former": turn_data.format_generals(turn_data.previous.leaders),
        "points": top.points,
        "gap": top.points - second.points,
        "holdings": top.holdings,
        "turns": turn_data.turn,
    }
    if turn_data.filter_events(Won):
        return TurnStory(100, templates.CONQUEST_HEADLINES, [templates.CONQUEST], values, section="outcome")
    if turn_data.current.step.ends_war:
        return _create_final_story(turn_data, values, is_tied_on_points=len(tied) > 1)
    if len(tied) > 1:
        return TurnStory(-1, (), [templates.LEVEL], values, section="standings")
    if top.seat not in turn_data.previous.leaders and turn_data.turn >= MIN_MEANINGFUL_LEAD_TURN:
        weight = 30 + 3 * min(top.points - second.points, 7)
        return TurnStory(weight, templates.NEW_LEADER_HEADLINES, [templates.NEW_LEADER], values, section="standings")
    return TurnStory(-1, (), [_select_lead_templates(turn_data)], values, section="standings")


def _create_final_story(turn_data: TurnData, values: dict[str, TemplateValue], *, is_tied_on_points: bool) -> TurnStory:
    """For a war that is scored with several generals alive."""
    leaders = turn_data.current.leaders
    if len(leaders) > 1:
        values = values | {"level": turn_data.format_generals(leaders)}
        return TurnStory(95, templates.SHARED_HEADLINES, [templates.SHARED], values, section="outcome")
    headlines: Variants = templates.FINAL_TIEBREAK_HEADLINES if is_tied_on_points else templates.FINAL_HEADLINES
    if leaders[0] not in turn_data.previous.leaders and turn_data.turn > 1:
        headlines = templates.SNATCHED_HEADLINES
    sentence = templates.FINAL_TIEBREAK if is_tied_on_points else templates.FINAL
    return TurnStory(95, headlines, [sentence], values, section="outcome")


def find_next_turn_stories(turn_data: TurnData) -> Iterator[TurnStory]:
    """Yields notes about the next turn."""
    if turn_data.current.step.is_last_dispatch or turn_data.filter_events(Won):
        return
    cornered = [row.seat for row in turn_data.current.standings if row.holdings == 1]
    if newly_cornered := [seat for seat in cornered if turn_data.previous.get_standing(seat).holdings > 1]:
        yield _create_note(templates.CORNERED, who=turn_data.format_generals(newly_cornered), count=len(newly_cornered))
    turns_left = (turn_data.narration.last_turn or 0) - turn_data.turn
    if turns_left == 1:
        yield _create_note(templates.LAST_TURN_NEXT)
    elif turns_left in (2, 3):
        yield _create_note(templates.FEW_TURNS_LEFT, left=turns_left)
    elif turn_data.after.terms.first_turn == turn_data.turn + 1:
        yield _create_note(templates.NEW_WEEK, week=turn_data.after.terms.week)
    elif turn_data.turn % 3 == 1:
        yield _create_note(templates.INITIATIVE, who=turn_data.format_general(turn_data.after.initiative))


def _create_note(variants: Variants, **values: TemplateValue) -> TurnStory:
    return TurnStory(-2, (), [variants], values, section="standings")


def _select_lead_templates(turn_data: TurnData) -> Variants:
    top, second = turn_data.current.standings[:2]
    gap = top.points - second.points
    before = {row.seat: row.points for row in turn_data.previous.standings}
    previous_points = before.pop(top.seat)
    if turn_data.turn < MIN_MEANINGFUL_LEAD_TURN:
        return templates.EARLY_LEAD
    if gap <= MAX_CLOSE_GAP:
        return templates.CLOSE
    if top.points >= 2 * second.points:
        return templates.RUNAWAY
    # Second place may have changed, and the templates mention both the lead and the current runner-up.
    if gap > previous_points - before[second.seat] + 1:
        return templates.WIDENING
    return templates.NARROWING if gap < previous_points - max(before.values()) - 1 else templates.STEADY


def _create_elimination_story(turn_data: TurnData, seat: int, battles: Sequence[TurnStory]) -> TurnStory:
    last_capture = [capture for capture in turn_data.filter_events(Captured) if capture.rival == seat][-1]
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(seat),
        "victor": turn_data.format_general(last_capture.seat),
        "place": turn_data.format_province(last_capture.target),
        "turns": turn_data.turn,
    }
    substories = _filter_battle_stories(turn_data, last_capture.seat, [last_capture.target], battles)
    return TurnStory(
        90,
        templates.FALLEN_HEADLINES,
        [templates.FALLEN],
        values,
        last_capture.target,
        section="outcome",
        substories=substories,
    )


def _find_sweep_story(turn_data: TurnData, seat: int, battles: Sequence[TurnStory]) -> TurnStory | None:
    gains = [
        event
        for event in turn_data.current.events
        if isinstance(event, Captured | Flipped) and event.seat == seat == turn_data.after.provinces[event.target].owner
    ]
    # A province that is won over, lost and recaptured in one turn appears twice in `gains`.
    taken = list(dict.fromkeys(gain.target for gain in gains))
    if len(taken) < MIN_SWEEP_PROVINCES:
        return None
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(seat),
        "count": len(taken),
        "places": turn_data.format_provinces(taken),
    }
    weight = 26 + 3 * len(taken) + 3 * sum(isinstance(gain, Captured) and gain.rival is not None for gain in gains)
    substories = sorted(_filter_battle_stories(turn_data, seat, taken, battles), key=lambda story: -story.weight)
    return TurnStory(
        min(weight, 66),
        templates.SWEEP_HEADLINES,
        [templates.SWEEP],
        values,
        taken[0],
        section="sweep",
        substories=substories,
    )


def _filter_battle_stories(
    turn_data: TurnData, seat: int, provinces: list[str], battles: Sequence[TurnStory]
) -> list[TurnStory]:
    return [
        story for story in battles if story.place in provinces and story.facts["who"] == turn_data.format_general(seat)
    ]
