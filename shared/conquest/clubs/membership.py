"""Creates a club, and changes its settings, members and roles. Each operation is idempotent."""

from collections.abc import Sequence
from contextlib import suppress

from conquest.clubs import access, naming
from conquest.clubs.updates import broadcast_change
from conquest.clubs.webhook_revocation import revoke_webhook
from conquest.core import clock, entropy, queues
from conquest.core.errors import RequestError
from conquest.core.invitations import generate_invitation, is_valid_invitation
from conquest.players.sessions import Player
from conquest.store import clubs, memberships, tournaments, wars
from conquest.store.models.club import Club, ClubRole, Member, MemberNumber, MemberRecord
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict
from conquest.wars import lobby

MAX_MEMBER_COUNT = 500
MAX_CLUBS_PER_PLAYER = 20
NEW_CLUB_LIMIT = RateLimit("new clubs in a day", 20, clock.DAY)
JOIN_LIMIT = RateLimit("clubs joined in a day", 50, clock.DAY)


def create_club(player: Player, raw_name: str, idempotency_key: str | None) -> Club:
    name = naming.validate_title(raw_name)
    return _insert_club(entropy.generate_id("club_id", player.id, idempotency_key), name, player)


def load_invited_club(club_id: str, player: str | None, invitation: str | None) -> Club:
    """Returns the club if it is public, `player` is in it, or `invitation` is its current one."""
    club = clubs.find_club(club_id)
    if club and (access.is_visible(club, player) or is_valid_invitation(invitation, club.invitation)):
        return club
    raise RequestError("not_invited", "This invitation does not work. Ask one of the club’s admins for a new link.")


@retry_on_conflict
def join_club(club_id: str, player: Player, invitation: str | None) -> Club:
    club = load_invited_club(club_id, player.id, invitation)
    if club.find_member(player.id):
        return club
    numbers = clubs.list_member_numbers(player.id)
    record = clubs.load_records(club_id, [numbers[club_id]]).get(numbers[club_id]) if club_id in numbers else None
    if record and record.was_removed and not is_valid_invitation(invitation, club.invitation):
        raise RequestError("removed", "You were removed from this club, and need a new invitation from an admin.")
    if len(club.members) >= MAX_MEMBER_COUNT:
        raise RequestError("club_full", f"A club has {MAX_MEMBER_COUNT} members at most, and this one is full.")
    _require_club_allowance(player.id)
    JOIN_LIMIT.consume_quota(player.id)
    record = record or MemberRecord(number=club.next_member_number, player=player.id)
    member = Member(number=record.number, player=player.id, name=player.name, totals=record.totals)
    after = club.copy_with(
        members=[*club.members, member], next_member_number=max(club.next_member_number, record.number + 1)
    )
    return _save_and_broadcast(club, after, [record.copy_with(was_removed=False)])


@retry_on_conflict
def update_settings(club_id: str, player: str, raw_name: str | None, is_public: bool | None) -> Club:
    club, _ = access.load_as_admin(club_id, player)
    after = club.copy_with(
        name=club.name if raw_name is None else naming.validate_title(raw_name),
        is_public=club.is_public if is_public is None else is_public,
    )
    return _save_and_broadcast(club, after)


@retry_on_conflict
def replace_invitation(club_id: str, player: str) -> Club:
    club, _ = access.load_as_admin(club_id, player)
    return _save_and_broadcast(club, club.copy_with(invitation=_generate_club_invitation(club_id)))


@retry_on_conflict
def assign_role(club_id: str, player: str, other: str, role: ClubRole) -> Club:
    """Any admin can appoint another. Only the owner can demote one, or hand the club on and become an admin."""
    club, caller = access.load_as_admin(club_id, player)
    member = access.require_other_member(club, other)
    if member.role == role:
        return club
    if member.role == "owner":
        raise RequestError("owner_needed", "A club needs an owner. The owner can hand it on to another member.")
    if caller.role != "owner" and (role == "owner" or (member.is_admin and member != caller)):
        raise RequestError("not_owner", "Only the club’s owner can do that.")
    previous_owners = [caller.copy_with(role="admin")] if role == "owner" else []
    return _save_and_broadcast(club, club.replace_members(member.copy_with(role=role), *previous_owners))


def remove_member(club_id: str, player: str, other: str) -> Club:
    club = _save_removal(club_id, player, other)
    _revoke_access(club_id, other)
    return club


def leave_club(club_id: str, player: str) -> None:
    """Succeeds without a change if `player` is not in the club, or the club does not exist."""
    if _save_departure(club_id, player) or club_id in clubs.list_member_numbers(player):
        _revoke_access(club_id, player)


def remove_all_members(club_id: str) -> None:
    """For the operator. The club is then deleted, as when its last member leaves."""
    for member in _save_change(club_id, members=[]).members:
        _revoke_access(club_id, member.player)
    queues.enqueue_due_job(clubs.build_club_key(club_id))


def replace_name(club_id: str, name: str) -> None:
    """For the operator, who need not be a member."""
    _save_change(club_id, name=name)


@retry_on_conflict
def rename_member(club_id: str, player: str, name: str) -> None:
    club = clubs.find_club(club_id)
    if club and (member := club.find_member(player)):
        _save_and_broadcast(club, club.replace_members(member.copy_with(name=name)))


def load_player_clubs(player: str) -> list[Club]:
    joined = clubs.load_clubs(clubs.list_member_numbers(player))
    return sorted((club for club in joined if club.find_member(player)), key=lambda club: club.name.casefold())


@retry_on_conflict
def _insert_club(club_id: str, name: str, player: Player) -> Club:
    if clubs.has_club(club_id):
        return access.load_as_admin(club_id, player.id)[0]
    if club_id in clubs.list_member_numbers(player.id):  # Former members still have numbers under this id.
        raise RequestError("key_reused", "This key created a club that has since been deleted. Send a new key.")
    _require_club_allowance(player.id)
    NEW_CLUB_LIMIT.consume_quota(player.id)
    owner = Member(number=MemberNumber(0), player=player.id, name=player.name, role="owner")
    club = Club(
        id=club_id,
        name=name,
        invitation=_generate_club_invitation(club_id),
        created_at=clock.now(),
        members=[owner],
        next_member_number=MemberNumber(1),
    )
    return clubs.save_club(None, club, [MemberRecord(number=owner.number, player=player.id)])


@retry_on_conflict
def _save_removal(club_id: str, player: str, other: str) -> Club:
    """Replaces the invitation too, or the removed player could use it with a new account."""
    club, caller = access.load_as_admin(club_id, player)
    member = club.find_member(other)
    if member is None:
        return club
    if member == caller:
        raise RequestError("own_name", "To give up your own membership, leave the club.")
    if member.is_admin and caller.role != "owner":
        raise RequestError("not_owner", "Only the club’s owner can remove an admin.")
    records = [record.copy_with(was_removed=True) for record in clubs.load_records(club_id, [member.number]).values()]
    after = _drop_member(club, member).copy_with(invitation=_generate_club_invitation(club_id))
    return _save_and_broadcast(club, after, records)


@retry_on_conflict
def _save_change(club_id: str, **changes: object) -> Club:
    """Returns the club as it was before the change."""
    club = clubs.load_club(club_id)
    _save_and_broadcast(club, club.copy_with(**changes))
    return club


@retry_on_conflict
def _save_departure(club_id: str, player: str) -> bool:
    club = clubs.find_club(club_id)
    if club is None or (member := club.find_member(player)) is None:
        return False
    _save_and_broadcast(club, _drop_member(club, member))
    return True


def _drop_member(club: Club, member: Member) -> Club:
    """An owner is succeeded by the admin who joined first, or else by the member who did."""
    after = club.copy_with(members=[other for other in club.members if other != member])
    if member.role != "owner" or not after.members:
        return after
    successor = next((other for other in after.members if other.is_admin), after.members[0])
    return after.replace_members(successor.copy_with(role="owner"))


def _revoke_access(club_id: str, player: str) -> None:
    """Disables a former member's webhook, frees their waiting seats, and queues the jobs that withdraw them."""
    club = clubs.find_club(club_id)
    if club and club.find_member(player):
        return
    if club:
        revoke_webhook(club, player)
    for war in wars.load_wars(memberships.list_current_wars(player)):
        if war.affiliation.club_id == club_id and war.status == "waiting" and not war.affiliation.tournament_id:
            with suppress(RequestError):  # The war has started since it was read.
                lobby.leave_table(war.id, player)
    for summary in tournaments.list_tournaments(club_id, "running"):
        queues.enqueue_due_job(tournaments.build_due_key(summary.id))


def _require_club_allowance(player: str) -> None:
    if len(load_player_clubs(player)) >= MAX_CLUBS_PER_PLAYER:
        raise RequestError("too_many_clubs", f"You can be in {MAX_CLUBS_PER_PLAYER} clubs at most. Leave one first.")


def _generate_club_invitation(club_id: str) -> str:
    return generate_invitation("club_invitation", club_id)


def _save_and_broadcast(before: Club, after: Club, records: Sequence[MemberRecord] = ()) -> Club:
    """Broadcasts to the members of `before`, so that a removed member's page reloads and finds the club gone."""
    if after == before:
        return before
    saved = clubs.save_club(before, after, records)
    broadcast_change(before, "members")
    return saved
