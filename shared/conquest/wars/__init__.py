"""Use cases for a war of any game: seating, order submission, turn resolution and deadlines."""
