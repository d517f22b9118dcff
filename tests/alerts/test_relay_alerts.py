"""The alerts of a shared seat say whose move it is."""

from conquest.core.clock import HOUR
from conquest.store import wars
from conquest.wars import absence
from tests.support.chat_reader import send_private_message
from tests.support.relay_helpers import pass_move, share_seat


def test_a_member_is_told_when_they_can_take_or_have_the_move(stack, ada, ben, cy, phone, advance_time):
    war_id = stack.start_war(cy, ben, private_messages=False)
    share_seat(stack, war_id, cy, ada)
    assert phone.take_titles() == ["The war has begun"]
    advance_time(12 * HOUR - 60)
    assert phone.take_titles() == []
    advance_time(60)
    assert phone.take_titles() == ["You can take the move"]
    pass_move(cy, war_id, ada).assert_ok()
    stack.run_until_idle()
    assert phone.take_titles() == ["You have the move"]
    send_private_message(cy, war_id, [0], "North?").assert_ok()
    stack.run_until_idle()
    assert phone.take_titles() == ["Cy wrote to you in private"]


def test_a_member_is_alerted_to_a_ready_check_and_can_confirm(stack, ada, ben, cy, phone, advance_time):
    war_id = cy.open_table(pace={"kind": "blitz", "turn_minutes": 15})
    share_seat(stack, war_id, cy, ada)
    advance_time(HOUR)
    ben.join(war_id).assert_ok()
    stack.run_until_idle()
    advance_time(60)
    assert phone.take_titles() == ["Are you ready to play?"]
    ada.post_action(war_id, "ready").assert_ok()
    stack.run_until_idle()
    assert stack.read_war_file(war_id)["status"] == "live"


def test_a_member_is_told_of_a_takeover_and_erased_from_it_on_deletion(stack, ada, ben, cy, phone):
    war_id = stack.start_war(cy, ben)
    share_seat(stack, war_id, cy, ada)
    war = wars.load_war(war_id)
    invitation = wars.save_war(war, absence.invite_successor(war, 0)).seats[0].takeover_invitation
    phone.take_titles()
    stack.create_player("Di").post_action(war_id, "takeover", invitation=invitation).assert_ok()
    stack.run_until_idle()
    assert phone.take_titles() == ["Your seat was taken over"]
    assert ada.id not in cy.get("/api/me/export").text
    ada.request("DELETE", "/api/me").assert_ok()
    assert ada.id not in wars.load_war(war_id).model_dump_json()
