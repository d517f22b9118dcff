"""Publishes a war's dispatches, their index and, when it ends, the review and the record."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from conquest.core.isolation import Isolator
from conquest.core.scalar_types import StepNumber
from conquest.engine.dice import compute_commitment
from conquest.engine.map_models import Week
from conquest.games.registry import get_game, uses_news
from conquest.publish import dispatch_pages, paths, s3
from conquest.publish.narration_inputs import is_last_dispatch
from conquest.publish.record import DeckSecret, get_week_path, serialize_record
from conquest.publish.redaction import redact_unresolved_orders
from conquest.publish.visibility import is_revealed
from conquest.store import steps
from conquest.store.models.war import War
from conquest.store.stored_names import get_stored_fields


class Page(NamedTuple):
    path: str
    version: s3.Version
    render: Callable[[], str]


def publish_dispatches(war: War, numbers: range, isolator: Isolator) -> int:
    """Writes the dispatch of each step in `numbers` that closes a turn, and returns the count of those steps.

    Idempotent and safe to run concurrently: a page with an outdated player name never replaces a newer one.
    """
    if 0 in numbers and (week := _find_week(war)):
        s3.put_object(
            paths.get_object_key(get_week_path(war.id, war.epoch)), week.model_dump_json(), s3.CACHE_IMMUTABLE
        )
    dispatch_count = 0
    for number in numbers:
        step = steps.load_step(war, StepNumber(number))
        if step.ends_turn:
            # The last dispatch states the result, so its version is above that of a copy written during the war.
            version = (
                (*_get_render_version(war), 1)
                if is_last_dispatch(war, StepNumber(number))
                else _get_render_version(war)
            )
            page = Page(
                paths.get_dispatch_path(war.id, step.turn), version, partial(dispatch_pages.render_dispatch, war, step)
            )
            _write_page(war, page, isolator, is_likely_new=len(numbers) == 1)
            dispatch_count += 1
    return dispatch_count


def publish_index(war: War, isolator: Isolator) -> None:
    """The list of dispatches, or the review once `war` is finished."""
    _write_page(war, _get_index_page(war), isolator)


def publish_review_placeholder(war: War) -> None:
    _write_placeholder(war, _get_index_page(war))


def publish_record(war: War, isolator: Isolator) -> bool:
    """Returns False if the record could not be serialized."""
    record = None
    with isolator.isolate("record"):
        record = _build_record_json(war)
    if record is not None:
        s3.put_if_newer(paths.get_object_key(paths.get_record_path(war.id)), record, (war.epoch,), current=None)
    return record is not None


def get_latest_headline(war: War) -> str:
    return dispatch_pages.build_headline(war, war.progress.turn_first_step - 1)


def _get_render_version(war: War) -> s3.Version:
    return (war.epoch, war.publication.render_revision, int(is_revealed(war)))


def _get_index_page(war: War) -> Page:
    is_finished = war.status == "finished"
    render = partial(dispatch_pages.render_review if is_finished else dispatch_pages.render_index, war)
    return Page(
        paths.get_dispatch_index_path(war.id), (*_get_render_version(war), war.progress.turn, int(is_finished)), render
    )


def _write_page(war: War, page: Page, isolator: Isolator, is_likely_new: bool = False) -> None:
    """Checks the stored version before rendering, so that a repeated batch skips the pages that it already wrote."""
    key = paths.get_object_key(page.path)
    current = None if is_likely_new else s3.get_object_version(key)
    if current and current.version >= page.version:
        return
    body = None
    with isolator.isolate("narration"):
        body = page.render()
    if body is None:
        _write_placeholder(war, page)
    else:
        s3.put_if_newer(key, body, page.version, current=current)


def _write_placeholder(war: War, page: Page) -> None:
    """Its version sorts just below `page.version`: it replaces any earlier revision, and the real page replaces it."""
    key, version = paths.get_object_key(page.path), (*page.version[:-1], page.version[-1] - 1, 1)
    s3.put_if_newer(key, dispatch_pages.render_placeholder(war, page.path), version, current=s3.get_object_version(key))


def _find_week(war: War) -> Week | None:
    return steps.load_war_map(war).week if uses_news(war.settings.game) else None


def _build_record_json(war: War) -> str:
    sealed = DeckSecret(
        commitment=compute_commitment(bytes.fromhex(war.secrets.deck_secret)), secret=war.secrets.deck_secret
    )
    log = redact_unresolved_orders(get_game(war.settings.game), steps.iterate_steps(war))
    flattened_steps = (get_stored_fields(step) | dict(step.proof or {}) | dict(step.transcript or {}) for step in log)
    return serialize_record(war, _find_week(war), sealed, flattened_steps)
