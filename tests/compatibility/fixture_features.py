"""Adds to a fixture's site everything that is stored besides wars."""

import re

from conquest.daily.models import HEADLINE_COUNT
from conquest.store.models.chat import MESSAGES_PER_PAGE
from tests.support.handler_harness import generate_salt
from tests.support.http_client import HttpPlayer, run_cli

MESSAGE_INTERVAL_SECONDS = 4
"""Keeps a player within the rate limit for messages."""
WEBHOOK_URL = f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}"
"""Never contacted: `conquest play` drops its posts."""


def run_admin_command(site, *arguments):
    process = run_cli("admin", "--port", site.port, "--data", site.data, *arguments)
    assert process.returncode == 0, process.stderr
    return process.stdout


def add_account_data(player, blocked_player):
    """Adds an email address, quiet hours that defer alerts, a recovery code, a token, a preset, a mute and a block."""
    player.put("/api/me/mail", address="ben@conquest.example")
    player.site.advance(0)
    code = re.search(r"\b[0-9A-Z]{4}-[0-9A-Z]{4}\b", player.site.get_outbox()[0]["text"])[0]
    player.post("/api/me/mail/confirmation", code=code)
    player.put("/api/me/alerts", mail=True, quiet={"since": "12:00", "until": "20:00", "zone": "UTC"})
    player.post("/api/me/recovery-code")
    player.post("/api/me/tokens", label="Script")
    player.put("/api/me/presets", name="Duel", terms={"game": "cube"}, bots=["easy"])
    player.put(f"/api/me/mutes/{blocked_player.id}")
    player.put(f"/api/me/blocks/{blocked_player.id}")


def add_chat_page(player, war_id):
    for number in range(MESSAGES_PER_PAGE):
        player.post(f"/api/wars/{war_id}/talk", text=f"Line {number}", key=generate_salt())
        player.site.advance(MESSAGE_INTERVAL_SECONDS)


def add_daily_win(site):
    """Each new player calls another headline the fake, so one of them wins."""
    for headline in range(HEADLINE_COUNT):
        player = HttpPlayer(site, f"Reader {headline}")
        player.post("/api/daily/bullshit/call", day=player.get("/api/daily")["day"], headline=headline)


def add_busy_war(host, guest, member, spectator):
    """Returns the id of a rated war with a shared seat, a draft, messages, a report, a prediction and a webhook."""
    war_id = host.start_war(guest, pace={"kind": "blitz", "turns": 2}, honors_vacation=True)
    path = f"/api/wars/{war_id}"
    host.put(f"{path}/webhook", url=WEBHOOK_URL)
    member.post(f"{path}/relay/join", invitation=host.post(f"{path}/relay/invitation")["relay"]["invitation"])
    spectator.post(f"{path}/prediction", seat=0)
    guest.put(f"{path}/draft", turn=1, salt=generate_salt(), orders=[], submit_at_deadline=True)
    message = host.post(f"{path}/messages", recipients=[1], text="A truce?", key=generate_salt())
    guest.post(f"{path}/messages/{message['id']}/report", reason="Spam")
    host.post(f"{path}/talk", text="@Ben good luck", key=generate_salt())
    guest.put("/api/me/vacation", days=2)
    return war_id


def add_tournament(owner, *members):
    """Returns the ids of a club with a chat and a webhook, and of its knockout, of which one war is finished."""
    club = owner.post("/api/clubs", name="Thursday Plotters")
    club_path = f"/api/clubs/{club['club']}"
    for member in members:
        member.post(f"{club_path}/join", invitation=club["invitation"])
    owner.put(f"{club_path}/webhook", url=WEBHOOK_URL)
    owner.post(f"{club_path}/talk", text="Welcome", key=generate_salt())
    terms = {"pace": {"kind": "blitz", "turns": 1}}
    tournament_id = owner.post(f"{club_path}/tournaments", name="Cup", format="knockout", terms=terms)["tournament"]
    path, players = f"/api/tournaments/{tournament_id}", {player.id: player for player in (owner, *members)}
    for player in players.values():
        player.post(f"{path}/join")
    owner.post(f"{path}/start")
    owner.site.advance(0)
    [war_id] = owner.get(path)["wars"]
    players[owner.read_war_file(war_id)["seats"][0]["player"]].post(f"/api/wars/{war_id}/resign")
    return {"club": club["club"], "tournament": tournament_id}


def add_analysis(player, war_id):
    while (status := player.post(f"/api/wars/{war_id}/analysis")["status"]) == "running":
        player.site.advance(1)
    assert status == "complete"


def add_operator_data(site):
    """Runs a site job, creates an invitation and pauses the site."""
    run_admin_command(site, "republish")
    run_admin_command(site, "invite")
    run_admin_command(site, "pause", "Back at noon.")
