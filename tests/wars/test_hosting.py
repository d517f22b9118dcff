"""Transferring the host role."""

import pytest

from conquest.core.clock import DAY
from conquest.store import wars


@pytest.fixture
def war_id(stack, ada, ben, cy):
    return stack.start_war(ada, ben, cy, pace={"kind": "epic"})


def extend_war(player, war_id):
    return player.post_action(war_id, "extend", weeks=1, ends_at=wars.load_war(war_id).schedule.ends_at)


def eliminate_host(war):
    return war.copy_with(standings=[row.copy_with(alive=row.seat != 0) for row in war.standings]).with_clock(
        clocked_seats=[1, 2]
    )


@pytest.mark.parametrize("exit_kind", ["resignation", "elimination", "deletion"])
def test_the_host_role_passes_to_the_first_living_person(stack, ada, ben, cy, war_id, exit_kind):
    if exit_kind == "resignation":
        ada.post_action(war_id, "resign").assert_ok()
    elif exit_kind == "deletion":
        ada.request("DELETE", "/api/me").assert_ok()
    else:
        war = wars.load_war(war_id)
        wars.save_war(war, eliminate_host(war))
    stack.advance_time(DAY)
    assert [seat["host"] for seat in stack.read_war_file(war_id)["seats"]] == [False, True, False]
    expected_code = "not_signed_in" if exit_kind == "deletion" else "not_host"
    assert [extend_war(ada, war_id).code, ada.post_action(war_id, "call-off").code] == [expected_code] * 2
    assert extend_war(cy, war_id).code == "not_host"
    extend_war(ben, war_id).assert_ok()
    ben.post_action(war_id, "call-off").assert_ok()


@pytest.mark.parametrize("has_host", [True, False])
def test_a_war_stored_without_a_living_host_is_read_with_one(ada, ben, war_id, has_host):
    head = wars.HeadItem.find(wars.build_war_key(war_id), wars.HEAD_SORT_KEY)
    head.war = eliminate_host(head.war).copy_with(host=ada.id if has_host else None)
    head.save()
    assert ada.get_seat(war_id)["weeks_to_spare"] == 0
    assert extend_war(ada, war_id).code == "not_host"
    extend_war(ben, war_id).assert_ok()
