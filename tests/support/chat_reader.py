"""Posts chat messages, and reads chat from the published files."""

import json

from conquest.chat.publisher import publish_backlog
from conquest.core import clock
from conquest.store import chat
from conquest.store.models.chat import ChatMessage
from tests.support.handler_harness import generate_salt


def post_chat_message(client, war_id, text, key=None):
    return client.post_action(war_id, "talk", text=text, key=key or generate_salt())


def read_chat_text(stack, war_id):
    return stack.read_file(f"/wars/{war_id}/talk.json")


def read_chat_file(stack, war_id):
    return json.loads(read_chat_text(stack, war_id))


def read_chat_lines(stack, war_id):
    """Every line, with the author's name in `who` and the rendered text in `text`."""
    room = read_chat_file(stack, war_id)
    pages = [json.loads(stack.read_file(f"/wars/{war_id}/talk/{number}.json")) for number in range(room["pages"])]
    names = [speaker["name"] for speaker in room["cast"]]
    all_lines = [line for page in (*pages, room) for line in page["lines"]]
    for line in all_lines:
        line["who"], prefix = ("Marco", "") if line["author"] is None else (names[line["author"]], "@")
        line["text"] = "".join(
            segment if isinstance(segment, str) else prefix + names[segment] for segment in line["words"]
        )
    return all_lines


def read_player_messages(stack, war_id):
    return [f"{line['who']}: {line['text']}" for line in read_chat_lines(stack, war_id) if line["author"] is not None]


def read_checkpoints(stack, war_id):
    return [line["checkpoint"] for line in read_chat_lines(stack, war_id) if line["author"] is None]


def store_chat_lines(war_id, player_id, line_count):
    """Stores `line_count` lines in batched writes, which is much faster than posting them."""
    for start in range(0, line_count, 90):
        room = chat.load_room(war_id)
        numbers = range(start, min(line_count, start + 90))
        batch = [
            ChatMessage(at=clock.now(), author=room.find_participant_index(player_id), segments=[f"Line {n}"])
            for n in numbers
        ]
        publish_backlog(chat.save_room(room, room, batch))


def send_private_message(client, war_id, recipients, text, key=None):
    return client.post_action(war_id, "messages", recipients=recipients, text=text, key=key or generate_salt())


def read_inbox(client, war_id, query=""):
    return client.get(f"/api/wars/{war_id}/messages{query}").assert_ok()


def read_inbox_texts(client, war_id):
    return [message["text"] for message in read_inbox(client, war_id)["messages"]]
