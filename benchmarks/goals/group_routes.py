"""Calls each route for drafts, interruptions, private messages, clubs and tournaments, for the `routes` benchmark."""

from benchmarks.goals.pages import create_player, generate_salt

WEBHOOK = {"url": "https://discord.com/api/webhooks/123456789012345678/" + "a" * 68}
BLITZ = {"kind": "blitz", "turns": 7, "turn_minutes": 15}


def call_webhook_routes(client, path):
    """The harness discards webhook requests."""
    client.request("PUT", f"{path}/webhook", WEBHOOK).assert_ok()
    client.get(f"{path}/webhook").assert_ok()
    client.request("DELETE", f"{path}/webhook").assert_ok()


def call_setting_routes(harness):
    ada, ben = create_player(), create_player()
    ada.get("/api/health").assert_ok()
    ada.post("/api/outlook", {"terms": {}}).assert_ok()
    [preset] = ada.request("PUT", "/api/me/presets", {"name": "Lunch", "terms": {}}).assert_ok()["presets"]
    ada.request("PUT", "/api/me/vacation", {"days": 2}).assert_ok()
    ada.request("PUT", f"/api/me/blocks/{ben.id}").assert_ok()
    for path in ("presets", "vacation", "blocks"):
        ada.get(f"/api/me/{path}").assert_ok()
    for path in (f"presets/{preset['id']}", "vacation", f"blocks/{ben.id}"):
        ada.request("DELETE", f"/api/me/{path}").assert_ok()
    harness.run_until_idle()


def call_relay_and_prediction_routes(harness):
    ada, ben, member, spectator = (create_player() for _ in range(4))
    war = ada.open_table(seats=2)
    path = f"/api/wars/{war}"
    ben.join(war).assert_ok()
    harness.run_until_idle()
    invitation = ada.post_action(war, "relay/invitation").assert_ok()["relay"]["invitation"]
    member.post_action(war, "relay/join", invitation=invitation).assert_ok()
    ada.request("DELETE", f"{path}/relay/invitation").assert_ok()
    ada.request("PUT", f"{path}/relay", {"rotates": False}).assert_ok()
    ada.post_action(war, "relay/move", player=member.id).assert_ok()
    ada.request("DELETE", f"{path}/relay/members/{member.id}").assert_ok()
    spectator.get(f"{path}/prediction").assert_ok()
    spectator.post_action(war, "prediction", seat=0).assert_ok()
    spectator.get("/api/me/predictions").assert_ok()
    harness.run_until_idle()


def call_team_war_routes(harness):
    ada, ben, cy, dee = players = [create_player() for _ in range(4)]
    war = ada.open_table(seats=4, pace=BLITZ, options={"team_count": 2})
    path = f"/api/wars/{war}"
    ada.request("PUT", f"{path}/name", {"name": "Lunch"}).assert_ok()
    ada.post_action(war, "team", team=1).assert_ok()
    call_webhook_routes(ada, path)
    ben.join(war).assert_ok()
    cy.join(war).assert_ok()
    harness.runtime.clock.advance(20 * 60)
    dee.join(war).assert_ok()
    for player in (ada, ben, cy):
        player.post_action(war, "ready").assert_ok()
    harness.run_until_idle()

    ada.get(f"{path}/thumbnail?number=0").assert_ok()
    assert ada.get(f"{path}/board.png").status == 200
    draft = {"turn": 1, "salt": generate_salt(), "orders": [], "submit_at_deadline": False}
    ada.request("PUT", f"{path}/draft", draft).assert_ok()
    ada.get(f"{path}/draft").assert_ok()
    ada.get(f"{path}/page").assert_ok()
    seat = ben.get_seat(war)["seat"]
    line = ada.post_action(war, "messages", recipients=[seat], text="A truce?", key=generate_salt()).assert_ok()["id"]
    ben.get(f"{path}/messages").assert_ok()
    ben.post_action(war, "messages/read", numbers=[0]).assert_ok()
    ben.post_action(war, f"messages/{line}/report").assert_ok()

    ben.post_action(war, "proposals", kind="pause").assert_ok()
    harness.run_until_idle()
    [proposal] = harness.fetch_war_document(war)["proposals"]
    cy.post_action(war, f"proposals/{proposal['id']}/vote", agree=False).assert_ok()

    for turn in (1, 2):
        for player in players[:3]:
            player.submit_orders(war, [], turn).assert_ok()
        harness.runtime.clock.advance(16 * 60)
        harness.run_sweep()
    ada.post_action(war, "proposals", kind="takeover", seat=dee.get_seat(war)["seat"]).assert_ok()
    harness.run_until_idle()
    for voter in (ben, cy):
        for proposal in harness.fetch_war_document(war).get("proposals", []):
            voter.post_action(war, f"proposals/{proposal['id']}/vote", agree=True).assert_ok()
        harness.run_until_idle()
    [invitation] = {code for player in players[:3] for code in player.get_seat(war)["takeover_invitations"].values()}
    create_player().post_action(war, "takeover", invitation=invitation).assert_ok()


def call_tournament_routes(harness, path, organiser, entrants, substitute):
    body = {"name": "Cup", "format": "knockout", "terms": {"game": "cube"}}
    tournament = f"/api/tournaments/{organiser.post(f'{path}/tournaments', body).assert_ok()['tournament']}"
    for player in (*entrants, substitute):
        player.post(f"{tournament}/join", {}).assert_ok()
    substitute.post(f"{tournament}/leave", {}).assert_ok()
    organiser.post(f"{tournament}/start", {}).assert_ok()
    harness.run_until_idle()
    organiser.get(f"{path}/tournaments").assert_ok()
    deadline = organiser.get(tournament).assert_ok()["rounds"][0]["deadline"]
    organiser.post(f"{tournament}/extend", {"round": 1, "deadline": deadline + 3600}).assert_ok()
    organiser.post(f"{tournament}/replace", {"entrant": 1, "player": substitute.id}).assert_ok()
    organiser.post(f"{tournament}/correct", {"round": 1, "fixture": 1, "ranks": [1, 2]}).assert_ok()
    organiser.post(f"{tournament}/cancel", {}).assert_ok()
    organiser.get(f"/api/players/{organiser.id}/honours").assert_ok()
    harness.run_until_idle()


def call_club_routes(harness):
    ada, ben, *others = members = [create_player() for _ in range(5)]
    created = ada.post("/api/clubs", {"name": "Fridays"}).assert_ok()
    path, invitation = f"/api/clubs/{created['club']}", {"invitation": created["invitation"]}
    for member in members[1:]:
        member.post(f"{path}/preview", invitation).assert_ok()
        member.post(f"{path}/join", invitation).assert_ok()
    ada.request("PUT", path, {"name": "Saturdays"}).assert_ok()
    ada.post(f"{path}/invitation").assert_ok()
    call_webhook_routes(ada, path)
    war = ada.post(f"{path}/wars", {"terms": {}, "salt": generate_salt()}).assert_ok()["war"]
    ada.post(f"{path}/wars/{war}/invite", {"name": ben.name}).assert_ok()
    line = ben.post(f"{path}/talk", {"text": "Hello.", "key": generate_salt()}).assert_ok()["line"]
    ada.post(f"{path}/talk/{line}/report").assert_ok()
    for url in ("/api/clubs", path, f"{path}/wars?status=waiting", f"{path}/talk", f"{path}/members/{ben.id}/rivals"):
        ada.get(url).assert_ok()
    ada.request("DELETE", f"{path}/talk/{line}").assert_ok()
    call_tournament_routes(harness, path, ada, members[:4], members[4])
    ada.request("PUT", f"{path}/members/{ben.id}", {"role": "admin"}).assert_ok()
    ada.request("DELETE", f"{path}/members/{others[0].id}").assert_ok()
    ben.post(f"{path}/leave").assert_ok()
    harness.run_until_idle()
