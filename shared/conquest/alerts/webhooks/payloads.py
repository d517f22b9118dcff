"""Builds each service's request, in which a post's text can neither mention, link nor format."""

import html
import re
from collections.abc import Sequence

from pydantic import JsonValue

from conquest.core import aws
from conquest.core.sanitization import sanitize_text, truncate_text
from conquest.store.models.webhooks import Post, WebhookService

MAX_CONTENT_LENGTH = 2000
"""Discord's limit, which is lower than Slack's."""
MAX_TEXT_LENGTH = 350
"""Escaping multiplies a length by five at most, so that one post always fits in a request."""
DISCORD_SUPPRESS_EMBEDS_FLAG = 1 << 2
# A zero-width space after one of these breaks a mention, a channel name, an emoji code, a URL or a bare domain.
AUTOLINK_TRIGGER = re.compile(r"[@#:.。．｡](?=\S)")
DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:-]|(?<=^\d)\.|(?<=^\d\d)\.")


def count_fitting_posts(service: WebhookService, posts: Sequence[Post]) -> int:
    """Returns how many of the first `posts` fit in one request."""
    length = 0
    for index, post in enumerate(posts):
        length += len(_format_line(service, post).encode("utf-16-le")) // 2 + 1
        if index and length > MAX_CONTENT_LENGTH:
            return index
    return len(posts)


def build_payload(service: WebhookService, posts: Sequence[Post]) -> dict[str, JsonValue]:
    content = "\n".join(_format_line(service, post) for post in posts)
    if service == "discord":
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": DISCORD_SUPPRESS_EMBEDS_FLAG}
    return {"text": content, "mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}


def build_request_url(service: WebhookService, url: str) -> str:
    """Without `wait`, Discord reports success before it has stored the message."""
    return f"{url}{'&' if '?' in url else '?'}wait=true" if service == "discord" else url


def _format_line(service: WebhookService, post: Post) -> str:
    text = truncate_text(sanitize_text(post.text), MAX_TEXT_LENGTH)
    text = AUTOLINK_TRIGGER.sub("\\g<0>\u200b", text)
    escaped = DISCORD_MARKUP.sub(r"\\\g<0>", text) if service == "discord" else html.escape(text, quote=False)
    return f"{escaped} {aws.get_site_origin()}{post.path}"
