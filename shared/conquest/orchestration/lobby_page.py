"""Publishes `lobby.json` and the front page."""

from conquest.core import aws, clock
from conquest.daily.models import get_puzzle_store
from conquest.news.queries import get_front_page_news
from conquest.orchestration.game_catalog import build_game_catalog
from conquest.publish import s3, seasons, websocket
from conquest.publish.models import PublicLobby
from conquest.publish.renderer import render_template
from conquest.publish.visibility import get_side
from conquest.wars.lobby_selection import select_wars


def refresh_lobby() -> None:
    """`lobby.json` uses the front page's version, so that one query of the lists serves both."""
    snapshots: list[PublicLobby] = []

    def render_front_page() -> str:
        snapshots.append(_build_lobby())
        return render_template(
            "front.html",
            lobby=snapshots[-1],
            news=get_front_page_news(withheld_titles=_list_puzzle_titles()),
            games=build_game_catalog(),
            get_side=get_side,
            origin=aws.get_site_origin(),
        )

    version, changed = s3.put_if_changed("index.html", render_front_page)
    body = snapshots[-1].copy_with(version=version).model_dump_json()
    s3.put_if_newer("lobby.json", body, (version,), current=s3.get_object_version("lobby.json"))
    if changed:
        websocket.broadcast_update(websocket.LOBBY_TOPIC, {"lobby": clock.now()})
    seasons.refresh_standings()


def _list_puzzle_titles() -> list[str]:
    puzzles = get_puzzle_store().get(str(clock.today()))
    return puzzles.list_titles() if puzzles else []


def _build_lobby() -> PublicLobby:
    return PublicLobby(
        waiting=select_wars("waiting", 30, lambda: _load_published_lobby().waiting),
        live=select_wars("live", 15, lambda: _load_published_lobby().live),
        finished=select_wars("finished", 10, lambda: _load_published_lobby().finished),
    )


def _load_published_lobby() -> PublicLobby:
    body = s3.find_object_body("lobby.json")
    if body is None:
        return PublicLobby(waiting=[], live=[], finished=[])
    return PublicLobby.model_validate_json(body, extra="ignore")
