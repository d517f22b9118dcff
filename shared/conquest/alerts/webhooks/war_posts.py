"""Derives a war's webhook posts from its current state. They hold only what the war's public pages show."""

from functools import partial
from itertools import islice, takewhile

from conquest.alerts.queue import list_webhook_owners
from conquest.alerts.webhooks import outbox
from conquest.core import clock
from conquest.core.scalar_types import TurnNumber
from conquest.engine.narration.text import join_with_and, to_plain_text
from conquest.games.registry import get_game, get_narrator
from conquest.publish import paths
from conquest.publish.dispatch_pages import build_headline
from conquest.publish.results import get_public_result
from conquest.store import steps, wars, webhooks
from conquest.store.models.war import War
from conquest.store.models.webhooks import Post, PostCursor, Webhook, WebhookOwner

MAX_DISPATCH_COUNT = 50
"""For one job. Only a war that bots play on alone resolves more turns between two jobs."""


def enqueue_war_posts(war_id: str) -> None:
    """Idempotent."""
    war = wars.load_war(war_id)
    if war.status not in ("live", "finished"):
        return
    for owner in _list_owners(war):
        outbox.enqueue_posts(owner, war_id, partial(_build_posts, war_id))


def _list_owners(war: War) -> list[WebhookOwner]:
    """Omits the table's webhook if the club's has the same URL, which would get each post twice."""
    owners = list_webhook_owners(war)
    if len(owners) == 1:
        return owners
    return list({webhook.url: owner for owner in owners if (webhook := webhooks.find_webhook(owner))}.values())


def _build_posts(war_id: str, webhook: Webhook, cursor: PostCursor | None) -> tuple[list[Post], PostCursor | None]:
    # Read after `cursor`, so that a slow job cannot move the cursor back to an older state.
    war = wars.load_war(war_id)
    ended_at = war.outcome.ended_at
    if ended_at and ended_at < max(webhook.created_at, clock.now() - clock.DAY):
        return [], cursor
    posts = _build_dispatch_posts(war, webhook, cursor)
    key = _get_state_key(war)
    if cursor is None or cursor.key != key:
        posts += _build_state_posts(war)
    dispatch_turn = next((step.turn for step in steps.iterate_closing_steps(war)), TurnNumber(0))
    return posts, PostCursor(key=key, dispatch_turn=dispatch_turn)


def _build_dispatch_posts(war: War, webhook: Webhook, cursor: PostCursor | None) -> list[Post]:
    """Returns a post for each turn that resolved after `cursor` and after the webhook was created."""
    last_posted_turn = cursor.dispatch_turn if cursor else 0
    closing_steps = takewhile(
        lambda step: step.turn > last_posted_turn and step.at >= webhook.created_at, steps.iterate_closing_steps(war)
    )
    format_turn_name = get_narrator(war.settings.game).format_turn_name
    return [
        Post(
            at=clock.now(),
            text=f"{_format_label(war)}, {format_turn_name(step.turn).lower()}: {build_headline(war, step.number)}",
            path=paths.get_dispatch_path(war.id, step.turn),
        )
        for step in reversed(list(islice(closing_steps, MAX_DISPATCH_COUNT)))
    ]


def _get_state_key(war: War) -> str:
    """Changes with the turn, and when a single seat becomes awaited, but not with each submission."""
    if war.status == "finished":
        return "finished"
    if war.is_paused:
        return "paused"
    sole_awaited = (war.awaited_seats, war.clock.started_at) if len(war.awaited_seats) == 1 else None
    return str((war.epoch, war.progress.turn, sole_awaited))


def _build_state_posts(war: War) -> list[Post]:
    """Returns the result, the pause or the awaited players, or nothing if only bots are awaited."""
    label, path = _format_label(war), paths.get_war_page_path(war.id)
    if result := get_public_result(war):
        return [Post(at=clock.now(), text=f"{label} is over. {result.summary}", path=path, thread=war.id)]
    if war.is_paused:
        return [Post(at=clock.now(), text=f"{label} is paused.", path=path, thread=war.id)]
    names = [war.seats[seat].name for seat in war.awaited_seats if seat not in war.clock.bot_controlled_seats]
    if not names:
        return []
    turn_name = get_narrator(war.settings.game).format_turn_name(war.progress.turn).lower()
    text = f"{label}, {turn_name}: waiting for {to_plain_text(join_with_and(names))}."
    return [Post(at=clock.now(), text=text, path=path, thread=war.id)]


def _format_label(war: War) -> str:
    return f"{war.name} ({get_game(war.settings.game).title})"
