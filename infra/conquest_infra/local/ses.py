"""SES: stores emails for the outbox page instead of sending them."""

import json
import uuid

from conquest_infra.local.boto_interceptor import Payload
from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.database import Database

MAX_EMAIL_COUNT = 200


class Outbox:
    def __init__(self, database: Database, clock: OffsetClock) -> None:
        self._database = database
        self._clock = clock

    def send_email(self, request: Payload) -> Payload:
        content = request["Content"]["Simple"]
        mail = {
            "to": ", ".join(request["Destination"]["ToAddresses"]),
            "subject": content["Subject"]["Data"],
            "text": content["Body"]["Text"]["Data"],
            "headers": {header["Name"]: header["Value"] for header in content.get("Headers", [])},
        }
        with self._database.transaction():
            self._database.execute_sql(
                "INSERT INTO outbox (sent_at, mail) VALUES (?, ?)", self._clock(), json.dumps(mail)
            )
            self._database.execute_sql("DELETE FROM outbox WHERE id <= last_insert_rowid() - ?", MAX_EMAIL_COUNT)
        return {"MessageId": str(uuid.uuid4())}

    def list_emails(self) -> list[Payload]:
        rows = self._database.execute_sql("SELECT sent_at, mail FROM outbox ORDER BY id DESC")
        return [json.loads(mail) | {"sent_at": int(sent_at)} for sent_at, mail in rows]
