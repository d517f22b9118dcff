"""Posts a tournament's round reports, draws and champion to its club's webhook."""

from conquest.alerts.webhooks import outbox
from conquest.chat import club_names
from conquest.chat.segments import to_segments
from conquest.core import clock
from conquest.publish import paths
from conquest.store.models.chat import Segments
from conquest.store.models.club import Club, MemberNumber
from conquest.store.models.tournament import Tournament
from conquest.store.models.webhooks import Post, PostCursor, Webhook, WebhookOwner
from conquest.tournaments import reports


def enqueue_announcement(tournament: Tournament, club: Club, idempotency_key: str) -> None:
    """Queues the report of the last complete round and the current announcement, once for each `idempotency_key`."""

    def build_posts(_webhook: Webhook, _cursor: PostCursor | None) -> tuple[list[Post], PostCursor]:
        path = paths.get_tournament_page_path(tournament.id)
        posts = [Post(at=clock.now(), text=_format_segments(club, text), path=path) for text in _list_texts(tournament)]
        return posts, PostCursor(key="queued")

    outbox.enqueue_posts(WebhookOwner("club", club.id), idempotency_key, build_posts)


def _list_texts(tournament: Tournament) -> list[Segments]:
    announcement = reports.build_announcement(tournament)
    index = len(tournament.rounds) - (1 if tournament.status == "finished" else 2)
    if index < 0 or tournament.status == "cancelled":
        return [announcement]
    heading = f"{tournament.name}, {reports.get_round_name(tournament, index).lower()}: "
    return [[heading, *to_segments(reports.build_round_report(tournament, index))], announcement]


def _format_segments(club: Club, segments: Segments) -> str:
    people = club_names.resolve_people(club, (MemberNumber(part) for part in segments if isinstance(part, int)))
    return club_names.format_announcement(segments, people)
