"""The front page's "Use the real news", against a loopback news server."""

import re
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.testclient import TestClient

from conquest_infra.local.console import Console
from conquest_infra.local.database import FILE_NAME
from tests.support.local_server import run_local_server
from tests.support.news_factory import build_rss, run_news_server

BUTTON = ">Use the real news</button>"
SAMPLE_NOTICE = "This is a sample week"
STORM_TITLE = "Severe flooding hits Hobart after torrential rain"


@contextmanager
def run_site_with_feed(*arguments):
    with run_news_server() as feed_server:
        sources = {"NEWS_GDELT_URL": feed_server.url, "NEWS_FEEDS": f"{feed_server.url}/dead,{feed_server.url}/feed"}
        with (
            run_local_server(*arguments, **sources, NO_PROXY="127.0.0.1") as site,
            httpx.Client(base_url=site.url, trust_env=False, timeout=180, follow_redirects=True) as client,
        ):
            yield feed_server, site, client


def test_the_operator_switches_to_the_real_news_and_back_and_the_choice_is_remembered():
    with run_site_with_feed() as (feed_server, site, client):

        def switch_news(source):
            return client.post(f"/local/news?source={source}", headers={"Origin": site.url})

        assert BUTTON not in client.get("/").text
        assert switch_news("live").status_code == 401
        client.get(re.search(r"http://\S+\?token=\S+", site.output)[0])
        front_page = client.get("/").text
        assert BUTTON in front_page
        assert f"will contact {feed_server.url.removeprefix('http://')}," in front_page
        assert feed_server.requested_names == []

        failure = switch_news("live")
        assert (failure.status_code, "No source gave a story" in failure.text) == (502, True)
        assert SAMPLE_NOTICE in client.get("/").text

        feed_server.files["feed"] = build_rss((STORM_TITLE, "https://a.example/1", site.now() - 60))
        front_page = switch_news("live").text
        assert (STORM_TITLE in front_page, 'data-province="hobart-au"' in front_page) == (True, True)
        assert (SAMPLE_NOTICE in front_page, BUTTON in front_page) == (False, False)
        assert switch_news("live").status_code == 200
        assert feed_server.requested_names.count("feed") == 2

        site.restart()
        site.advance(0)
        assert STORM_TITLE in client.get("/").text

        assert SAMPLE_NOTICE in switch_news("sample").text
        site.kill()
        # Otherwise a start with `--news live` would skip the set-up, and serve the sample's front page.
        with closing(sqlite3.connect(site.data / FILE_NAME)) as database:
            assert database.execute("SELECT * FROM set_ups").fetchall() == []
        feed_server.requested_names.clear()
        site.start()
        site.advance(0)
        assert (BUTTON in client.get("/").text, feed_server.requested_names) == (True, [])


def test_the_news_option_disables_the_switch():
    with run_site_with_feed("--news", "live") as (_, site, client):
        assert "Use the " not in client.get("/local/", headers=site.operator_headers).text
        assert client.post("/local/news?source=sample", headers=site.operator_headers).status_code == 409


def test_the_launch_token_signs_in_one_browser():
    console = Console(SimpleNamespace(), "operator-secret", SimpleNamespace())
    client = TestClient(Starlette(routes=[Route("/local/", console.handle_request)]), follow_redirects=False)
    responses = [client.get(f"/local/?launch={token}") for token in ("wrong", *[console.launch_token] * 2)]
    assert [response.headers["location"] for response in responses] == ["/"] * 3
    assert ["operator-secret" in response.headers.get("set-cookie", "") for response in responses] == [
        False,
        True,
        False,
    ]
