"""The stored name of every identifier that differs from it. Stored names never change, but identifiers may.

Each table maps an identifier to its stored name. A model that is also published or exported uses the stored names there
too. `tests/compatibility` fails if a stored name changes.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

WAR = {
    "id": "id",
    "settings": "terms",
    "host": "host",
    "lobby.invitation": "invitation",
    "seats": "seats",
    "secrets": "secrets",
    "lobby.opened_at": "opened_at",
    "lobby.removed_player_ids": "barred",
    "lobby.reserved_player_ids": "kept_for",
    "status": "status",
    "version": "version",
    "revision": "revision",
    "publication.last_full_publish_version": "redrawn",
    "epoch": "epoch",
    "publication.render_revision": "edition",
    "publication.claim": "publish_claim",
    "schedule.started_at": "started_at",
    "schedule.ends_at": "ends_at",
    "uses_sample_board": "invented_board",
    "progress.step": "step",
    "progress.private_step_index": "aside",
    "progress.turn": "turn",
    "progress.turn_first_step": "turn_began",
    "clock.started_at": "turn_opened_at",
    "clock.last_activity_at": "stirred_at",
    "clock.deadline": "deadline",
    "clock.clocked_seats": "playing",
    "clock.active_seats": "acting",
    "clock.bot_controlled_seats": "by_bot",
    "clock.failed_bot_seats": "failed_bots",
    "progress.daily_events_applied_on": "struck_on",
    "clock.human_response_status": "voice",
    "clock.silent_turn_count": "silent_turns",
    "standings": "standings",
    "outcome.ended_at": "ended_at",
    "outcome.reason": "ending",
    "outcome.stalling_seats": "held_up_by",
    "rematch.next_war_id": "rematch",
    "rematch.state": "rematch_state",
    "rematch.previous_war_id": "rematch_of",
    "schedule.extended_from_weekly": "extended_from_weekly",
    "publication.removed_headlines": "withheld",
    "lobby.custom_name": "custom_name",
    "ready_check": "ready_check",
    "pause": "pause",
    "vacation_delay": "vacation_delay",
    "deadline_rounding": "deadline_rounding",
    "proposals": "proposals",
    "proposal_count": "proposal_count",
    "affiliation": "affiliation",
    "prediction_counts": "prediction_counts",
}
"""A war is stored as one flat object, so this table lists every stored field, in stored order."""

WAR_SUMMARY = {"settings": "terms"}
SECRETS = {"next_secret": "next", "remaining_link_count": "links", "deck_secret": "sealed"}
STEP = {
    "private_step_index": "aside",
    "turn_first_step": "turn_began",
    "ends_turn": "closes",
    "action_orders": "moves",
    "submitted_orders": "reported",
}
PUBLISH_PROGRESS = {"last_full_publish_version": "redrawn", "render_revision": "edition"}
ROOM = {
    "participants": "cast",
    "message_count": "count",
    "last_full_publish_version": "redrawn",
    "render_revision": "edition",
}
CHAT_MESSAGE = {"segments": "words"}
CONTACT = {"preferences": "wishes"}
SENT_ALERTS = {"sent_keys": "occasions", "rate_limit_reset_at": "rested_at"}
CREDENTIAL = {"created_at": "made_at"}
PUZZLES = {"marco": "hunt", "bullshit": "lineup"}
DAILY_COUNTS = {"sampled_headlines": "spares"}
FORECAST = {"removed_story_ids": "pulled"}
SOURCE_CURSOR = {
    "pending_files": "owed",
    "last_gdelt_story_at": "gdelt_heard",
    "feeds_polled_at": "feeds_polled",
    "replay_started_at": "opening",
}
INGEST_PROGRESS = {"cursor": "bookmark"}
FINGERPRINT_BATCH = {"fingerprints": "prints"}
ACCOUNT = {"name_keys": "likenesses"}

ITEM_ATTRIBUTES = {
    "deduplication_key": "occasion",
    "is_final": "settled",
    "message": "line",
    "request_count": "spent",
    "season_revision": "edition",
    "sent_alerts": "told",
    "source_table_name": "home",
    "submissions": "reports",
    "visible_until": "looking_until",
    "war_map": "ground",
}
"""The `attr_name` of DynamoDB attributes."""


def build_config(names: Mapping[str, str]) -> ConfigDict:
    """Returns the config of a model that is constructed by identifier, and parsed and dumped by stored name."""
    return ConfigDict(
        alias_generator=lambda identifier: names.get(identifier, identifier),
        validate_by_name=True,
        serialize_by_alias=True,
    )


def get_stored_fields(model: BaseModel) -> dict[str, Any]:
    """Returns the field values of `model` by stored name, without serializing them."""
    return {field.alias or name: getattr(model, name) for name, field in type(model).model_fields.items()}
