"""The classes of `events`, imported on first use: order submission loads every order's module but creates no event."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from conquest.games.conquest.events import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        from conquest.games.conquest import events

        value = globals()[name] = getattr(events, name)
        return value
