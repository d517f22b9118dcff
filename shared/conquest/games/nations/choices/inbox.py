"""Builds a seat's inbox of offers and votes, and its digest of events since its last turn."""

from collections.abc import Iterator
from itertools import groupby

from conquest.engine.narration.text import to_plain_text
from conquest.games.nations.choices import labels
from conquest.games.nations.choices.models import ActionChoice, DigestEntry, InboxMessage
from conquest.games.nations.events import Event
from conquest.games.nations.narration.event_text import CRITICAL_KINDS, EventFormatter, group_events
from conquest.games.nations.orders import AnswerOrder
from conquest.games.nations.rules import alien_deals, seats
from conquest.games.nations.rules.event_digest import OFFER_REPLY_KINDS
from conquest.games.nations.state import GameState


def iter_offer_messages(state: GameState, nation: int, action_choices: list[ActionChoice]) -> Iterator[InboxMessage]:
    if (victor := state.nations[nation].surrenders_to) is not None:
        yield InboxMessage(text=f"You surrender to the {state.get_name(victor)} as this turn ends.", answers=[])
    for offer in state.offers:
        if nation in (*state.get_team(offer.sender), offer.receiver):
            place_name = None if offer.territory is None else state.map_data.cells[offer.territory].name
            sender, receiver = state.get_name(offer.sender), state.get_name(offer.receiver)
            text = labels.OFFER_MESSAGES[offer.kind].format(sender=sender, receiver=receiver, place=place_name)
            answers = [
                action
                for action in action_choices
                if isinstance(action.order, AnswerOrder) and action.order.offer == offer.number
            ]
            status = " No answer yet." if offer.awaiting else f" Accepted: it applies when the {sender} next move."
            if offer.receiver == state.aliens and offer.territory not in {None, *state.get_lands(offer.sender)}:
                status = f" The {sender} no longer hold it, so the offer will lapse."
            elif offer.receiver == state.aliens:
                status = f" {alien_deals.describe_deal(state, offer.kind, offer.sender, offer.territory)}."
            yield InboxMessage(text=text if answers else text + status, answers=answers)


def iter_vote_messages(state: GameState) -> Iterator[InboxMessage]:
    for player in state.players:
        if player.would_end and not player.resigned:
            voter = "A player has" if player.nation is None else f"The {state.get_name(player.nation)} have"
            yield InboxMessage(text=f"{voter} voted to end the game.", answers=[])


def iter_digest_entries(state: GameState, seat: int) -> Iterator[DigestEntry]:
    formatter, nation = EventFormatter(state.map_data), seats.get_nation(state, seat)
    for text, group in groupby(
        group_events(state.players[seat].digest), key=lambda run: to_plain_text(formatter.format_events(run))
    ):
        event, *repeats = (run[0] for run in group)
        yield DigestEntry(
            text=f"{text} (×{len(repeats) + 1})" if repeats else text,
            place=event.place,
            grave=_is_critical(event, nation),
            reply=event.kind in OFFER_REPLY_KINDS and nation in (event.nation, event.other),
        )


def _is_critical(event: Event, nation: int | None) -> bool:
    if event.kind in ("timed_out", "wave"):
        return True
    if event.nation == nation:
        # The digest includes an occupation only if it was not ordered, and it still adds upkeep.
        return event.kind in ("ruined", "occupied")
    return event.other == nation and event.kind in {*CRITICAL_KINDS, "tie_ended", "touched_down", "truce_ended"}
