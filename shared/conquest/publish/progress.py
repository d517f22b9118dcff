"""The publishing progress at the time that `war.json` was written. It is stored in that object's metadata."""

from datetime import date
from typing import Self

from conquest.core.model import Model
from conquest.core.scalar_types import StepNumber
from conquest.publish.s3 import ObjectVersion
from conquest.store import stored_names


class PublishProgress(Model):
    model_config = stored_names.build_config(stored_names.PUBLISH_PROGRESS)

    epoch: int = 0
    render_revision: int = -1
    last_full_publish_version: int = -1
    revealed: bool = False
    preparing: bool = False
    has_failures: bool = False
    """A page or the headline failed to render."""
    step: StepNumber = StepNumber(-1)
    day: date | None = None
    first_pending_step: StepNumber | None = None
    """Set if the pages of this step and later ones were to be written after `war.json`. The war's page is written last,
    so its version shows whether they were."""

    @classmethod
    def parse_metadata(cls, war_document: ObjectVersion | None, epoch: int) -> Self:
        """The progress of another epoch is discarded."""
        progress = cls.model_validate_json(war_document.metadata["progress"], extra="ignore") if war_document else cls()
        return progress if progress.epoch == epoch else cls()
