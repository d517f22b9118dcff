"""Marco's reports on each round and on the champion. Pure, so a correction or a rename rewrites them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from conquest.chat.segments import build_name_placeholder, to_segments
from conquest.engine.narration.text import (
    LiteralText,
    TemplateSelector,
    Text,
    format_sentence,
    format_text,
    join_text,
    join_with_and,
)
from conquest.store.models.chat import Segments
from conquest.store.models.club import MemberNumber
from conquest.store.models.tournament import Fixture, Tournament
from conquest.tournaments import scoring

MAX_DESCRIBED_FIXTURE_COUNT = 5
KNOCKOUT_ROUND_NAMES = ("Final", "Semi-finals", "Quarter-finals")
TIEBREAK_NAMES: dict[scoring.Tiebreak, str] = {
    "head_to_head": "their results against each other",
    "strength": "the strength of the opponents beaten",
    "wins": "the number of wins",
    "draw": "the order of the draw",
}
WIN_TEMPLATES = (
    "{winner} beat {losers}.",
    "{winner} got the better of {losers}.",
    "{winner} saw off {losers}.",
    "{winner} was too much for {losers}.",
    "{losers} had no answer to {winner}.",
)
LEAD_TEMPLATES = (
    "{leader} leads with {points}.",
    "{leader} tops the table on {points}.",
    "The one to catch is {leader}, on {points}.",
)
CHAMPION_TEMPLATES = (
    "{champion} is the champion, from a field of {count}.",
    "Of {count:general} who set out, {champion} takes the title.",
    "The title goes to {champion}, the best of {count}.",
)


def get_round_name(tournament: Tournament, round_index: int) -> str:
    remaining_count = (tournament.round_count or 0) - 1 - round_index
    if tournament.format == "knockout" and remaining_count < len(KNOCKOUT_ROUND_NAMES):
        return KNOCKOUT_ROUND_NAMES[remaining_count]
    return f"Round {round_index + 1}"


def build_announcement(tournament: Tournament) -> Segments:
    """Returns the club chat's message for the tournament's current state."""
    if tournament.status == "running":
        round_ = tournament.rounds[-1]
        body = format_text(
            "{round} drawn, with {count:war} to fight. Find yours under Tournaments.",
            round=get_round_name(tournament, len(tournament.rounds) - 1),
            count=sum(fixture.war_id is not None for fixture in round_.fixtures),
        )
    else:
        body = build_champion_report(tournament) or ("The organiser has cancelled it.",)
    return to_segments((LiteralText(tournament.name), ": ", *body))


def build_round_report(tournament: Tournament, round_index: int) -> Text:
    """Empty until every fixture of the round has a result. A large round describes its unusual fixtures first."""
    round_, selector = tournament.rounds[round_index], TemplateSelector(tournament.id, round_index)
    if not round_.is_complete:
        return ()
    contests = sorted(
        (fixture for fixture in round_.fixtures if len(fixture.entrants) > 1), key=_is_outright_played_win
    )
    sentences = [_describe_fixture(tournament, fixture, selector) for fixture in contests[:MAX_DESCRIBED_FIXTURE_COUNT]]
    if (omitted_count := len(contests) - len(sentences)) > 0:
        sentences.append(format_sentence("{count:other fixture} {count:was|were} decided too.", count=omitted_count))
    byes = [fixture.people[0] for fixture in round_.fixtures if fixture.result and fixture.result.basis == "bye"]
    if byes:
        names = _format_people(byes) if len(byes) <= 3 else format_text("{count:general}", count=len(byes))
        sentences.append(format_sentence("{names} had a bye.", names=names))
    if round_index + 1 != tournament.round_count:
        sentences.append(_describe_position(tournament, round_index, selector))
    return join_text(sentences)


def build_champion_report(tournament: Tournament) -> Text:
    """Empty until the tournament is finished."""
    if tournament.status != "finished":
        return ()
    champion = scoring.find_champion(tournament)
    if champion is None:
        return ("Everyone who could have won has withdrawn, so there is no champion.",)
    opening = TemplateSelector(tournament.id, 0).render_sentence(
        CHAMPION_TEMPLATES, champion=_format_entrant(tournament, champion), count=len(tournament.entrants)
    )
    describe_victory = _describe_knockout_victory if tournament.format == "knockout" else _describe_table_victory
    return join_text([opening, *describe_victory(tournament, champion)])


def _format_people(people: Sequence[MemberNumber]) -> Text:
    return join_with_and(map(build_name_placeholder, people))


def _format_entrant(tournament: Tournament, entrant: int) -> Text:
    return _format_people([tournament.entrants[entrant].person])


def _format_points(points: Fraction) -> str:
    return f"{round(float(points), 2):g} point{'' if points == 1 else 's'}"


def _is_outright_played_win(fixture: Fixture) -> bool:
    result = fixture.result
    return result is not None and result.basis == "played" and result.ranks.count(1) == 1 and not any(result.forfeits)


def _describe_fixture(tournament: Tournament, fixture: Fixture, selector: TemplateSelector) -> Text:
    if (result := fixture.result) is None:
        return ()
    everyone, winner_index = _format_people(fixture.people), scoring.find_outright_winner(fixture)
    if winner_index is not None:
        others = [index for index in range(len(fixture.people)) if index != winner_index]
        names = {
            "winner": _format_people([fixture.people[winner_index]]),
            "losers": _format_people([fixture.people[index] for index in others]),
        }
        if result.basis == "corrected":
            return format_text("The organiser placed {winner} ahead of {losers}.", **names)
        if all(result.forfeits[index] for index in others):
            return format_text("{losers} forfeited to {winner}.", **names)
        if result.basis == "deadline":
            return format_text("{winner} was ahead of {losers} when time ran out.", **names)
        return selector.render_phrase(WIN_TEMPLATES, **names)
    leaders = _format_people([person for person, rank in zip(fixture.people, result.ranks, strict=True) if rank == 1])
    if all(result.forfeits):
        outcome = format_text("{names} forfeited.", names=everyone)
    elif result.basis == "unplayed":
        outcome = format_text("The war of {names} never began.", names=everyone)
    else:
        outcome = format_text("{names} could not be separated.", names=leaders)
    advancing = scoring.find_winner(tournament, fixture) if tournament.format == "knockout" else None
    if advancing is None:
        return outcome
    if len(set(result.ranks)) > 1:
        tiebreak = "the state of the war"
    else:
        tiebreak = "fewer missed turns" if len(set(result.missed_turns)) > 1 else "the order of the draw"
    name = _format_people([fixture.people[fixture.entrants.index(advancing)]])
    return join_text([outcome, format_text("It went to {name} on {tiebreak}.", name=name, tiebreak=tiebreak)])


def _describe_position(tournament: Tournament, round_index: int, selector: TemplateSelector) -> Text:
    if tournament.format == "knockout":
        fixtures = tournament.rounds[round_index].fixtures
        count = sum(scoring.find_winner(tournament, fixture) is not None for fixture in fixtures)
        return format_sentence("{count:general} {count:remains|remain}.", count=count)
    table = scoring.build_table(tournament, round_index + 1)
    leaders, points = [row for row in table if row.points == table[0].points], _format_points(table[0].points)
    if len(leaders) > 1:
        return format_sentence("{count:general} share the lead on {points}.", count=len(leaders), points=points)
    return selector.render_phrase(LEAD_TEMPLATES, leader=_format_entrant(tournament, table[0].entrant), points=points)


def _describe_knockout_victory(tournament: Tournament, champion: int) -> Iterator[Text]:
    beaten = [
        person
        for round_ in tournament.rounds
        for fixture in round_.fixtures
        if champion in fixture.entrants
        for entrant, person in zip(fixture.entrants, fixture.people, strict=True)
        if entrant != champion
    ]
    if beaten:
        yield format_text("The road led past {names}.", names=_format_people(beaten))


def _describe_table_victory(tournament: Tournament, champion: int) -> Iterator[Text]:
    first, second, *_ = scoring.build_table(tournament)
    yield format_text(
        "That took {points}, with {wins:win} in {played:fixture}.",
        points=_format_points(first.points),
        wins=first.wins,
        played=first.played,
    )
    runner_up = _format_entrant(tournament, second.entrant)
    if second.behind_on:
        template = "{name} finished level on points, and was second on {tiebreak}."
        yield format_text(template, name=runner_up, tiebreak=TIEBREAK_NAMES[second.behind_on])
    elif not tournament.entrants[second.entrant].withdrawn:
        yield format_text(
            "{name} was second, {gap} behind.", name=runner_up, gap=_format_points(first.points - second.points)
        )
