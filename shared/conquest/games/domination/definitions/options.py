"""The options of a Domination table. The lobby builds its form from this model."""

from pydantic import Field

from conquest.core.model import Model


class DominationOptions(Model):
    rounds: int = Field(
        default=40,
        ge=10,
        le=200,
        title="Rounds",
        description="If nobody has won outright by then, the general with the most states wins.",
    )
