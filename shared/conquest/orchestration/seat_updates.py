"""A seat's view, events and choices after a move: returned to the mover, and sent to the other seats by WebSocket."""

from collections import defaultdict

from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SeatIndex, StepNumber
from conquest.orchestration.draft_views import ChoicesResponse, load_draft_response
from conquest.orchestration.player_views import (
    PlayerWar,
    SeatResponse,
    ViewResponse,
    build_seat_response,
    build_view_response,
    load_player_wars,
    load_steps_after,
)
from conquest.publish import websocket
from conquest.store import accounts, websocket_connections
from conquest.store.models.step import StoredStep
from conquest.store.models.war import War
from conquest.wars import guards, previews, step_commit


class SeatUpdate(ViewResponse):
    after: StepNumber
    """`log` has every public step after this one."""
    preview: ChoicesResponse | None
    """The choices for an empty draft. None if the seat is out of the war, or the war is over."""


class ActionResponse(SeatUpdate):
    seat: SeatResponse
    wars: list[PlayerWar] | None
    """The caller's unfinished wars, if `with_wars` is set and this war no longer awaits the seat."""


def build_action_response(war: War, player: str, step: StoredStep, with_wars: bool) -> ActionResponse:
    """`step` is the action's. After a retry it can be older than the war's latest step."""
    is_latest_public_step = step.number == war.progress.step and not step.private_step_index
    after = StepNumber(step.number - 1) if is_latest_public_step else war.progress.step
    is_awaited = guards.require_seat(war, player) in war.awaited_seats
    return ActionResponse(
        **dict(_build_seat_update(war, player, [step], after)),
        seat=build_seat_response(war, player),
        wars=load_player_wars(player, include_finished=False) if with_wars and not is_awaited else None,
    )


def send_seat_updates(war: War, previous_step: int) -> None:
    connection_ids_by_seat = _list_seat_connections(war)
    if not connection_ids_by_seat:
        return
    log = load_steps_after(war, StepNumber(previous_step))
    for seat, connection_ids in connection_ids_by_seat.items():
        if len(connection_ids) == len(log) == 1 and step_commit.find_action_salt(war, seat, log[0]):
            continue  # The seat's only page has this step from the response to its action.
        update = _build_seat_update(war, war.seats[seat].players[0], log, StepNumber(log[0].number - 1))
        websocket.send_payload(connection_ids, war.id, {"war": war.id, "seat_update": update})


def _list_seat_connections(war: War) -> dict[SeatIndex, list[str]]:
    """A connection outlives a sign-out or a ban, so its credential is checked again before it gets private data."""
    subscribers = websocket_connections.list_subscribers(war.id, war.players)
    accounts_by_id = accounts.find_accounts(subscriber.player for subscriber in subscribers)
    valid_credentials = {
        (account.id, credential.id)
        for account in accounts_by_id.values()
        if account.status == "active"
        for credential in account.credentials
    }
    connection_ids_by_seat = defaultdict(list)
    for connection_id, player, credential_id in subscribers:
        if (player, credential_id) in valid_credentials:
            connection_ids_by_seat[guards.require_seat(war, player)].append(connection_id)
    return connection_ids_by_seat


def _build_seat_update(war: War, player: str, log: list[StoredStep], after: StepNumber) -> SeatUpdate:
    seat, preview = guards.require_seat(war, player), None
    if war.status == "live" and seat in war.living_seats:
        with Isolator(war.id).isolate("preview"):  # The step is stored, so its response must not be an error.
            preview = ChoicesResponse(
                turn=war.progress.turn,
                choices=previews.compute_choices(war, seat, []).model_dump(mode="json", by_alias=True),
                draft=load_draft_response(war, player),
            )
    return SeatUpdate(**dict(build_view_response(war, player, log)), after=after, preview=preview)
