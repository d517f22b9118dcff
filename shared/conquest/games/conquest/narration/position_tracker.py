"""Follows the position through a turn's stored events, for its playback."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from conquest.engine.narration.scenes import Animation, ViewChange
from conquest.games.conquest import events
from conquest.games.conquest.definitions.pieces import PieceT
from conquest.games.conquest.rules.scoring import compute_score
from conquest.games.conquest.state import GameState, with_seat, without_seat
from conquest.games.conquest.view import ProvinceView


class PositionTracker:
    """Applies stored events to a copy of `state`, and reports the resulting changes to the view."""

    def __init__(self, state: GameState) -> None:
        self.state = state.copy()
        self.points = [compute_score(state, seat).points for seat in range(len(state.generals))]

    def apply_event(self, event: events.Event) -> None:  # noqa: C901
        provinces = self.state.provinces
        match event:
            case events.LocalEventInPlay(lost="soldier"):
                _adjust_stock(provinces[event.province].units, "soldier", -1)
            case events.LocalEventInPlay(lost=lost) if lost and lost != "soldier":
                _adjust_stock(provinces[event.province].assets, lost, -1)
            case events.Infiltrated():
                provinces[event.target].plots = with_seat(provinces[event.target].plots, event.seat)
            case events.Assassinated():
                _adjust_stock(provinces[event.source].units, "assassin", -1)
                _adjust_stock(provinces[event.target].units, event.victim, -1)
                provinces[event.target].plots = without_seat(provinces[event.target].plots, event.seat)
            case events.Earned():
                self._add_resources(event.seat, event.money.paid, event.energy.paid)
            case events.BonusPaid():
                self._add_resources(event.seat, event.money, event.energy)
                if event.soldier_at:
                    _adjust_stock(provinces[event.soldier_at].units, "soldier", 1)
            case events.Pushed():
                provinces[event.target].influence = with_seat(provinces[event.target].influence, event.seat)
            case events.Flipped():
                provinces[event.target].set_owner(event.seat)
            case events.Recruited():
                self._add_resources(event.seat, -event.money, -event.energy)
                _adjust_stock(provinces[event.province].units, event.unit, event.count)
            case events.Bought():
                self._add_resources(event.seat, -event.money, -event.energy)
                _adjust_stock(provinces[event.province].assets, event.asset, 1)
            case events.Moved():
                _adjust_stock(provinces[event.source].units, "soldier", -event.count)
                _adjust_stock(provinces[event.target].units, "soldier", event.count)
            case events.MissileStruck():
                _adjust_stock(provinces[event.source].assets, "missile", -1)
                _adjust_stock(provinces[event.target].assets, event.destroyed, -1)
            case events.Assaulted():
                self._apply_assault(event)

    def _apply_assault(self, assault: events.Assaulted) -> None:
        source, target = self.state.provinces[assault.source], self.state.provinces[assault.target]
        _adjust_stock(source.units, "soldier", -assault.column)
        _adjust_stock(target.units, "soldier", assault.defenders_left - assault.defenders)
        if assault.rocket_destroyed:
            _adjust_stock(source.assets, "rocket", -1)
            _adjust_stock(target.assets, assault.rocket_destroyed, -1)
        if any(modifier.cause == "drone" for modifier in assault.attack_modifiers):
            _adjust_stock(source.assets, "drone", -1)
        if assault.survivors:
            target.set_owner(assault.seat)
            target.units = {"soldier": assault.survivors}

    def _add_resources(self, seat: int, money: int, energy: int) -> None:
        self.state.generals[seat].money += money
        self.state.generals[seat].energy += energy

    def build_province_changes(self, province: str | None) -> list[ViewChange]:
        if province is None:
            return []
        view = ProvinceView.model_validate(self.state.provinces[province], from_attributes=True)
        return [ViewChange("set", ["provinces", province], view.model_dump(mode="json"))]

    def add_general_changes(self, animation: Animation, seats: Iterable[int]) -> Animation:
        """Returns `animation` with the current resources and scores of `seats`, and their change in points."""
        changes, points = list(animation.changes), {}
        for seat in seats:
            general, score = self.state.generals[seat], compute_score(self.state, seat)
            fields = {"money": general.money, "energy": general.energy, "score": asdict(score)}
            changes += [ViewChange("set", ["generals", seat, name], value) for name, value in fields.items()]  # type: ignore[arg-type]
            if score.points != self.points[seat]:
                points[seat], self.points[seat] = score.points - self.points[seat], score.points
        return replace(animation, changes=changes, points=points)


def _adjust_stock(stock: dict[PieceT, int], piece: PieceT, difference: int) -> None:
    count = stock.pop(piece, 0) + difference
    if count > 0:
        stock[piece] = count
