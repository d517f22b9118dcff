"""The codec of a list of events."""

from typing import Any, get_args

from pydantic import JsonValue

from conquest.engine.protocol import Event, JsonCodec


class EventListCodec(JsonCodec[list[Event]]):
    """Converts each event with the schema of its own class.

    A process then builds only the schemas of the events that occur. It is also faster than pydantic's tagged union,
    which serializes each member twice.
    """

    def __init__(self, event_union: Any) -> None:
        """`event_union` is an `Annotated` union of dataclasses, each with a `type` field whose default is its tag."""
        super().__init__(list[event_union])
        self._codecs_by_tag: dict[JsonValue, JsonCodec[Event]] = {
            event_class.__dataclass_fields__["type"].default: JsonCodec(event_class)
            for event_class in get_args(get_args(event_union)[0])
        }

    def load(self, data: Any) -> list[Event]:
        try:
            return [self._codecs_by_tag[event["type"]].load(event) for event in data]
        except (KeyError, TypeError):
            # An event has no known tag. The union raises a ValidationError that says which.
            return super().load(data)

    def dump(self, value: list[Any]) -> JsonValue:
        return [self._codecs_by_tag[event.type].dump(event) for event in value]

    def dump_json(self, value: list[Any]) -> bytes:
        codecs = self._codecs_by_tag
        return b"[%b]" % b",".join([codecs[event.type].adapter.serializer.to_json(event) for event in value])
