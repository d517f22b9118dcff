"""SSM Parameter Store, backed by SQLite."""

from conquest_infra.local.boto_interceptor import Payload, ServiceError
from conquest_infra.local.database import Database


class ParameterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get_parameter(self, request: Payload) -> Payload:
        if (value := self._find_value(request["Name"])) is None:
            raise ServiceError(400, "ParameterNotFound")
        return {"Parameter": {"Name": request["Name"], "Value": value}}

    def put_parameter(self, request: Payload) -> Payload:
        with self._database.lock:
            if self._find_value(request["Name"]) is not None and not request.get("Overwrite"):
                raise ServiceError(400, "ParameterAlreadyExists")
            self._database.execute_sql(
                "INSERT OR REPLACE INTO parameters VALUES (?, ?)", request["Name"], request["Value"]
            )
        return {}

    def _find_value(self, name: str) -> str | None:
        rows = self._database.execute_sql("SELECT value FROM parameters WHERE name = ?", name)
        return rows[0][0] if rows else None
