"""Keeps a room's participants consistent with the war's seats, and announces who joined or left."""

from conquest.chat import announcement_templates
from conquest.core import clock
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.store import accounts
from conquest.store.models.account import DELETED_PLAYER_NAME
from conquest.store.models.chat import ChatMessage, Participant, Room
from conquest.store.models.war import War


def sync_participants(war: War, room: Room) -> tuple[Room, list[ChatMessage]]:
    """Returns `room` with current names and seats, and an announcement for each participant who joined or left."""
    roster = _Roster(war, room)
    for seat_index, _ in war.enumerate_seats():
        roster.add_seat(seat_index)
    unseated = [
        index
        for index, participant in enumerate(roster.participants)
        if participant.seat is not None and index not in roster.seated_indexes
    ]
    participants = [
        _unseat_participant(participant) if index in unseated else participant
        for index, participant in enumerate(roster.participants)
    ]
    after = room.copy_with(participants=participants, away=roster.away_seats)
    return after, [*_announce_departures(war, room, unseated), *roster.arrivals]


class _Roster:
    """Accumulates the participants of `war`, seat by seat. One who is already in `room` keeps their index."""

    def __init__(self, war: War, room: Room) -> None:
        self._war, self._room = war, room
        self.participants = list(room.participants)
        self.away_seats = list(room.away)
        self.seated_indexes: set[int] = set()
        self.arrivals: list[ChatMessage] = []

    def add_seat(self, seat_index: SeatIndex) -> None:
        war, seat = self._war, self._war.seats[seat_index]
        captain = Participant(name=seat.name, player=seat.player, seat=seat_index)
        captain_index, is_arrival = self._seat_participant(captain, _find_captain_index(war, seat_index, self._room))
        if is_arrival and seat.was_taken_over:
            replaced_at = seat.former_occupants[-1].replaced_at
            self.arrivals.append(announcement_templates.announce_takeover(war, captain_index, replaced_at))
            self.away_seats = [other for other in self.away_seats if other != seat_index]
        elif is_arrival:
            self.arrivals.append(announcement_templates.announce_join(war, captain_index, _get_seating_time(war)))
        for player, name in seat.names_by_player.items():
            if player != seat.player:
                self._add_member(Participant(name=name, player=player, seat=seat_index, is_member=True), captain_index)

    def _add_member(self, member: Participant, captain_index: int) -> None:
        index, is_arrival = self._seat_participant(member, self._room.find_participant_index(member.player or ""))
        if is_arrival:
            self.arrivals.append(
                announcement_templates.announce_member_join(self._war, index, captain_index, clock.now())
            )

    def _seat_participant(self, participant: Participant, index: int | None) -> tuple[int, bool]:
        """Appends `participant` if `index` is None. Returns their index, and whether they had no seat before."""
        if index is None:
            index = len(self.participants)
            self.participants.append(participant.copy_with(seat=None))
        is_arrival = self.participants[index].seat is None
        self.participants[index] = participant
        self.seated_indexes.add(index)
        return index, is_arrival


def _get_seating_time(war: War) -> Timestamp:
    return war.schedule.started_at or clock.now()


def _announce_departures(war: War, room: Room, unseated: list[int]) -> list[ChatMessage]:
    # A table that closed for inactivity keeps its deadline. Its seats were cleared, and nobody left.
    has_timed_out = war.status == "closed" and war.clock.deadline
    left_table = [] if has_timed_out or room.step >= 0 or war.former_players else unseated
    former_members = {player for seat in war.seats if not seat.was_taken_over for player in seat.former_members}
    left_seat = [
        index for index in unseated if war.status == "live" and room.participants[index].player in former_members
    ]
    return [
        *(announcement_templates.announce_leave(war, index, _get_seating_time(war)) for index in left_table),
        *(announcement_templates.announce_member_leave(war, index, clock.now()) for index in left_seat),
    ]


def _find_captain_index(war: War, seat_index: SeatIndex, room: Room) -> int | None:
    seat = war.seats[seat_index]
    if seat.player and room.step < 0:
        return room.find_participant_index(seat.player)
    former_players = {former.player for former in seat.former_occupants if former.player}
    for index, participant in enumerate(room.participants):
        if participant.player in former_players or seat.player not in (None, participant.player):
            continue
        if participant.is_member and seat.player is None:
            continue
        # Seat indexes change only while the table waits, and during that time a bot is identified by name.
        if participant.seat == seat_index if room.step >= 0 else seat.bot and participant.name == seat.name:
            return index
    return None


def _unseat_participant(participant: Participant) -> Participant:
    """Reads the name from the account: the war no longer has it, and it may have changed since the last sync."""
    if participant.player is None:
        return participant.copy_with(seat=None)
    account = accounts.find_account(participant.player)
    if account is None or account.status == "leaving":
        return Participant(name=DELETED_PLAYER_NAME)
    return participant.copy_with(name=account.name, seat=None)
