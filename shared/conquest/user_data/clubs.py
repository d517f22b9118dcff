"""Exports, renames and deletes a player's data in every club that they belong or once belonged to."""

from conquest.chat import club_names
from conquest.clubs import membership, talk
from conquest.store import club_chat, clubs, tournaments
from conquest.store.models.club import Club, MemberNumber
from conquest.store.retry import retry_on_conflict
from conquest.tournaments import repository
from conquest.tournaments.views import list_people


def export_clubs(player: str) -> list[dict[str, object]]:
    numbers = clubs.list_member_numbers(player)
    return [_export_club(club, player, numbers[club.id]) for club in clubs.load_clubs(numbers)]


def rename_in_clubs(player: str, name: str) -> None:
    for club_id in clubs.list_member_numbers(player):
        membership.rename_member(club_id, player, name)


def delete_club_data(player: str) -> None:
    """Idempotent. Without its record, the player's member number resolves to no name or id anywhere in the club."""
    for club_id, number in clubs.list_member_numbers(player).items():
        membership.leave_club(club_id, player)
        talk.delete_player_messages(club_id, player)
        if club := clubs.find_club(club_id):
            for summary in tournaments.list_tournaments(club_id):
                _erase_intervention_reasons(club, summary.id, number)
        clubs.delete_record(club_id, number)
    clubs.delete_player_data(player)


def _export_club(club: Club, player: str, number: MemberNumber) -> dict[str, object]:
    """A former member gets their own data, but not the club's name, which may have changed since they left."""
    member = club.find_member(player)
    messages = club_chat.load_messages(club.id, club_chat.list_posted_numbers(club.id, player))
    people = club_names.load_participants(club, messages)
    loaded = (tournaments.find_tournament(summary.id) for summary in tournaments.list_tournaments(club.id))
    return {
        "club": club.id,
        "name": club.name if member else None,
        "role": member.role if member else None,
        "record": clubs.load_records(club.id, [number]).get(number),
        "lines": [
            {"line": line.number, "at": line.at, "text": club_names.format_message(line, people)} for line in messages
        ],
        "tournaments": [
            {
                "tournament": tournament.id,
                "organiser": tournament.organiser == number,
                "entries": [entrant for entrant in tournament.entrants if entrant.person == number],
                "fixtures": [
                    fixture.model_dump(include={"people", "result"})
                    for round_ in tournament.rounds
                    for fixture in round_.fixtures
                    if number in fixture.people
                ],
                "changes": [change for change in tournament.interventions if change.by == number],
            }
            for tournament in loaded
            if tournament and number in list_people(tournament)
        ],
    }


@retry_on_conflict
def _erase_intervention_reasons(club: Club, tournament_id: str, number: MemberNumber) -> None:
    """An organiser's reasons are free text, which may contain personal data."""
    if tournament := tournaments.find_tournament(tournament_id):
        blanked = [
            change.copy_with(reason="") if change.by == number else change for change in tournament.interventions
        ]
        if blanked != tournament.interventions:
            repository.save_change(tournament.copy_with(interventions=blanked), club)
