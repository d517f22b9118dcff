"""The standings and the result of a war between teams, for dispatches and the review."""

from collections.abc import Sequence

from conquest.engine.narration.text import TemplateSelector, TemplateValue, Text, join_text
from conquest.games.conquest.narration.story import TurnStory
from conquest.games.conquest.narration.templates import teams as templates
from conquest.games.conquest.narration.turn_data import NameFormatter, ParsedStep, TurnData

RESULT_WEIGHT, NEW_LEADER_WEIGHT = 100, 40


def get_team_values(names: NameFormatter, step: ParsedStep) -> dict[str, TemplateValue]:
    top, second = step.teams[:2]
    return {
        "who": names.format_generals(top.seats),
        "second": names.format_generals(second.seats),
        "leaders": names.format_generals(step.leaders),
        "points": top.points,
        "gap": top.points - second.points,
        "holdings": top.holdings,
    }


def classify_team_result(step: ParsedStep) -> str:
    """Returns a key of `templates.RESULTS`."""
    top, second = step.teams[:2]
    if not second.alive:
        return "conquest"
    return "shared" if second.rank == 1 else "tiebreak" if top.points == second.points else "points"


def create_team_standings_story(turn_data: TurnData, *, may_announce_leader: bool) -> TurnStory:
    current = turn_data.current
    values, result = get_team_values(turn_data, current), classify_team_result(current)
    if current.step.ends_war or result == "conquest":
        headlines, variants = templates.RESULT_HEADLINES[result], templates.RESULTS[result]
        return TurnStory(RESULT_WEIGHT, headlines, [variants], values, section="outcome")
    if current.sole_leader is None:
        return TurnStory(-1, (), [templates.LEVEL], values, section="standings")
    if may_announce_leader and current.sole_leader not in turn_data.previous.leaders:
        return TurnStory(
            NEW_LEADER_WEIGHT, templates.NEW_LEADER_HEADLINES, [templates.NEW_LEADER], values, section="standings"
        )
    return TurnStory(-1, (), [templates.LEAD], values, section="standings")


def describe_lineup(names: NameFormatter, step: ParsedStep, selector: TemplateSelector) -> Text:
    teams = [names.format_generals(team.seats) for team in sorted(step.teams, key=lambda team: team.team)]
    return selector.render_sentence(templates.LINEUP, teams=join_text(teams, " against "))


def describe_team_lead(turns: Sequence[TurnData], end: ParsedStep, selector: TemplateSelector) -> Text:
    """Says since when the winning team led on points. Empty if it did not lead after the last turn."""
    trailing_turns = [turn_data.turn for turn_data in turns if turn_data.current.sole_leader != end.sole_leader]
    if end.sole_leader is None or turns[-1].turn in trailing_turns:
        return ()
    variants = templates.LED_SINCE if trailing_turns else templates.LED_THROUGHOUT
    return selector.render_sentence(
        variants, who=turns[-1].format_generals(end.leaders), since=max(trailing_turns, default=0) + 1
    )
