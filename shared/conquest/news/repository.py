"""The stored news documents of the configured edition, and their retention periods."""

from datetime import date

from conquest.core.clock import DAY
from conquest.core.model import Model
from conquest.engine.map_models import Map, Week
from conquest.news import source_config
from conquest.news.daily_counts import DailyCounts
from conquest.news.weather.forecast import Forecast
from conquest.store import stored_names
from conquest.store.base import Document
from conquest.store.news import DocumentRepository

PROGRESS_KEY = "intake"


class IngestProgress(Model):
    model_config = stored_names.build_config(stored_names.INGEST_PROGRESS)

    cursor: source_config.SourceCursor = source_config.SourceCursor()
    latest_story: int | None = None


class FingerprintBatch(Model):
    model_config = stored_names.build_config(stored_names.FINGERPRINT_BATCH)

    fingerprints: list[int]


def _build_repository(
    name: str, model: type[Document], retention_days: int | None = None, is_cached: bool = False
) -> DocumentRepository[Document]:
    ttl_seconds = retention_days and retention_days * DAY
    return DocumentRepository(source_config.get_config().edition, name, model, ttl_seconds, is_cached)


def get_progress_repository() -> DocumentRepository[IngestProgress]:
    return _build_repository("PROGRESS", IngestProgress)


def get_fingerprint_repository() -> DocumentRepository[FingerprintBatch]:
    return _build_repository("PRINTS", FingerprintBatch, retention_days=4)


def get_counts_repository() -> DocumentRepository[DailyCounts]:
    return _build_repository("TALLY", DailyCounts, retention_days=40)


def get_forecast_repository() -> DocumentRepository[Forecast]:
    return _build_repository("FORECAST", Forecast, retention_days=40, is_cached=True)


def get_week_repository() -> DocumentRepository[Week]:
    return _build_repository("WEEK", Week)


def get_map_repository() -> DocumentRepository[Map]:
    return _build_repository("MAP", Map)


def load_by_day(repository: DocumentRepository[Document], first_day: date, last_day: date) -> dict[date, Document]:
    return {
        date.fromisoformat(key): document
        for key, document in repository.get_range(str(first_day), str(last_day)).items()
    }
