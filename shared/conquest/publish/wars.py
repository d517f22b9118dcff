"""Publishes a war in this order: immutable files, pages, `war.json`, then a WebSocket update.

The pages of a running war's new steps are written last instead, so that players do not wait for them.
"""

from collections.abc import Callable
from datetime import date

from conquest.core import aws, clock
from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SeatIndex, StepNumber, TurnNumber
from conquest.engine.dice import compute_commitment
from conquest.games.registry import get_glossary, get_narrator
from conquest.publish import dispatches, history, paths, s3, websocket
from conquest.publish.history import HistoryStatus
from conquest.publish.models import (
    DailyNews,
    LatestDispatch,
    PublicFormerOccupant,
    PublicReadyCheck,
    PublicRelay,
    PublicRelayMember,
    PublicSeat,
    PublicWar,
    SubmissionStatus,
)
from conquest.publish.progress import PublishProgress
from conquest.publish.proposals import build_public_proposals
from conquest.publish.renderer import render_template
from conquest.publish.results import get_public_result
from conquest.publish.teams import get_starting_index, list_team_members
from conquest.publish.visibility import build_view, find_map, get_side
from conquest.store import history_jobs, steps
from conquest.store.models import electorate
from conquest.store.models.relay import Relay
from conquest.store.models.war import War

FALLBACK_HEADLINE = "The dispatch is being prepared"

NewStepsCallback = Callable[[War, int], None]
"""Called before the WebSocket update that announces new steps, with the number of the step published before them."""


def publish_war(
    war: War, get_news: Callable[[War, date], DailyNews | None], on_new_steps: NewStepsCallback | None = None
) -> bool:
    """Idempotent, and safe to run concurrently for the same war. Returns whether to enqueue a history batch."""
    key = paths.get_object_key(paths.get_war_document_path(war.id))
    war_document = s3.get_object_version(key)
    today = clock.today()
    version = _get_document_version(war, today)
    if war_document and war_document.version > version:
        return False
    stored = PublishProgress.parse_metadata(war_document, war.epoch)
    previous, stored_page = _confirm_pending_pages(war, stored)
    has_missing_pages = previous.step < stored.step
    is_current = war_document is not None and war_document.version == version
    if is_current and not has_missing_pages:
        return False
    version = (*version, 1) if is_current else version  # The repair replaces the stored progress.

    isolator, new_steps = Isolator(war.id), range(previous.step + 1, war.progress.step + 1)
    is_full_publish = previous.last_full_publish_version != war.publication.last_full_publish_version
    defers_pages = not has_missing_pages and history.can_defer_pages(war, previous)
    status = HistoryStatus(previous.revealed, previous.preparing)
    if defers_pages:
        history.publish_steps(war, new_steps)
    elif is_full_publish:
        status = history.publish_new_history(war, previous, isolator)
    public = build_public_war(war, get_news(war, today) if war.status == "live" else None, status, isolator)
    if is_full_publish and not defers_pages:
        _publish_page(war, public, version, stored_page, isolator)
    if isolator.failed_parts:
        # Not queued now: the sweep queues it when its retry is due.
        history_jobs.request_retry(war, is_repeated_failure=previous.has_failures)
    progress = PublishProgress(
        epoch=war.epoch,
        render_revision=war.publication.render_revision,
        last_full_publish_version=war.publication.last_full_publish_version,
        revealed=status.is_revealed,
        preparing=status.is_preparing,
        has_failures=bool(isolator.failed_parts) or (previous.has_failures and not is_full_publish),
        step=war.progress.step,
        day=today,
        first_pending_step=StepNumber(new_steps.start) if defers_pages else None,
    )
    body = public.model_dump_json()
    if s3.put_if_newer(
        key, body, version, current=war_document, extra_metadata={"progress": progress.model_dump_json()}
    ):
        if on_new_steps and new_steps:
            on_new_steps(war, previous.step)
        _broadcast_war_update(war, public, has_only_submissions=previous == progress)
    if defers_pages and not _publish_deferred_pages(war, public, version, stored_page, new_steps):
        return publish_war(war, get_news)  # Finds the pages missing, so it defers nothing and records the failure.
    return status.has_new_job


def _confirm_pending_pages(war: War, stored: PublishProgress) -> tuple[PublishProgress, s3.ObjectVersion | None]:
    """Returns `stored`, rewound if its deferred pages were not written, and the page's version if that was read."""
    if stored.first_pending_step is None:
        return stored, None
    page, progress = s3.get_object_version(_get_page_key(war)), stored.copy_with(first_pending_step=None)
    if page is None or page.version < (stored.epoch, stored.last_full_publish_version):
        progress = progress.copy_with(step=stored.first_pending_step - 1, last_full_publish_version=-1)
    return progress, page


def _publish_deferred_pages(
    war: War, public: PublicWar, version: s3.Version, stored_page: s3.ObjectVersion | None, new_steps: range
) -> bool:
    """Returns False, without writing the war's page, if a page failed to render."""
    isolator = Isolator(war.id)
    history.publish_step_pages(war, new_steps, isolator)
    if not isolator.failed_parts:
        _publish_page(war, public, version, stored_page, isolator)
    return not isolator.failed_parts


def load_progress(war: War) -> PublishProgress:
    return PublishProgress.parse_metadata(
        s3.get_object_version(paths.get_object_key(paths.get_war_document_path(war.id))), war.epoch
    )


def _broadcast_war_update(war: War, public: PublicWar, has_only_submissions: bool) -> None:
    message: websocket.Message = {"war": war.id, "version": war.version}
    if has_only_submissions:
        receipts = [seat.receipt for seat in public.seats]
        status = SubmissionStatus(
            epoch=war.epoch,
            since=war.publication.last_full_publish_version,
            awaited=war.awaited_seats,
            receipts=receipts,
        )
        websocket.broadcast_update(war.id, message, checkmarks=status)
    else:
        websocket.broadcast_update(war.id, message, pointer=public)


def is_published(war: War) -> bool:
    war_document = s3.get_object_version(paths.get_object_key(paths.get_war_document_path(war.id)))
    return war_document is not None and war_document.version >= _get_document_version(war, clock.today())


def _get_document_version(war: War, today: date) -> s3.Version:
    """The day is part of it because a live war's weather changes at midnight with no write to the war."""
    return (war.epoch, war.version, today.toordinal() if war.status == "live" else 0)


def build_public_war(war: War, news: DailyNews | None, status: HistoryStatus, isolator: Isolator) -> PublicWar:
    has_next_roll = war.status in ("waiting", "starting", "live")
    return PublicWar(
        id=war.id,
        name=war.name,
        epoch=war.epoch,
        version=war.version,
        terms=war.settings,
        status=war.status,
        seats=[_build_public_seat(war, number) for number, _ in war.enumerate_seats()],
        commitment=compute_commitment(bytes.fromhex(war.secrets.next_secret)) if has_next_roll else None,
        sealed_commitment=compute_commitment(bytes.fromhex(war.secrets.deck_secret)),
        turn=war.progress.turn,
        step=war.progress.step,
        steps=paths.get_steps_directory(war.id, war.epoch, status.is_revealed),
        preparing=status.is_preparing,
        awaited=war.awaited_seats,
        turn_opened_at=war.clock.started_at,
        deadline=war.clock.deadline,
        started_at=war.schedule.started_at,
        ends_at=war.schedule.ends_at,
        ended_at=war.outcome.ended_at,
        ending=war.outcome.reason,
        result=get_public_result(war),
        held_up_by=war.outcome.stalling_seats,
        standings=war.standings,
        view=build_view(war, steps.load_step(war, war.progress.step), None) if war.progress.step >= 0 else None,
        weather=news.weather if news else None,
        invented_news=news.is_sample if news and not news.is_stale else war.uses_sample_board,
        news_is_down=bool(news and news.is_stale),
        dispatch=_build_latest_dispatch(war, isolator) if war.progress.resolved_turn_count else None,
        teams=list_team_members(war),
        seats_kept=len(war.lobby.reserved_player_ids),
        rematch_offered=war.rematch.is_open,
        rematch_started=war.rematch.state == "started",
        ready_check=_build_ready_check(war),
        paused_until=war.pause.resumes_at if war.is_paused else None,
        proposals=build_public_proposals(war),
    )


def _build_ready_check(war: War) -> PublicReadyCheck | None:
    if war.ready_check is None:
        return None
    seats = [number for number, seat in war.enumerate_seats() if seat.player in war.ready_check.players]
    return PublicReadyCheck(seats=seats, deadline=war.ready_check.deadline)


def _build_public_seat(war: War, number: SeatIndex) -> PublicSeat:
    seat, now = war.seats[number], clock.now()
    is_absent = electorate.is_absent(war, number, now)
    return PublicSeat(
        name=seat.name,
        side=get_side(war.settings, get_starting_index(war, number)),
        player=seat.player,
        bot=seat.bot,
        host=seat.player is not None and seat.player == war.host,
        champion=seat.champion,
        away=seat.away,
        resigned=seat.resigned_on is not None,
        receipt=war.submissions[number].receipt if number in war.submissions else None,
        absent=is_absent,
        on_offer=is_absent and seat.takeover_invitation is not None,
        vacation_until=seat.vacation_until
        if war.status != "finished" and electorate.is_on_vacation(war, number, now)
        else None,
        former_occupants=[
            PublicFormerOccupant(
                name=former.name, player=former.player, last_turn=former.replaced_on, has_left=former.has_left
            )
            for former in seat.former_occupants
        ],
        relay=build_public_relay(seat.relay) if seat.relay and seat.players != [seat.player] else None,
        prediction_count=war.prediction_counts.get(number, 0),
    )


def build_public_relay(relay: Relay) -> PublicRelay:
    members = [PublicRelayMember(name=m.name, player=m.player, absent=m.is_absent) for m in relay.members]
    return PublicRelay(members=members, mover=relay.mover)


def _build_latest_dispatch(war: War, isolator: Isolator) -> LatestDispatch:
    turn, headline = war.progress.resolved_turn_count, FALLBACK_HEADLINE
    with isolator.isolate("headline"):
        headline = dispatches.get_latest_headline(war)
    return LatestDispatch(turn=turn, headline=headline, path=paths.get_dispatch_path(war.id, TurnNumber(turn)))


def _get_page_key(war: War) -> str:
    return paths.get_object_key(paths.get_war_page_path(war.id))


def _publish_page(
    war: War, public: PublicWar, version: s3.Version, stored_page: s3.ObjectVersion | None, isolator: Isolator
) -> None:
    """If rendering fails the previous page stays, and its script still loads the current `war.json`."""
    key, page = _get_page_key(war), None
    with isolator.isolate("page"):
        page = render_template(
            "match.html",
            turn_name=get_narrator(war.settings.game).format_turn_name,
            war=public,
            map=find_map(war),
            glossary=get_glossary(war.settings.game),
            origin=aws.get_site_origin(),
        )
    if page is not None:
        s3.put_if_newer(key, page, version, current=stored_page or s3.get_object_version(key))
