"""Use cases that combine wars with chat, alerts and seasons: change handling, player views and the lobby page."""
