"""Builds the review of a finished war from its stored turns."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from conquest.engine.dice_statistics import LUCK_NOTE, compute_luck
from conquest.engine.narration.protocol import NarrationContext, NarrationStep, Review
from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.text import (
    TemplateSelector,
    TemplateValue,
    Text,
    format_ordinal,
    format_text,
    join_text,
    join_with_and,
    to_plain_text,
)
from conquest.games.conquest.events import Assaulted, Captured, Flipped
from conquest.games.conquest.narration import battle_stories, dispatch, team_stories
from conquest.games.conquest.narration.map_figure import build_map_figure
from conquest.games.conquest.narration.templates import review, teams
from conquest.games.conquest.narration.turn_data import NameFormatter, ParsedStep, TurnData, parse_turns
from conquest.games.conquest.rules.scoring import compute_score

MAX_TURNING_POINTS = 5
MIN_TURNING_POINT_WEIGHT = 30
MIN_FEUD_ASSAULTS = 4


@dataclass(frozen=True)
class WarHistory(NameFormatter):
    start: ParsedStep
    turns: list[TurnData]
    end: ParsedStep
    selector: TemplateSelector

    def list_assaults(self) -> list[Assaulted]:
        return [assault for turn_data in self.turns for assault in turn_data.filter_events(Assaulted)]


def build_war_review(narration: NarrationContext, steps: Sequence[NarrationStep], ending: str) -> Review:
    turns = list(parse_turns(narration, steps))
    war = WarHistory(
        narration, ParsedStep(steps[0]), turns, ParsedStep(steps[-1]), TemplateSelector(narration.war_id, 0)
    )
    headline, verdict = _render_verdict(war, ending)
    paragraphs = [
        verdict,
        join_text(_describe_opening(war)),
        join_text(_describe_battles(war)),
        join_text(_describe_declines(war)),
        join_text([*_describe_eliminations(war), _describe_lead_changes(war, ending)]),
    ]
    return build_review(
        headline=headline,
        paragraphs=paragraphs,
        summaries=[_summarize_turn(turn_data) for turn_data in turns],
        max_turning_points=MAX_TURNING_POINTS,
        picture=build_map_figure(war.end.state, []),
        standings=war.end.standings,
        explain_score=lambda row: _explain_score(war.end, row.seat),
        luck=compute_luck(len(narration.general_names), war.list_assaults()),
        luck_note=LUCK_NOTE,
    )


def _render_verdict(war: WarHistory, ending: str) -> tuple[str, Text]:
    top, second = war.end.standings[:2]
    values: dict[str, TemplateValue] = {
        "who": war.format_generals(war.end.leaders),
        "second": war.format_general(second.seat),
        "points": top.points,
        "gap": top.points - second.points,
        "holdings": top.holdings,
        "provinces": len(war.narration.province_names),
        "after": format_text("after {turns:turn}", turns=len(war.turns)) if war.turns else "before a turn was played",
    }
    headlines: Mapping[str, Sequence[str]]
    verdicts: Mapping[str, Sequence[str]]
    headlines, verdicts = review.HEADLINES, review.VERDICTS
    if ending == "called_off":
        outcome = "called_off"
    elif war.end.teams:
        outcome, headlines, verdicts = team_stories.classify_team_result(war.end), teams.RESULT_HEADLINES, teams.RESULTS
        values |= team_stories.get_team_values(war, war.end)
    elif ending == "conquest":
        outcome = "walkover" if war.end.step.kind == "resignation" else "conquest"
    else:
        outcome = "shared" if second.rank == 1 else "tiebreak" if top.points == second.points else "points"
    closing = format_text(review.ENDINGS.get(ending, ""), **values)
    headline = to_plain_text(war.selector.render_sentence(headlines[outcome], **values))
    return headline, join_text([closing, war.selector.render_sentence(verdicts[outcome], **values)])


def _describe_opening(war: WarHistory) -> Iterator[Text]:
    capitals = [
        format_text("{who} in {place}", who=war.format_general(seat), place=war.format_province(general.capital))
        for seat, general in enumerate(war.start.state.generals)
        if general.capital
    ]
    yield war.selector.render_sentence(
        review.BEGINNING, capitals=join_with_and(capitals), provinces=len(war.narration.province_names)
    )
    if war.start.teams:
        yield team_stories.describe_lineup(war, war.start, war.selector)
    clashes = ((turn_data, assault) for turn_data in war.turns for assault in turn_data.filter_events(Assaulted))
    for turn_data, assault in clashes:
        if assault.rival is not None:
            who = war.format_general(assault.seat)
            rival = war.format_general(assault.rival)
            place = war.format_province(assault.target)
            yield war.selector.render_sentence(
                review.FIRST_CLASH, who=who, rival=rival, place=place, night=format_ordinal(turn_data.turn)
            )
            return
    if war.turns:
        yield war.selector.render_sentence(review.NO_CLASH)


def _describe_battles(war: WarHistory) -> Iterator[Text]:
    battles = [
        battle
        for turn_data in war.turns
        for battle in battle_stories.group_battles(turn_data)
        if battle.first.defenders
    ]
    if len(battles) > 1:
        costliest = max(battles, key=lambda battle: battle.lost + battle.killed)
        yield war.selector.render_sentence(
            review.TOLL,
            battles=len(battles),
            dead=sum([battle.lost + battle.killed for battle in battles]),
            place=war.format_province(costliest.first.target),
            turn=costliest.turn_data.turn,
            worst=costliest.lost + costliest.killed,
        )
    assault_counts = Counter(
        tuple(sorted((assault.seat, assault.rival))) for assault in war.list_assaults() if assault.rival is not None
    )
    for pair, count in assault_counts.most_common(1):
        if count >= MIN_FEUD_ASSAULTS and len(war.narration.general_names) > 2:
            yield war.selector.render_sentence(review.FEUD, pair=war.format_generals(pair), count=count)
    capture_counts = Counter(capture.target for turn_data in war.turns for capture in turn_data.filter_events(Captured))
    for province, count in capture_counts.most_common(1):
        if count > 2:
            yield war.selector.render_sentence(review.CONTESTED, place=war.format_province(province), count=count)
    flip_counts = Counter(flip.seat for turn_data in war.turns for flip in turn_data.filter_events(Flipped))
    for seat, count in flip_counts.most_common(1):
        if count > 1:
            yield war.selector.render_sentence(review.TREATIES, who=war.format_general(seat), count=count)


def _describe_declines(war: WarHistory) -> Iterator[Text]:
    captures = ((turn_data.turn, capture) for turn_data in war.turns for capture in turn_data.filter_events(Captured))
    for turn, capture in captures:
        if capture.rival is not None and capture.rival == capture.capital_of:
            who = war.format_general(capture.seat)
            rival = war.format_general(capture.rival)
            place = war.format_province(capture.target)
            yield war.selector.render_sentence(review.FIRST_CAPITAL, who=who, rival=rival, place=place, turn=turn)
            break
    for row in war.end.standings[1:] if war.turns else ():
        peak, turn = max((turn_data.current.get_standing(row.seat).holdings, turn_data.turn) for turn_data in war.turns)
        if peak > max(row.holdings + 1, war.start.get_standing(row.seat).holdings):
            yield war.selector.render_sentence(
                review.HIGH_WATER, who=war.format_general(row.seat), count=peak, turn=turn
            )


def _describe_eliminations(war: WarHistory) -> Iterator[Text]:
    for fall in war.end.state.fallen:
        variants = review.RESIGNED if fall.resigned else review.ELIMINATED
        yield war.selector.render_sentence(
            variants, who=war.format_generals(fall.seats), count=len(fall.seats), turn=fall.turn
        )


def _describe_lead_changes(war: WarHistory, ending: str) -> Text:
    if len(war.turns) < 2 or ending == "called_off":
        return ()
    if war.end.teams:
        return team_stories.describe_team_lead(war.turns, war.end, war.selector)
    if len(war.end.leaders) > 1:
        return ()
    [winner] = war.end.leaders
    if winner not in war.turns[-1].current.leaders:
        return war.selector.render_sentence(review.INHERITED, who=war.format_general(winner))
    behind = [turn_data for turn_data in war.turns if turn_data.current.sole_leader != winner]
    if not behind:
        return war.selector.render_sentence(review.LED_THROUGHOUT, who=war.format_general(winner))
    leaders = [leader for turn_data in war.turns if (leader := turn_data.current.sole_leader) is not None]
    changes = sum(before != after for before, after in pairwise(leaders))
    deficit, turn = max(
        (turn_data.current.standings[0].points - turn_data.current.get_standing(winner).points, turn_data.turn)
        for turn_data in behind
    )
    values: dict[str, TemplateValue] = {
        "who": war.format_general(winner),
        "since": behind[-1].turn + 1,
        "changes": changes,
        "deficit": deficit,
        "turn": turn,
    }
    ended_as_sole_leader = behind[-1] is not war.turns[-1]
    candidates = [
        (review.SEESAW, changes > 2),
        (review.COMEBACK, deficit > 3 and turn > 2),
        (review.LED_SINCE, ended_as_sole_leader),
    ]
    return join_text([war.selector.render_sentence(variants, **values) for variants, applies in candidates if applies])


def _summarize_turn(turn_data: TurnData) -> TurnSummary:
    """Weights a turn by its lead story, its changes in holdings and any change of leader."""
    stories = dispatch.collect_stories(turn_data)
    swing = sum(
        abs(row.holdings - turn_data.previous.get_standing(row.seat).holdings) for row in turn_data.current.standings
    )
    weight = stories[0].weight + 2 * swing + 15 * (turn_data.current.leaders != turn_data.previous.leaders)

    def render_text(index: int) -> Text:
        # Templates rotate by `index`, so that adjacent turning points differ.
        selector = TemplateSelector(turn_data.narration.war_id, index)
        new_leader = [story for story in stories[1:] if story.section == "standings" and story.headlines]
        return join_text(
            [story.render_text(selector) for story in (*dispatch.select_opening_stories(stories), *new_leader)]
        )

    is_candidate = stories[0].weight >= MIN_TURNING_POINT_WEIGHT
    return TurnSummary(
        turn_data.turn, dispatch.render_headline(turn_data, stories), weight, render_text if is_candidate else None
    )


def _explain_score(end: ParsedStep, seat: int) -> str:
    standing, score = end.get_standing(seat), compute_score(end.state, seat)
    if not standing.alive:
        fall = next(fall for fall in end.state.fallen if seat in fall.seats)
        return f"{'Resigned' if fall.resigned else 'Eliminated'} on turn {fall.turn}, which scores 0"
    if score.points != standing.points:
        return f"{standing.points}, as scored under the rules of the time"
    general, constants = end.state.generals[seat], end.state.constants
    terms: list[Text | str] = [
        format_text("{count:#province} × {each:#}", count=score.provinces, each=constants.points_a_province),
        format_text("{count:#captured capital} × {each:#}", count=score.capitals, each=constants.points_a_capital),
        f"({general.money} money + {general.energy} energy) ÷ {score.hoard_divisor}, rounded down",
    ]
    sums = f"{score.province_points} + {score.capital_points} + {score.hoard_points}"
    return f"{to_plain_text(join_text(terms, ' + '))} = {sums} = {score.points}"
