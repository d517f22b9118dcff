"""Builds finished wars, and extracts text from pages and from the DynamoDB table."""

import html
import json
import re
import zlib

from conquest.core import clock, entropy
from conquest.engine.protocol import Standing
from conquest.store.models.seat import Seat
from conquest.store.models.war import Secrets, War
from conquest.store.models.war_parts import Lobby, Outcome, Progress
from conquest.store.models.war_settings import WarSettings

BOT = Seat(name="Bot Anvil", bot="easy")


def build_seat(player, **overrides):
    return Seat(name=player.name, player=player.id, **{"turns_reported": 7, **overrides})


def build_finished_war(*generals, ranks=None, turns=7, terms=None, **outcome_fields):
    """A war that ends now. `generals` are clients or Seats, in rank order unless `ranks` is given."""
    seats = [general if isinstance(general, Seat) else build_seat(general) for general in generals]
    ranks = ranks or range(1, len(seats) + 1)
    return War(
        id=entropy.draw_hex(10, "war_id"),
        settings=WarSettings(seats=len(seats), **terms or {}),
        host=None,
        lobby=Lobby(invitation="", opened_at=0),
        secrets=Secrets(next_secret="", root="", remaining_link_count=0, deck_secret=""),
        seats=seats,
        status="finished",
        progress=Progress(turn=turns + 1, step=turns),
        standings=[Standing(seat=n, rank=rank, alive=True, points=0, holdings=1) for n, rank in enumerate(ranks)],
        outcome=Outcome(**{"reason": "last_turn", "ended_at": clock.now(), **outcome_fields}),
    )


def extract_text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def extract_table_rows(page):
    """The text of each body row of the page's HTML tables."""
    bodies = "".join(re.findall(r"<tbody>.*?</tbody>", page, re.DOTALL))
    return [extract_text(row) for row in re.findall(r"<tr.*?</tr>", bodies, re.DOTALL)]


def dump_table(stack):
    """Every DynamoDB item as JSON, with compressed attributes decompressed."""
    return json.dumps(
        stack.items(), ensure_ascii=False, default=lambda compressed: zlib.decompress(compressed).decode()
    )
