"""Fills a turn's purses from income, dice, savings, upkeep and tribute, and saves unspent points."""

from conquest.engine.dice import Dice
from conquest.games.nations.definitions.costs import ceil_divide
from conquest.games.nations.definitions.scenarios import GRACE_ROUNDS
from conquest.games.nations.definitions.state_models import AccountLine, Purse
from conquest.games.nations.rules import bankruptcy, income, subjects, upkeep
from conquest.games.nations.rules.sections import find_sections
from conquest.games.nations.state import GameState


def fill_purses(state: GameState, nation: int, dice: Dice) -> None:
    nation_state, team = state.nations[nation], state.get_team(nation)
    main, *cut_off = find_sections(state, nation)
    purse = Purse(main)
    state.turn.purses = [purse]
    for entry in income.list_main_income(state, nation, main):
        purse.add_entry(entry)
    if anti_bonus := income.compute_anti_bonus(state, nation, nation_state.turns_free):
        purse.add_entry(AccountLine(f"Anti-bonus, for {nation_state.turns_free} turns of freedom", -anti_bonus))
    earned = purse.points
    purse.add_entry(_roll_income_dice(dice, f"nation {nation}"))
    if len(team) > 1:
        purse.add_entry(
            AccountLine(f"Shared among {len(team)} allies", ceil_divide(purse.points, len(team)) - purse.points)
        )
    if nation_state.savings:
        purse.add_entry(AccountLine("Savings, gifts and tribute", nation_state.savings))
    nation_state.savings = 0
    if nation == team[0]:
        state.turn.purses += [_build_cut_off_purse(state, nation, section, dice) for section in cut_off]
    nation_state.gifted = set()

    bills = upkeep.list_bills(state, nation)
    nation_state.earnings = max(0, earned - len(team) * sum(bill.amount for bill in bills))
    if (debt := -purse.points) > 0:
        forgiven = state.round <= GRACE_ROUNDS
        purse.add_entry(AccountLine("Forgiven in the first rounds" if forgiven else "Made good in land", debt))
        if not forgiven:
            bankruptcy.apply_bankruptcy(state, nation, debt)
            return
    _pay_bills(purse, bills)
    if nation_state.master is not None:
        tribute = subjects.pay_tribute(state, nation, purse.points)
        purse.add_entry(AccountLine(f"Tribute to the {state.get_name(nation_state.master)}", -tribute))


def save_unspent(state: GameState, nation: int, unspent: int) -> None:
    """Saves half of `unspent`. An ally passes all of it to the next ally, except the last, which passes half."""
    team = state.get_team(nation)
    recipient = team[(team.index(nation) + 1) % len(team)]
    state.nations[recipient].savings += compute_carryover(state, nation, unspent)


def compute_carryover(state: GameState, nation: int, unspent: int) -> int:
    if nation == state.aliens:
        return ceil_divide(unspent, 2)
    return unspent // 2 if nation == state.get_team(nation)[-1] or state.turn.founded_alliance else unspent


def _pay_bills(purse: Purse, bills: list[upkeep.Bill]) -> None:
    for bill in bills:
        if bill.amount <= purse.points:
            purse.add_entry(AccountLine(bill.label, -bill.amount))
        else:
            purse.add_entry(AccountLine(f"{bill.label}: {bill.amount} unpaid, so it is lost", 0))
            bill.on_unpaid()


def _build_cut_off_purse(state: GameState, nation: int, section: set[int], dice: Dice) -> Purse:
    purse = Purse(section, potential=income.compute_stored_potential(state, nation, section))
    for entry in [
        *income.list_cut_off_income(state, nation, section),
        _roll_income_dice(dice, f"nation {nation}, cut off"),
    ]:
        purse.add_entry(entry)
    if purse.points < 0:
        purse.add_entry(AccountLine("A cut-off section has no debts", -purse.points))
    return purse


def _roll_income_dice(dice: Dice, label: str) -> AccountLine:
    white, black = dice.roll(f"{label}, white"), dice.roll(f"{label}, black")
    return AccountLine(f"White die {white}, black die {black}", white - black)
