"""Checks that a step's events, replayed without the rules, account for every change in pieces and funds."""

from collections import Counter
from collections.abc import Mapping

from conquest.engine.protocol import InvariantChecker, InvariantError, Transition
from conquest.games.conquest import events
from conquest.games.conquest.definitions.pieces import PIECE_SPECS, Piece, Unit
from conquest.games.conquest.state import GameState

Account = tuple[str, int | str, int | str]
"""Such as ("purse", seat, "money"), ("pieces", province, "tank") or ("plots", province, seat)."""


def check_invariants(before: GameState, step: Transition[GameState, events.Event]) -> None:
    replayed, after = Balances(before), Balances(step.state)
    for event in step.events:
        replayed.apply_event(event)
    for account in replayed.balances.keys() | after.balances.keys():
        expected, actual = replayed.balances[account], after.balances[account]
        if expected != actual:
            raise InvariantError(f"The events give {account} a balance of {expected}, but the state has {actual}.")
    if (replayed.owners, replayed.initiative) != (after.owners, after.initiative):
        raise InvariantError("Province owners or the initiative differ between the events and the state.")


class Balances:
    def __init__(self, state: GameState) -> None:
        self.initiative = state.initiative
        self.seats = range(len(state.generals))
        self.owners = {id_: province.owner for id_, province in state.provinces.items()}
        self.balances: Counter[Account] = Counter()
        for seat, general in enumerate(state.generals):
            self._adjust_purse(seat, general.money, general.energy)
            self.balances.update(("probes", seat, rival) for rival in general.probes)
        for id_, province in state.provinces.items():
            for piece, count in [*province.units.items(), *province.assets.items()]:
                self._adjust_stock(id_, piece, count)
            self.balances.update(("pushes", id_, seat) for seat in province.influence)
            self.balances.update(("plots", id_, seat) for seat in province.plots)

    def apply_event(self, event: events.Event) -> None:  # noqa: C901
        match event:
            case events.LocalEventInPlay() if event.lost:
                self._adjust_stock(event.province, event.lost, -1)
            case events.Probed():
                self._adjust_balance(("probes", event.seat, event.rival), 1)
            case events.Breached(by_card=False):
                self._adjust_balance(("probes", event.seat, event.rival), -1)
            case events.Infiltrated():
                self.balances["plots", event.target, event.seat] = 1
            case events.Assassinated():
                self._adjust_stock(event.source, "assassin", -1)
                self._adjust_stock(event.target, event.victim, -1)
                self._adjust_balance(("plots", event.target, event.seat), 0 if event.by_card else -1)
            case events.Earned():
                self._adjust_purse(event.seat, event.money.paid, event.energy.paid)
            case events.BonusPaid(soldier_at=str(capital)):
                self._adjust_stock(capital, "soldier", 1)
            case events.BonusPaid():
                self._adjust_purse(event.seat, event.money, event.energy)
            case events.Pushed():
                self._adjust_balance(("pushes", event.target, event.seat), 1)
            case events.Flipped():
                self._transfer_province(event.target, event.seat, agents_lost={})
            case events.Recruited():
                self._adjust_purse(event.seat, -event.money, -event.energy)
                self._adjust_stock(event.province, event.unit, event.count)
            case events.Bought():
                self._adjust_purse(event.seat, -event.money, -event.energy)
                self._adjust_stock(event.province, event.asset, 1)
            case events.Moved():
                self._adjust_stock(event.source, "soldier", -event.count)
                self._adjust_stock(event.target, "soldier", event.count)
            case events.MissileStruck():
                self._adjust_stock(event.source, "missile", -1)
                self._adjust_stock(event.target, event.destroyed, -1)
            case events.Assaulted():
                self._apply_assault(event)
            case events.Captured():
                self._transfer_province(event.target, event.seat, event.agents_lost)
                self._adjust_balance(("column", event.seat, event.index), -event.soldiers)
                self._adjust_stock(event.target, "soldier", event.soldiers)
            case events.Resigned():
                for province in event.provinces:
                    self._transfer_province(province, None, event.agents_lost.get(province, {}))
            case events.Eliminated():
                self.balances.subtract(("probes", event.seat, rival) for rival in event.probes)
                self.balances.subtract(("probes", rival, event.seat) for rival in event.probed_by)
                self.balances.subtract(("plots", province, event.seat) for province in event.plots)
                self.balances.subtract(("pushes", province, event.seat) for province in event.pushes)
            case events.InitiativePassed():
                self.initiative = event.seat

    def _apply_assault(self, event: events.Assaulted) -> None:
        column: Account = ("column", event.seat, event.index)
        self._adjust_stock(event.source, "soldier", -event.column)
        self._adjust_balance(column, event.column)
        if event.rocket_destroyed:
            self._adjust_stock(event.source, "rocket", -1)
            self._adjust_stock(event.target, event.rocket_destroyed, -1)
        if any(modifier.cause == "drone" for modifier in event.attack_modifiers):
            self._adjust_stock(event.source, "drone", -1)
        for combat_round in event.rounds:
            self._adjust_balance(column, -combat_round.attackers_lost)
            self._adjust_stock(event.target, "soldier", -combat_round.defenders_lost)

    def _transfer_province(self, province: str, owner: int | None, agents_lost: Mapping[Unit, int]) -> None:
        self.owners[province] = owner
        for agent, count in agents_lost.items():
            self._adjust_stock(province, agent, -count)
        for seat in self.seats:
            del self.balances["pushes", province, seat], self.balances["plots", province, seat]

    def _adjust_purse(self, seat: int, money: int, energy: int) -> None:
        self._adjust_balance(("purse", seat, "money"), money)
        self._adjust_balance(("purse", seat, "energy"), energy)

    def _adjust_stock(self, province: str, piece: Piece, delta: int) -> None:
        self._adjust_balance(("pieces", province, piece), delta)
        if PIECE_SPECS[piece].one_a_province and self.balances["pieces", province, piece] > 1:
            raise InvariantError(f"{province} has more than one {piece}.")

    def _adjust_balance(self, account: Account, delta: int) -> None:
        self.balances[account] += delta
        if self.balances[account] < 0:
            raise InvariantError(f"The balance of {account} is negative.")


INVARIANTS: InvariantChecker = check_invariants
