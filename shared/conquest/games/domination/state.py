"""The Domination game state, including hidden information."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from conquest.games.domination.definitions.deck import Deck, HeldCard
from conquest.games.domination.definitions.geography import REGIONS, STATES, StateRegion

Stage = Literal["deploy", "reinforce", "attack", "over"]

MIN_REINFORCEMENTS = 3
STATES_PER_BATTALION = 3


def compute_base_reinforcements(state_count: int) -> int:
    return max(MIN_REINFORCEMENTS, round(state_count / STATES_PER_BATTALION))


@dataclass(slots=True)
class GameState:
    owners: dict[str, int | None]
    """None is neutral."""
    battalions: dict[str, int]
    growing: list[str]
    """The initially neutral states that have never been conquered."""
    order: list[int]
    hands: list[list[HeldCard]]
    """By seat, earliest acquired first."""
    deck: Deck
    fallen: list[int]
    """The eliminated or resigned seats, earliest first."""
    last_round: int
    reserve: int
    """Battalions still to place: the mover's, or during deployment each general's."""
    round: int = 0
    """Deployment is round 0."""
    stage: Stage = "deploy"
    mover: int | None = None
    card_earned: bool = False

    def copy(self) -> Self:
        return replace(
            self,
            owners=dict(self.owners),
            battalions=dict(self.battalions),
            growing=list(self.growing),
            hands=[list(hand) for hand in self.hands],
            deck=self.deck.copy(),
            fallen=list(self.fallen),
        )

    def list_living_seats(self) -> list[int]:
        """In the order of play."""
        return [seat for seat in self.order if seat not in self.fallen]

    def list_states(self, seat: int) -> list[str]:
        return [state for state in STATES if self.owners[state] == seat]

    def count_battalions(self, seat: int) -> int:
        return sum(self.battalions[state] for state in self.list_states(seat))

    def list_regions(self, seat: int) -> list[StateRegion]:
        return [region for region in REGIONS if all(self.owners[state] == seat for state in region.states)]

    def compute_income(self, seat: int) -> int:
        region_bonus = sum(region.bonus for region in self.list_regions(seat))
        return compute_base_reinforcements(len(self.list_states(seat))) + region_bonus

    def list_cards(self, seat: int) -> list[str]:
        return [held_card.card for held_card in self.hands[seat]]
