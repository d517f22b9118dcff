"""Builds the responses that describe a tournament."""

from conquest.chat.club_names import People, format_announcement, resolve_people
from conquest.chat.segments import to_segments
from conquest.clubs import access
from conquest.core.model import Model
from conquest.core.scalar_types import Timestamp
from conquest.engine.dice import compute_commitment
from conquest.engine.narration.text import Text
from conquest.games.registry import get_game
from conquest.store import tournaments
from conquest.store.models.club import Club, MemberNumber
from conquest.store.models.tournament import (
    Fixture,
    FixtureResult,
    Intervention,
    Tournament,
    TournamentFormat,
    TournamentStatus,
    TournamentSummary,
)
from conquest.store.models.war_settings import WarSettings
from conquest.tournaments import registration, reports, repository, scoring

LISTED_STATUSES: tuple[TournamentStatus, ...] = ("running", "open", "finished")
LISTED_TOURNAMENT_COUNT = 50


class TournamentEntrant(Model):
    person: MemberNumber
    withdrawn: bool


class TournamentFixture(Model):
    entrants: list[int]
    people: list[MemberNumber]
    war: str | None
    """None until it opens, and for a caller who is not in the club."""
    result: FixtureResult | None
    winner: int | None
    """The entrant who won outright or, in a knockout, who advances."""


class TournamentRound(Model):
    name: str
    deadline: Timestamp
    fixtures: list[TournamentFixture]
    report: str | None


class TournamentStanding(Model):
    entrant: int
    played: int
    wins: int
    points: float
    head_to_head: float
    strength: float
    behind_on: scoring.Tiebreak | None


class TournamentDice(Model):
    commitment: str
    secret: str | None
    """Revealed at the start."""
    salts: list[str | None]
    """By entrant."""
    draw: list[int]


class TournamentResponse(Model):
    tournament: str
    name: str
    club: str
    club_name: str
    format: TournamentFormat
    terms: WarSettings
    game_title: str
    status: TournamentStatus
    wars: list[str]
    """The wars opened so far, oldest first. Empty for a caller who is not in the club."""
    people: People
    """Everyone to whom the other fields refer by member number."""
    organiser: MemberNumber
    you: MemberNumber | None
    may_organise: bool
    entrants: list[TournamentEntrant]
    min_entrants: int
    max_entrants: int
    round_count: int | None
    round_names: list[str]
    """Includes the rounds still to come."""
    round_seconds: int
    rounds: list[TournamentRound]
    standings: list[TournamentStanding]
    """Empty in a knockout."""
    champion: MemberNumber | None
    report: str | None
    changes: list[Intervention]
    dice: TournamentDice


class TournamentListResponse(Model):
    tournaments: list[TournamentSummary]
    people: People


def build_tournament_response(tournament: Tournament, club: Club, player: str | None) -> TournamentResponse:
    tournament, caller = registration.drop_former_members(tournament, club), club.find_member(player)
    people = resolve_people(club, list_people(tournament))
    return TournamentResponse(
        tournament=tournament.id,
        name=tournament.name,
        club=club.id,
        club_name=club.name,
        format=tournament.format,
        terms=tournament.settings,
        game_title=get_game(tournament.settings.game).title,
        status=tournament.status,
        wars=tournament.opened_war_ids if caller else [],
        people=people,
        organiser=tournament.organiser,
        you=caller.number if caller else None,
        may_organise=caller is not None and repository.can_organise(tournament, caller),
        entrants=[TournamentEntrant(person=entry.person, withdrawn=entry.withdrawn) for entry in tournament.entrants],
        min_entrants=registration.get_min_entrant_count(tournament),
        max_entrants=registration.MAX_ENTRANT_COUNTS[tournament.format],
        round_count=tournament.round_count,
        round_names=[reports.get_round_name(tournament, index) for index in range(tournament.round_count or 0)],
        round_seconds=tournament.round_seconds,
        rounds=[
            TournamentRound(
                name=reports.get_round_name(tournament, index),
                deadline=round_.deadline,
                fixtures=[_build_fixture(tournament, fixture, caller is not None) for fixture in round_.fixtures],
                report=_format_report(reports.build_round_report(tournament, index), people),
            )
            for index, round_ in enumerate(tournament.rounds)
        ],
        standings=[]
        if tournament.format == "knockout"
        else list(map(_build_standing, scoring.build_table(tournament))),
        champion=scoring.find_champion_person(tournament),
        report=_format_report(reports.build_champion_report(tournament), people),
        changes=tournament.interventions,
        dice=TournamentDice(
            commitment=compute_commitment(bytes.fromhex(tournament.secret)),
            secret=tournament.secret if tournament.draw else None,
            salts=[entrant.salt for entrant in tournament.entrants],
            draw=tournament.draw,
        ),
    )


def build_tournament_list(club_id: str, player: str | None) -> TournamentListResponse:
    club = access.load_visible_club(club_id, player)
    summaries = [
        summary
        for status in LISTED_STATUSES
        for summary in tournaments.list_tournaments(club_id, status, LISTED_TOURNAMENT_COUNT)
    ]
    champions = (summary.champion for summary in summaries if summary.champion is not None)
    return TournamentListResponse(tournaments=summaries, people=resolve_people(club, champions))


def list_people(tournament: Tournament) -> set[MemberNumber]:
    """Anyone who played and is no longer an entrant is named by the intervention that replaced them."""
    return {
        tournament.organiser,
        *(entrant.person for entrant in tournament.entrants),
        *(person for change in tournament.interventions for person in (change.by, *change.people)),
    }


def _format_report(report: Text, people: People) -> str | None:
    return format_announcement(to_segments(report), people) or None


def _build_fixture(tournament: Tournament, fixture: Fixture, is_member: bool) -> TournamentFixture:
    if tournament.format == "knockout":
        winner = scoring.find_winner(tournament, fixture)
    else:
        winner = None if (index := scoring.find_outright_winner(fixture)) is None else fixture.entrants[index]
    return TournamentFixture(
        entrants=fixture.entrants,
        people=fixture.people,
        war=fixture.war_id if fixture.is_war_open and is_member else None,
        result=fixture.result,
        winner=winner,
    )


def _build_standing(row: scoring.TableRow) -> TournamentStanding:
    return TournamentStanding(
        entrant=row.entrant,
        played=row.played,
        wins=row.wins,
        points=round(float(row.points), 2),
        head_to_head=round(float(row.head_to_head), 2),
        strength=round(float(row.strength), 2),
        behind_on=row.behind_on,
    )
