"""The rate limit of every route, by its cost. Each is counted for one route, one caller and, if it names one, one war.

Cheap routes are counted in memory, since a write to the table would cost more than the route. Use cases add limits
that depend on the request's content, such as the number of hard bots. docs/limits.md lists them all.
"""

from conquest.core import clock
from conquest.store.rate_limits import InMemoryRateLimit, RateLimit

CALLER_LIMIT = InMemoryRateLimit("requests in a minute", 6000, clock.MINUTE)
"""Covers all of a caller's requests, since the war id in a path is the caller's choice."""
FREQUENT_LIMIT = InMemoryRateLimit("requests of this kind in a minute", 600, clock.MINUTE)
STANDARD_LIMIT = InMemoryRateLimit("requests of this kind in a minute", 150, clock.MINUTE)
EXPENSIVE_LIMIT = InMemoryRateLimit("requests of this kind in a minute", 30, clock.MINUTE)
EXPORT_LIMIT = RateLimit("exports in an hour", 10, clock.HOUR)
HANDOVER_LIMIT = RateLimit("handovers of this seat in an hour", 30, clock.HOUR)
PROPOSAL_LIMIT = RateLimit("proposals at this table in an hour", 30, clock.HOUR)
VACATION_LIMIT = RateLimit("changes of vacation in an hour", 20, clock.HOUR)
SOCKET_MESSAGE_LIMIT = InMemoryRateLimit("socket messages in a minute", 60, clock.MINUTE)

ROUTE_LIMITS: dict[str, RateLimit] = {
    "GET /api/health": FREQUENT_LIMIT,
    "GET /api/me": FREQUENT_LIMIT,
    "GET /api/wars/<war_id>/seat": FREQUENT_LIMIT,
    "GET /api/wars/<war_id>/view": FREQUENT_LIMIT,
    "GET /api/wars/<war_id>/page": STANDARD_LIMIT,
    "GET /api/wars/<war_id>/step": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/orders": FREQUENT_LIMIT,
    "POST /api/wars/<war_id>/acts": FREQUENT_LIMIT,
    "POST /api/wars/<war_id>/choices": FREQUENT_LIMIT,
    "GET /api/wars/<war_id>/draft": STANDARD_LIMIT,
    "PUT /api/wars/<war_id>/draft": STANDARD_LIMIT,
    "POST /api/outlook": STANDARD_LIMIT,
    "POST /api/wars": FREQUENT_LIMIT,
    "GET /api/wars/<war_id>/sandbox": FREQUENT_LIMIT,
    "POST /api/sandbox/choices": FREQUENT_LIMIT,
    "POST /api/sandbox/turn": FREQUENT_LIMIT,
    "POST /api/sandbox/play": FREQUENT_LIMIT,
    "POST /api/sandbox/advice": FREQUENT_LIMIT,
    "POST /api/sandbox/spread": FREQUENT_LIMIT,
    "POST /api/sandbox/board": FREQUENT_LIMIT,
    "GET /api/lessons/<game>/<lesson_id>": STANDARD_LIMIT,
    "POST /api/lessons/<game>/<lesson_id>/attempts": STANDARD_LIMIT,
    "GET /api/daily": STANDARD_LIMIT,
    "POST /api/daily/marco/tries": STANDARD_LIMIT,
    "POST /api/daily/marco/guess": STANDARD_LIMIT,
    "POST /api/daily/bullshit/call": STANDARD_LIMIT,
    "POST /api/players": STANDARD_LIMIT,
    "POST /api/sign-in": STANDARD_LIMIT,
    "POST /api/sign-in/mail": STANDARD_LIMIT,
    "POST /api/sign-out": STANDARD_LIMIT,
    "GET /api/me/account": STANDARD_LIMIT,
    "GET /api/me/wars": STANDARD_LIMIT,
    "GET /api/wars/<war_id>/thumbnail": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/analysis": STANDARD_LIMIT,
    "GET /api/wars/<war_id>/board.png": STANDARD_LIMIT,
    "PUT /api/wars/<war_id>/name": EXPENSIVE_LIMIT,
    "GET /api/me/presets": STANDARD_LIMIT,
    "PUT /api/me/presets": STANDARD_LIMIT,
    "DELETE /api/me/presets/<preset_id>": STANDARD_LIMIT,
    "GET /api/me/mutes": STANDARD_LIMIT,
    "PUT /api/me/mutes/<other>": STANDARD_LIMIT,
    "DELETE /api/me/mutes/<other>": STANDARD_LIMIT,
    "GET /api/me/blocks": STANDARD_LIMIT,
    "PUT /api/me/blocks/<other>": STANDARD_LIMIT,
    "DELETE /api/me/blocks/<other>": STANDARD_LIMIT,
    "GET /api/wars/<war_id>/messages": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/messages": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/messages/read": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/messages/<line>/report": STANDARD_LIMIT,
    "GET /api/wars/<war_id>/webhook": STANDARD_LIMIT,
    "PUT /api/wars/<war_id>/webhook": EXPENSIVE_LIMIT,
    "DELETE /api/wars/<war_id>/webhook": EXPENSIVE_LIMIT,
    "GET /api/clubs/<club_id>/webhook": STANDARD_LIMIT,
    "PUT /api/clubs/<club_id>/webhook": EXPENSIVE_LIMIT,
    "DELETE /api/clubs/<club_id>/webhook": EXPENSIVE_LIMIT,
    "GET /api/me/alerts": STANDARD_LIMIT,
    "PUT /api/me/alerts": STANDARD_LIMIT,
    "PUT /api/me/alerts/device": STANDARD_LIMIT,
    "DELETE /api/me/alerts/device": STANDARD_LIMIT,
    "GET /api/alerts/unsubscribe": STANDARD_LIMIT,
    "POST /api/alerts/unsubscribe": STANDARD_LIMIT,
    "POST /api/me/mail/confirmation": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/suggestion": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/talk": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/talk/<line>/report": STANDARD_LIMIT,
    "DELETE /api/me": EXPENSIVE_LIMIT,
    "PUT /api/me/name": EXPENSIVE_LIMIT,
    "PUT /api/me/mail": EXPENSIVE_LIMIT,
    "DELETE /api/me/mail": EXPENSIVE_LIMIT,
    "POST /api/me/device-code": EXPENSIVE_LIMIT,
    "POST /api/me/recovery-code": EXPENSIVE_LIMIT,
    "POST /api/me/tokens": EXPENSIVE_LIMIT,
    "DELETE /api/me/tokens/<token_id>": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/join": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/leave": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/rematch": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/start": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/bots": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/team": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/remove": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/invitation": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/withdraw": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/resign": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/extend": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/call-off": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/away": HANDOVER_LIMIT,
    "POST /api/wars/<war_id>/ready": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/takeover": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/proposals": PROPOSAL_LIMIT,
    "POST /api/wars/<war_id>/proposals/<proposal_id>/vote": EXPENSIVE_LIMIT,
    "PUT /api/wars/<war_id>/relay": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/relay/invitation": EXPENSIVE_LIMIT,
    "DELETE /api/wars/<war_id>/relay/invitation": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/relay/join": EXPENSIVE_LIMIT,
    "POST /api/wars/<war_id>/relay/move": EXPENSIVE_LIMIT,
    "DELETE /api/wars/<war_id>/relay/members/<other>": EXPENSIVE_LIMIT,
    "GET /api/wars/<war_id>/prediction": STANDARD_LIMIT,
    "POST /api/wars/<war_id>/prediction": EXPENSIVE_LIMIT,
    "GET /api/me/predictions": STANDARD_LIMIT,
    "GET /api/me/vacation": STANDARD_LIMIT,
    "PUT /api/me/vacation": VACATION_LIMIT,
    "DELETE /api/me/vacation": VACATION_LIMIT,
    "GET /api/clubs/<club_id>/wars": FREQUENT_LIMIT,
    "GET /api/clubs": STANDARD_LIMIT,
    "GET /api/clubs/<club_id>": STANDARD_LIMIT,
    "GET /api/clubs/<club_id>/members/<other>/rivals": STANDARD_LIMIT,
    "GET /api/clubs/<club_id>/talk": STANDARD_LIMIT,
    "POST /api/clubs/<club_id>/talk": STANDARD_LIMIT,
    "DELETE /api/clubs/<club_id>/talk/<line>": STANDARD_LIMIT,
    "POST /api/clubs/<club_id>/talk/<line>/report": STANDARD_LIMIT,
    "GET /api/clubs/<club_id>/tournaments": STANDARD_LIMIT,
    "POST /api/clubs/<club_id>/wars": STANDARD_LIMIT,
    "POST /api/clubs/<club_id>/wars/<war_id>/invite": STANDARD_LIMIT,
    "GET /api/tournaments/<tournament_id>": FREQUENT_LIMIT,
    "GET /api/players/<other>/honours": STANDARD_LIMIT,
    "POST /api/clubs": EXPENSIVE_LIMIT,
    "PUT /api/clubs/<club_id>": EXPENSIVE_LIMIT,
    "POST /api/clubs/<club_id>/preview": EXPENSIVE_LIMIT,
    "POST /api/clubs/<club_id>/join": EXPENSIVE_LIMIT,
    "POST /api/clubs/<club_id>/leave": EXPENSIVE_LIMIT,
    "POST /api/clubs/<club_id>/invitation": EXPENSIVE_LIMIT,
    "POST /api/clubs/<club_id>/tournaments": EXPENSIVE_LIMIT,
    "PUT /api/clubs/<club_id>/members/<other>": EXPENSIVE_LIMIT,
    "DELETE /api/clubs/<club_id>/members/<other>": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/join": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/leave": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/start": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/extend": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/replace": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/correct": EXPENSIVE_LIMIT,
    "POST /api/tournaments/<tournament_id>/cancel": EXPENSIVE_LIMIT,
    "GET /api/me/export": EXPORT_LIMIT,
    # A socket disconnects once, so the limit on $connect also bounds $disconnect.
    "$connect": STANDARD_LIMIT,
    "$default": SOCKET_MESSAGE_LIMIT,
}


def charge_archive_request(address: str, *, is_step_file: bool) -> None:
    """Raises RateLimitError. A replay requests many step files, and a dispatch or a record costs more to render."""
    (FREQUENT_LIMIT if is_step_file else STANDARD_LIMIT).consume_quota(f"archive {is_step_file=} by {address}")


def charge_request(route: str, caller: str, war_id: str | None = None) -> None:
    """Raises RateLimitError if `caller`, a player id, address or connection id, exceeds the limit of `route`."""
    CALLER_LIMIT.consume_quota(caller)
    if route not in ROUTE_LIMITS:
        route = "unlisted"
    ROUTE_LIMITS.get(route, STANDARD_LIMIT).consume_quota(f"{route} by {caller} in {war_id}")
