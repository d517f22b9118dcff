"""Builds a seat's choices by applying its draft to a copy of the state, then quoting every candidate order."""

from collections.abc import Iterator
from copy import deepcopy

from conquest.core.errors import RequestError
from conquest.engine.narration.text import format_count
from conquest.games.nations.choices import forecast, forfeits, hints, inbox, order_previews
from conquest.games.nations.choices.labels import format_order_label
from conquest.games.nations.choices.models import (
    ActionChoice,
    InboxMessage,
    NationsChoices,
    SectionAccount,
    StrikeChoice,
)
from conquest.games.nations.definitions.state_models import AccountLine, Purse
from conquest.games.nations.orders import END, BareOrder, NationOrder, NukeOrder, OfferOrder, Order
from conquest.games.nations.rules import actions, event_digest, fallout, income, nukes, order_dispatch, seats
from conquest.games.nations.rules.computer.nation_selection import evaluate_nation
from conquest.games.nations.rules.order_handler import Quote
from conquest.games.nations.state import GameState
from conquest.games.nations.view import build_board

DISPLAYED_ERROR_CODES = {
    *("unequal", "already_spent", "alliance_too_young", "too_small_to_sail"),
    *("no_lunar_capital", "no_station", "foreign_border"),
    *("deal_too_soon", "deserted_aliens", "last_independent"),
}
"""Orders rejected with these codes are shown disabled with the reason, since a player would look for them."""


def build_choices(state: GameState, seat: int, draft: list[Order]) -> NationsChoices:
    draft_state = deepcopy(state) if draft else state
    drafted = []
    for order in draft:
        price = actions.apply_order(draft_state, seat, order).price
        drafted.append(AccountLine(format_order_label(draft_state, order), -price))

    nation = seats.get_nation(draft_state, seat)
    moving_nation: int | None = None
    action_choices: list[ActionChoice] = []
    offer_messages: list[InboxMessage] = []
    if nation is not None and draft_state.find_seat(nation) == seat and not draft_state.outcome:
        moving_nation = nation if draft_state.is_to_move(nation) else None
        action_choices = list(_iter_action_choices(draft_state, nation))
        offer_messages = list(inbox.iter_offer_messages(draft_state, nation, action_choices))
    # Answers are listed with their offers in the inbox.
    offered = [action for action in action_choices if action.order.type != "answer"]
    offered += _iter_seat_choices(draft_state, seat)
    purses = [] if moving_nation is None else draft_state.turn.purses
    net_losses = event_digest.get_net_losses(state, seat)
    return NationsChoices(
        stage="choosing" if draft_state.is_choosing(seat) else "watching" if moving_nation is None else "moving",
        nation=nation,
        next_nation=draft_state.players[seat].next_nation,
        board=build_board(draft_state) if draft else None,
        drafted=drafted,
        accounts=[_build_section_account(draft_state, purse) for purse in purses],
        deeds=offered,
        salvos=[] if moving_nation is None else list(_iter_strike_choices(draft_state, moving_nation)),
        inbox=[*offer_messages, *inbox.iter_vote_messages(draft_state)],
        digest=list(inbox.iter_digest_entries(draft_state, seat)),
        lost=sorted(land for land in net_losses if draft_state.holders.get(land) != nation),
        forecast=None if moving_nation is None else forecast.build_forecast(draft_state, moving_nation),
        hint=hints.choose_hint(draft_state, seat, offered),
    )


def _iter_action_choices(state: GameState, nation: int) -> Iterator[ActionChoice]:
    moving = state.is_to_move(nation)
    for handler in order_dispatch.HANDLERS.values():
        for order in handler.candidates(state, nation) if moving or handler.off_turn else []:
            try:
                yield _build_action_choice(state, nation, order, order_dispatch.quote_order(state, nation, order))
            except RequestError as error:
                if error.code in DISPLAYED_ERROR_CODES:
                    yield _build_disabled_choice(state, order, error.reason)


def _build_disabled_choice(state: GameState, order: Order, reason: str) -> ActionChoice:
    return ActionChoice(
        order=order, label=format_order_label(state, order), why=reason.removesuffix("."), affordable=False
    )


def _build_action_choice(state: GameState, nation: int, order: Order, quote: Quote) -> ActionChoice:
    if isinstance(order, OfferOrder) and (reason := order_previews.predict_decline_reason(state, nation, order)):
        return _build_disabled_choice(state, order, reason)
    closes_main = quote.price > 0 and quote.purse > 0 and not state.turn.main_closed
    reasons = [
        quote.description,
        order_previews.describe_effect(state, nation, order),
        "A cut-off section pays, which ends your main one's spending" if closes_main else "",
    ]
    return ActionChoice(
        order=order,
        label=format_order_label(state, order),
        price=quote.price,
        why=". ".join(filter(None, reasons)),
        affordable=order_dispatch.can_afford(state, quote),
        closes_main=closes_main,
        final=order_dispatch.HANDLERS[order.type].off_turn,
        warning=forfeits.get_order_warning(state, nation, order),
    )


def _iter_seat_choices(state: GameState, seat: int) -> Iterator[ActionChoice]:
    player, own_nation = state.players[seat], seats.get_nation(state, seat)
    if state.outcome or player.resigned:
        return
    for nation in sorted(seats.list_available_nations(state, seat), key=lambda nation: -evaluate_nation(state, nation)):
        order = NationOrder(type="choose", nation=nation)
        size = format_count(state.count_earth_lands(nation), "territory")
        earning = income.compute_income(state, nation)
        description = f"{state.nations[nation].home}: {size}, earning {earning} a turn"
        yield ActionChoice(order=order, label=format_order_label(state, order), why=description, final=True)
    if seats.get_awaited_seat(state) == seat and own_nation is not None:
        stay_label = "Wait for a revolt" if state.nations[own_nation].status == "occupied" else "Only watch"
        warning = "" if state.choosing else forfeits.get_order_warning(state, own_nation, END)
        yield ActionChoice(
            order=END,
            label=stay_label if state.choosing else format_order_label(state, END),
            final=True,
            warning=warning,
        )
    vote = BareOrder(type="vote_to_end")
    label = "Withdraw your vote to end the game" if player.would_end else format_order_label(state, vote)
    description = "It is scored as it stands once every seat has voted"
    yield ActionChoice(
        order=vote, label=label, why=description, final=True, warning=forfeits.get_vote_warning(state, seat)
    )


def _iter_strike_choices(state: GameState, nation: int) -> Iterator[StrikeChoice]:
    for weapon, weapon_prices in nukes.WEAPONS.items():
        if not any(nukes.iter_ready_launchers(state, nation, weapon)):
            continue
        targets = nukes.get_targets(state, nation, weapon)
        for lands in filter(None, (sorted(targets & state.map.earth), sorted(targets & state.map.moon))):
            if quote := order_dispatch.quote_if_legal(state, nation, NukeOrder(weapon=weapon, territory=lands[0])):
                description = f"Black until round {fallout.get_clear_round(state, lands[0])}"
                if weapon == "u_mainiach":
                    description += f", and it spreads {state.nuclear.dirty_bombs + 1} deep"
                yield StrikeChoice(
                    weapon=weapon,
                    label=weapon_prices.name,
                    price=quote.price,
                    why=description,
                    affordable=order_dispatch.can_afford(state, quote),
                    targets=lands,
                    warnings=forfeits.get_strike_warnings(state, nation, weapon, lands),
                )


def _build_section_account(state: GameState, purse: Purse) -> SectionAccount:
    is_main = purse is state.turn.purses[0]
    spent = income.sum_entries(purse.entries) - purse.points
    return SectionAccount(
        title="Take points" if is_main else f"Cut off, around {state.map[min(purse.lands)].name}",
        lines=[*purse.entries, AccountLine("Spent", -spent)] if spent else list(purse.entries),
        left=purse.points,
        open=not (is_main and state.turn.main_closed),
    )
