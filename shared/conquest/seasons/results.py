"""Adds a finished war to its players' career records and to the season standings, exactly once."""

from conquest.core import clock
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.publish.profiles import publish_profile
from conquest.publish.seasons import get_season, publish_standings_throttled
from conquest.publish.visibility import get_teams
from conquest.seasons import credits as credit_rules
from conquest.seasons.ratings import compute_skills
from conquest.store import accounts, seasons
from conquest.store.models.account import NEW_PLAYER_RATING, Account, CareerRecord, PlayerWarResult, SeasonEntry, Skill
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict

MAX_RECENT_RESULT_COUNT = 10


def credit_war(war: War) -> None:
    """Idempotent and safe to run concurrently. A retry completes any publishing that failed."""
    if (
        war.outcome.dated_at is None
        or war.status != "finished"
        or war.settings.practice
        or seasons.is_published(war.id)
    ):
        return
    _save_results(war, war.outcome.dated_at)
    accounts = _load_active_accounts(war).values()
    for account in accounts:
        publish_profile(account)
    if credit_rules.is_eligible(war):
        publish_standings_throttled(
            war.settings.game, get_season(war.outcome.dated_at), [account.id for account in accounts]
        )
    seasons.mark_published(war.id)


@retry_on_conflict
def _save_results(war: War, ended_at: Timestamp) -> None:
    if seasons.is_credited(war.id):
        return
    before = _load_active_accounts(war)
    group_count = _find_eligible_group_count(war, ended_at)
    skills = _compute_skills(war, before) if group_count else {}
    changes = []
    for player, account in before.items():
        own_war, seat = _get_own_war(war, player)
        earned = credit_rules.calculate_player_credits(own_war, seat, player) if group_count else 0
        after = account
        if player in skills or earned:
            after = _add_season_result(after, own_war, seat, get_season(ended_at), skills.get(player))
        own_seat = own_war.seats[seat]
        is_first_captain = own_seat.player == player and not own_seat.former_occupants
        if not war.settings.private and (is_first_captain or credit_rules.has_played_enough(own_seat, player)):
            after = after.copy_with(record=_add_career_result(account, own_war, seat, earned))
        if after != account:
            changes.append((account, after))
    seasons.save_credit(war.id, changes, group_count)


def _load_active_accounts(war: War) -> dict[str, Account]:
    """Returns the current and former occupants of every seat, by player id."""
    players = [*war.players, *(former.player for former in war.former_occupants)]
    found = accounts.find_accounts(player for player in players if player)
    return {player: account for player, account in found.items() if account.status == "active"}


def _get_own_war(war: War, player: str) -> tuple[War, SeatIndex]:
    """Returns `war` with `player` in their seat, as resigned if it was taken over, and that seat's index."""
    for seat_index, seat in war.enumerate_seats():
        if player in seat.players:
            return war, seat_index
        for former in seat.former_occupants:
            if former.player == player:
                return war.replace_seat(seat_index, former.to_resigned_seat()), seat_index
    raise LookupError(f"Player {player} never had a seat in war {war.id}")


def _compute_skills(war: War, active_accounts: dict[str, Account]) -> dict[str, Skill]:
    """Returns the new skills by player id. A seat's first player is rated, and no newcomer or other member."""
    rated_war, game = credit_rules.restore_first_occupants(war), war.settings.game
    rated = {
        seat_index: active_accounts[seat.player]
        for seat_index, seat in rated_war.enumerate_seats()
        if seat.player in active_accounts
    }
    skills = compute_skills(
        credit_rules.get_rating_ranks(rated_war),
        {seat: account.skills[game] for seat, account in rated.items() if game in account.skills},
        get_teams(war.settings),
    )
    return {account.id: skills[seat] for seat, account in rated.items()}


def _find_eligible_group_count(war: War, ended_at: Timestamp) -> seasons.GroupWarCount | None:
    """Returns the group's war count for the day, or None if `war` is ineligible or the daily limit is reached."""
    if not credit_rules.is_eligible(war):
        return None
    group_count = seasons.load_group_war_count(
        (seat.player for seat in war.seats if seat.player), clock.to_local_date(ended_at)
    )
    return group_count if group_count.war_count < credit_rules.MAX_WARS_PER_DAY else None


def _add_season_result(account: Account, war: War, seat: SeatIndex, season: str, skill: Skill | None) -> Account:
    """`skill=None` leaves the rating unchanged."""
    game = war.settings.game
    skill = skill or account.skills.get(game)
    entry = account.find_season_entry(game, season) or SeasonEntry(game=game, season=season)
    earned = credit_rules.calculate_player_credits(war, seat, account.id)
    updated = entry.copy_with(
        credits=entry.credits + earned,
        wars=entry.wars + 1,
        wins=entry.wins + (earned > 0 and seat in credit_rules.get_credit_winners(war)),
        rating=skill.rating if skill else NEW_PLAYER_RATING,
    )
    others = [other for other in account.entries if other != entry]
    return account.copy_with(
        entries=[*others, updated],
        skills=account.skills | ({game: account.skills.get(game, skill).copy_with(**dict(skill))} if skill else {}),
    )


def _add_career_result(account: Account, war: War, seat: SeatIndex, earned: int) -> CareerRecord:
    record, general = account.record, war.seats[seat]
    if general.player != account.id:  # A shared seat's missed turns count against its captain only.
        general = general.copy_with(turns_missed=0, turns_by_bot=0)
    new_result = PlayerWarResult(
        war=war.id,
        game=war.settings.game,
        ended_at=war.outcome.dated_at or 0,
        outcome=credit_rules.get_outcome(war, seat),
        rank=credit_rules.get_ranks(war)[seat],
        seats=len(war.seats),
        bots=len(war.seats) - len(credit_rules.list_human_seats(war)),
        credits=earned,
        held_up=seat in war.outcome.stalling_seats,
    )
    return record.copy_with(
        outcomes={**record.outcomes, new_result.outcome: record.outcomes.get(new_result.outcome, 0) + 1},
        turns_reported=record.turns_reported + credit_rules.get_member_turn_count(general, account.id),
        turns_missed=record.turns_missed + general.turns_missed + (seat in war.outcome.stalling_seats),
        turns_by_bot=record.turns_by_bot + general.turns_by_bot,
        latest=sorted([new_result, *record.latest], key=lambda result: result.ended_at, reverse=True)[
            :MAX_RECENT_RESULT_COUNT
        ],
    )
