"""How close the aliens are to winning. They move last in a round, so a warning must come before their turn."""

from conquest.core.model import Model
from conquest.games.nations.rules import invasion, scoring
from conquest.games.nations.state import GameState

URGENT_SHARE = 2 / 3
"""The share of `scoring.get_winning_size` from which the threat is urgent."""


class AlienThreat(Model):
    text: str
    is_urgent: bool


def get_alien_threat(state: GameState) -> AlienThreat | None:
    """None before the invasion and after the game."""
    if state.invasion is None or state.outcome:
        return None
    held_count, winning_count = state.count_earth_lands(state.aliens), scoring.get_winning_size(state)
    progress = f"They hold {held_count} of the {winning_count} territories that would defeat every nation."
    if held_count >= URGENT_SHARE * winning_count:
        return AlienThreat(text=f"The Hozzlerns are close to winning. {progress}", is_urgent=True)
    if len(state.list_free_nations()) == 1:
        return AlienThreat(text=f"The Hozzlerns win if the last free nation falls. {progress}", is_urgent=True)
    if state.round - 1 in (state.invasion.began_in, invasion.get_second_wave_round(state.invasion)):
        arrival = "The Hozzlerns have" if state.invasion.waves == 1 else "The Hozzlerns’ second wave has"
        return AlienThreat(text=f"{arrival} arrived. {progress}", is_urgent=True)
    return AlienThreat(text=f"The Hozzlerns are invading. {progress}", is_urgent=False)
