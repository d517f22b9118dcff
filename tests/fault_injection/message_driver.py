"""Sends one war's table talk and private messages under fault injection, and checks that each is stored once."""

from collections import Counter, defaultdict

from conquest.store import chat, private_messages
from tests.support.handler_harness import generate_salt


class MessageDriver:
    def __init__(self, war_driver):
        self.war_driver, self.runtime = war_driver, war_driver.runtime
        self.table_texts = []
        self.private_texts_by_player = defaultdict(list)
        self.unread_numbers_by_player = defaultdict(set)

    def send_random_request(self, war, seat, player):
        [send] = self.runtime.rng.choices(
            [self.post_table_message, self.send_private_message, self._mark_read], [2, 2, 1]
        )
        send(war, seat, player)

    def post_table_message(self, war, _seat, player):
        key = generate_salt()
        if player.post_action(war.id, "talk", text=key, key=key).status == 200:
            self.table_texts.append(key)
            self.runtime.counts["table_messages"] += 1

    def send_private_message(self, war, seat, player):
        others = [other for other in self.war_driver.players_by_seat if other != seat]
        recipients, key = self.runtime.rng.sample(others, self.runtime.rng.randint(1, len(others))), generate_salt()
        if player.post_action(war.id, "messages", recipients=recipients, text=key, key=key).status != 200:
            return
        self.runtime.counts["private_messages"] += 1
        for reader in (reader for party in (seat, *recipients) for reader in war.seats[party].players):
            if reader != player.id:
                self.unread_numbers_by_player[reader].add(len(self.private_texts_by_player[reader]))
            self.private_texts_by_player[reader].append(key)

    def _mark_read(self, war, _seat, player):
        if numbers := self.unread_numbers_by_player.pop(player.id, None):
            player.post_action(war.id, "messages/read", numbers=sorted(numbers)).assert_ok()

    def check_finished(self, war):
        self._check_table_talk(war)
        for player in self.war_driver.players:
            mailbox = private_messages.load_mailbox(player, war.id)
            ids = private_messages.load_message_ids(player, war.id, range(mailbox.message_count))
            texts = [message.segments[0] for message in private_messages.load_messages(war.id, ids).values()]
            assert texts == self.private_texts_by_player[player]
            assert mailbox.unread.keys() == self.unread_numbers_by_player[player]

    def _check_table_talk(self, war):
        lines = chat.load_messages(war.id, range(chat.load_room(war.id).message_count))
        assert [line.segments[0] for line in lines if line.author is not None] == self.table_texts
        checkpoint_counts = Counter(line.checkpoint for line in lines)
        resigned_count = sum(seat.resigned_on is not None for seat in war.seats)
        expected = {"seated": len(war.seats), "begun": 1, "resigned": resigned_count, "ended": 1}
        assert {checkpoint: checkpoint_counts[checkpoint] for checkpoint in expected} == expected
        # Marco skips a round of moves that has no events.
        announced_turns = [line.turn for line in lines if line.checkpoint == "turn"]
        assert announced_turns == sorted(set(announced_turns))
        resolved_turns = {step.turn for step in self.war_driver.stored_steps if step.ends_turn and step.kind == "turn"}
        assert resolved_turns <= set(announced_turns)
