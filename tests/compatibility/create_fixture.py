"""Creates stored data that every later release must load: `python -m tests.compatibility.create_fixture DIRECTORY`.

Run it once for each new format. Never regenerate the directory of a released format.
"""

import gzip
import json
import lzma
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

import tests.conftest  # noqa: F401  The settings, which the product reads as it is imported.
from conquest.core.clock import HOUR, MINUTE
from conquest.games.registry import GAME_NAMES
from conquest.publish.compaction import COMPACTION_DELAY_SECONDS
from conquest_infra.local.database import FILE_NAME
from tests.compatibility import fixture_features
from tests.compatibility.war_play import play_until_turn
from tests.support.handler_harness import generate_salt
from tests.support.http_client import HttpPlayer
from tests.support.local_server import run_local_server


def start_practice_war(ada, ben, game, turn_count):
    return ada.start_war(ben, bots=["easy"], game=game, practice=True, pace={"kind": "blitz", "turns": turn_count})


def create_live_wars(ada, ben):
    """Returns the ids of a war in each game, in its second turn. Ada has moved or submitted in it, if she can."""
    war_ids = []
    for game in GAME_NAMES:
        war_id = start_practice_war(ada, ben, game, 3)
        if 0 in play_until_turn([ada, ben], war_id, 2)["awaited"]:
            ada.play_suggestion(war_id)
        ben.post(f"/api/wars/{war_id}/talk", text="@Ada good luck", key=generate_salt())
        war_ids.append(war_id)
    return war_ids


def write_fixture(site, directory, players, contents):
    """Writes the site's backup, its database, and `contents` with the sessions of `players`. Kills the server.

    Both omit the secret keys. The database also omits the assets and rules pages, which every release brings.
    """
    directory.mkdir()
    site.advance(0)
    with TemporaryDirectory() as temporary_directory:
        backup_path, database_path = Path(temporary_directory) / "backup", Path(temporary_directory) / FILE_NAME
        fixture_features.run_admin_command(site, "backup", backup_path)
        lines = gzip.decompress(backup_path.read_bytes()).splitlines(keepends=True)
        without_keys = b"".join(line for line in lines if "parameter" not in json.loads(line))
        (directory / "backup.jsonl.gz").write_bytes(gzip.compress(without_keys))

        with closing(sqlite3.connect(site.data / FILE_NAME, isolation_level=None)) as database:
            site.kill()
            database.execute("DELETE FROM parameters WHERE name LIKE '%/vapid' OR name LIKE '%/signing'")
            database.execute("DELETE FROM files WHERE key LIKE 'static/%' OR key LIKE 'rules/%'")
            database.execute("VACUUM INTO ?", [str(database_path)])
        (directory / f"{FILE_NAME}.xz").write_bytes(lzma.compress(database_path.read_bytes(), preset=9))
    sessions = {player.id: player.http.cookies["session"] for player in players}
    (directory / "contents.json").write_text(json.dumps({"sessions": sessions, **contents}, indent=2) + "\n")


def create_compacted_war(ada, ben, spectator):
    """Returns the id of a rated war with a settled prediction and a full page of chat."""
    war_id = ada.start_war(ben, pace={"kind": "blitz", "turns": 5})
    spectator.post(f"/api/wars/{war_id}/prediction", seat=0)
    play_until_turn([ada, ben], war_id)
    fixture_features.add_chat_page(ben, war_id)
    ada.site.advance(COMPACTION_DELAY_SECONDS + MINUTE)
    return war_id


def create_fixture(directory):
    with run_local_server(command=[sys.executable, "-m", "tests.compatibility.small_chunk_command"]) as site:
        ada, ben, cy, dee = players = [HttpPlayer(site, name) for name in ("Ada", "Ben", "Cy", "Dee")]
        fixture_features.add_account_data(ben, blocked_player=dee)
        compacted = create_compacted_war(ada, ben, spectator=dee)
        finished = [start_practice_war(ada, ben, game, 1) for game in GAME_NAMES]
        for war_id in finished:
            play_until_turn(players, war_id)
        fixture_features.add_analysis(ada, finished[0])
        fixture_features.add_daily_win(site)
        live = create_live_wars(ada, ben)
        busy = fixture_features.add_busy_war(ada, ben, member=cy, spectator=dee)
        features = {"busy": busy, "waiting": ben.start_war(seats=3), **fixture_features.add_tournament(ada, ben, cy)}
        site.advance(HOUR)  # Sends the alerts.
        fixture_features.add_operator_data(site)
        with connect(f"ws://127.0.0.1:{site.port}/ws", origin=site.url, proxy=None) as socket:
            socket.send(json.dumps({"watch": busy, "visible": True}))
            socket.recv()
            contents = {"finished": [compacted, *finished], "live": [*live, busy], "features": features}
            write_fixture(site, directory, players, contents)


if __name__ == "__main__":
    create_fixture(Path(sys.argv[1]))
