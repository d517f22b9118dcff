"""Opens a table, adds and removes its seats, and starts the war."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from conquest.core import clock, entropy
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.invitations import generate_invitation, is_valid_invitation
from conquest.core.sanitization import fold_punctuation
from conquest.core.scalar_types import SeatIndex
from conquest.engine.protocol import BotLevel
from conquest.games.registry import get_game
from conquest.players import blocks
from conquest.store import accounts, site_flags, wars
from conquest.store.models.affiliation import Affiliation
from conquest.store.models.seat import Seat
from conquest.store.models.war import War
from conquest.store.models.war_parts import Lobby
from conquest.store.models.war_settings import WarSettings
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict
from conquest.wars import (
    bot_limits,
    club_guards,
    dice_secrets,
    guards,
    naming,
    ready_check,
    relay_members,
    team_seating,
)
from conquest.wars.idle_tables import reset_idle_deadline
from conquest.wars.settings_validation import validate_settings
from conquest.wars.table_webhooks import remove_departing_host_webhook

NEW_TABLE_LIMIT = RateLimit("new tables in an hour", 300, clock.HOUR)
BOT_NAMES = (
    "Anvil", "Bastion", "Cannon", "Dragoon", "Ember", "Falcon", "Granite", "Halberd",
    "Ironside", "Javelin", "Kestrel", "Lancer", "Mortar", "Nomad", "Onager",
)  # fmt: skip


def generate_war_id(creator_id: str, idempotency_key: str | None = None) -> str:
    """`creator_id` is the host's id or, for a rematch, the previous war's."""
    return entropy.generate_id("war_id", creator_id, idempotency_key)


def open_seated_war(war_id: str, settings: WarSettings, seats: Sequence[Seat], affiliation: Affiliation) -> War:
    """Creates a war that starts at once with `seats`, unless `war_id` exists. `settings` must be validated."""
    # A tournament round's deadline does not move, so a vacation would run out its clock.
    settings = settings.copy_with(seats=len(seats), honors_vacation=False)
    war = _build_empty_table(war_id, settings, seats[0].player, affiliation)
    return _insert_table(reduce(_add_seat, seats, war))


def open_table(
    host: Seat,
    settings: WarSettings,
    bots: Sequence[BotLevel] = (),
    war_id: str | None = None,
    champions: Sequence[Seat] = (),
    rematch_of: str | None = None,
    affiliation: Affiliation | None = None,
    name: str = "",
    bot_teams: Sequence[int | None] = (),
    idempotency_key: str | None = None,
) -> War:
    """For a rematch, `champions` are the winners' seats in the previous war, and `bot_teams` the teams of `bots`."""
    settings = validate_settings(settings, bots)
    if idempotency_key:
        war_id = generate_war_id(host.player or "", idempotency_key)
        # Returns before the quotas are charged again.
        if existing := wars.find_war(war_id):
            return existing
    if notice := site_flags.get_pause_notice():
        raise RequestError("paused", notice)
    bot_limits.charge_bot_seats(host.player or "", bots)
    NEW_TABLE_LIMIT.consume_quota(host.player or "")
    war_id = war_id or generate_war_id(host.player or "")
    war = (
        _build_empty_table(war_id, settings, host.player, affiliation or Affiliation())
        .with_lobby(
            custom_name=naming.build_custom_name(name, host.player),
            reserved_player_ids=[seat.player for seat in champions if seat.player],
        )
        .with_rematch(previous_war_id=rematch_of)
    )
    war = _add_seat(war, host)
    champion_counts = Counter((seat.bot, seat.team) for seat in champions)
    for number, level in enumerate(bots):
        bot_seat = _build_bot_seat(war, level, bot_teams[number] if bot_teams else None)
        war = _add_seat(war, bot_seat.copy_with(champion=champion_counts[level, bot_seat.team] > 0))
        champion_counts[level, bot_seat.team] -= 1
    return _insert_table(war)


@retry_on_conflict
def join_table(war_id: str, new_seat: Seat, invitation: str | None) -> War:
    return save_new_seat(wars.load_war(war_id), new_seat, invitation)


def save_new_seat(war: War, new_seat: Seat, invitation: str | None) -> War:
    """Changes nothing if the player has a seat. Raises ConditionFailedError unless the stored war is `war`."""
    if war.find_seat(new_seat.player or "") is not None:
        return war
    guards.require_waiting(war)
    if new_seat.player in war.lobby.removed_player_ids:
        raise RequestError("removed", "The host has removed you from this table.")
    if club_guards.is_members_only(war):
        club_guards.require_club_member(war, new_seat.player or "")
    elif war.settings.private and not is_valid_invitation(invitation, war.lobby.invitation):
        raise RequestError(
            "not_invited", "This table is private. Ask someone seated there for a fresh invitation link."
        )
    blocks.require_not_blocked(new_seat.player or "", war.players)
    return _save_table(war, _add_seat(war, new_seat))


@retry_on_conflict
def add_bot(war_id: str, player: str, level: BotLevel, team: int | None = None) -> War:
    war = _load_hosted_table(war_id, player)
    with_bot = _add_seat(war, _build_bot_seat(war, level, team))
    bot_limits.charge_bot_seats(player, [level])
    return _save_table(war, ready_check.record_presence(with_bot, player))


@retry_on_conflict
def choose_team(war_id: str, player: str, team: int, name: str | None = None) -> War:
    """Moves the seat of `player` to `team`. With `name`, the host moves that seat instead. Idempotent."""
    war = wars.load_war(war_id)
    own_seat = guards.require_seat(war, player)
    guards.require_waiting(war)
    seat = own_seat if name is None else _require_named_seat(war, name)
    if seat != own_seat:
        guards.require_host(war, player)
    return _save_table(war, team_seating.move_to_team(war, seat, team))


@retry_on_conflict
def leave_table(war_id: str, player: str) -> War:
    war = wars.load_war(war_id)
    seat = guards.require_seat(war, player)
    guards.require_waiting(war)
    if war.seats[seat].is_shared:
        return relay_members.save_departure(war, seat, player)
    return _save_table(war, _remove_seat(war, seat))


@retry_on_conflict
def remove_seat_by_name(war_id: str, player: str, name: str) -> War:
    """Identifies the seat by `name`, because seat indexes shift when a player leaves."""
    war = _load_hosted_table(war_id, player)
    seat = _require_named_seat(war, name)
    removed = war.seats[seat].players
    if player in removed:
        raise RequestError("own_seat", "To give up your own seat, leave the table.")
    return _save_table(
        war, _remove_seat(war, seat).with_lobby(removed_player_ids=[*war.lobby.removed_player_ids, *removed])
    )


@retry_on_conflict
def revoke_invitation(war_id: str, player: str) -> War:
    war = _load_hosted_table(war_id, player)
    return _save_table(war, war.with_lobby(invitation=generate_invitation("invitation", war_id)))


@retry_on_conflict
def start_war(war_id: str, player: str) -> War:
    war = wars.load_war(war_id)
    guards.require_seat(war, player)
    if war.status in ("starting", "live"):
        return war
    guards.require_waiting(war)
    game = get_game(war.settings.game)
    min_seat_count = game.seat_counts[0]
    if len(war.seats) < min_seat_count:
        raise RequestError("too_few", f"A war needs at least {min_seat_count} generals. Invite a friend or seat a bot.")
    game.validate_table(game.options_codec.load(war.settings.options), len(war.seats))
    return _save_table(war, _mark_starting(ready_check.record_presence(war, player)))


@retry_on_conflict
def confirm_ready(war_id: str, player: str) -> War:
    """Starts the war if it was waiting only for this confirmation. Idempotent."""
    war = wars.load_war(war_id)
    guards.require_seat(war, player)
    if war.status != "waiting":
        return war
    confirmed = ready_check.record_presence(war, player)
    return _save_table(war, _mark_starting(confirmed) if war.ready_check else confirmed)


@retry_on_conflict
def remove_unready_players(war_id: str) -> War:
    """Frees the seats of the players who let a ready check expire. They may join again."""
    war = after = wars.load_war(war_id)
    if war.ready_check is None or clock.now() < war.ready_check.deadline:
        return war
    for seat, occupant in reversed(war.enumerate_seats()):
        if occupant.player in war.ready_check.players:
            after = _remove_seat(after, seat)
    return _save_table(war, after)


def _build_empty_table(war_id: str, settings: WarSettings, host: str | None, affiliation: Affiliation) -> War:
    return War(
        id=war_id,
        settings=settings,
        host=host,
        lobby=Lobby(invitation=generate_invitation("invitation", war_id), opened_at=clock.now()),
        seats=[],
        secrets=dice_secrets.generate_secrets(get_game(settings.game), war_id),
        affiliation=affiliation,
    )


@retry_on_conflict
def _insert_table(war: War) -> War:
    return wars.find_war(war.id) or _save_table(None, war)


def _save_table(before: War | None, after: War) -> War:
    """Every change that a player makes to a waiting table counts as activity."""
    if before:
        remove_departing_host_webhook(before, after)
    checked = ready_check.apply_ready_check(after, previous_seat_count=(before or after).settings.seats)
    return wars.save_war(before, reset_idle_deadline(checked))


def _load_hosted_table(war_id: str, player: str) -> War:
    war = wars.load_war(war_id)
    guards.require_host(war, player)
    guards.require_waiting(war)
    return war


def _require_named_seat(war: War, name: str) -> SeatIndex:
    for number, seat in war.enumerate_seats():
        if fold_punctuation(seat.name) == fold_punctuation(name):
            return number
    raise NotFoundError("no_such_seat", "Nobody of that name is at this table.")


def _build_bot_seat(war: War, level: BotLevel, team: int | None) -> Seat:
    taken = {seat.name for seat in war.seats}
    return Seat(name=next(f"Bot {name}" for name in BOT_NAMES if f"Bot {name}" not in taken), bot=level, team=team)


def _add_seat(war: War, seat: Seat) -> War:
    if len(war.seats) == war.settings.seats:
        raise RequestError("table_full", "This table is full, and is about to start.")
    seat = seat if war.settings.honors_vacation else seat.copy_with(vacation_until=None)
    # A champion who has since deleted their account needs no seat.
    others = [
        player for player in war.lobby.reserved_player_ids if player != seat.player and accounts.find_account(player)
    ]
    if len(war.seats) + len(others) >= war.settings.seats:
        raise RequestError("seat_kept", "The last seat is kept for the champion. The table can start without them.")
    seat = seat.copy_with(champion=True) if seat.player in war.lobby.reserved_player_ids else seat
    war = team_seating.add_to_team(war, seat).with_lobby(reserved_player_ids=others)
    return _mark_starting(war) if len(war.seats) == war.settings.seats else war


def _mark_starting(war: War) -> War:
    starting = war.copy_with(status="starting", settings=war.settings.copy_with(seats=len(war.seats)))
    return (
        team_seating.sort_seats_by_team(starting)
        .with_schedule(started_at=clock.now())
        .with_lobby(reserved_player_ids=[])
    )


def _remove_seat(war: War, seat: SeatIndex) -> War:
    war = naming.clear_custom_name_by_author(war, war.seats[seat].player)
    seats = [other for number, other in war.enumerate_seats() if number != seat]
    players = [other.player for other in seats if other.player]
    if not players:
        return war.copy_with(status="closed", seats=[], host=None)
    return war.copy_with(seats=seats, host=war.host if war.host in players else players[0])
