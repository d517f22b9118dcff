"""Domination configuration for the tests shared by all games."""

from conquest.games.domination.definitions.deck import Deck, HeldCard

TABLES = [({"rounds": 10}, 6, None), ({"rounds": 14}, 2, None), ({"rounds": 10}, 5, None)]


def randomize_hidden_state(state, seat, rng):
    """Return `state` with every card hidden from `seat` redealt, and a different deck seed."""
    other = state.copy()
    rivals = [rival for rival in state.order if rival != seat]
    unseen = state.deck.pile + state.deck.discards + [card for rival in rivals for card in state.list_cards(rival)]
    rng.shuffle(unseen)
    for rival in rivals:
        other.hands[rival] = [HeldCard(unseen.pop(), rng.randbytes(16).hex()) for _ in state.hands[rival]]
    pile_size = len(state.deck.pile)
    other.deck = Deck(rng.randbytes(32).hex(), unseen[:pile_size], unseen[pile_size:], state.deck.shuffles)
    return other
