"""Shares a seat, or has a newcomer take one over, under fault injection."""

from tests.fault_injection.api_requests import create_player

ABSENT_TURN_COUNT = 2


class OccupantDriver:
    def __init__(self, war_driver):
        self.war_driver, self.runtime = war_driver, war_driver.runtime
        self.idle_seat, self.is_takeover_proposed = None, False
        """Its first player sends no orders. A stand-in plays it from the proposal until the newcomer is awaited."""
        self.handover = None
        """The war's progress when the newcomer was first awaited."""

    def is_playable(self, war, seat):
        """Call for a seat that is awaited or active. Returns whether a person should send its orders."""
        if seat != self.idle_seat:
            return True
        if not self.handover and war.seats[seat].was_taken_over and seat not in war.clock.bot_controlled_seats:
            self.handover = war.progress
        return self.handover is not None

    def is_stand_in_turn(self, seat, turn):
        return seat == self.idle_seat and (not self.handover or turn < self.handover.turn)

    def is_stand_in_action(self, step):
        handover = self.handover
        return step.actor == self.idle_seat and (
            not handover or (step.number, step.private_step_index) <= (handover.step, handover.private_step_index)
        )

    def share_seat(self, captain):
        war_id, member = self.war_driver.id, self._add_player("member")
        invitation = captain.post_action(war_id, "relay/invitation").assert_ok()["relay"]["invitation"]
        seat = member.post_action(war_id, "relay/join", invitation=invitation).assert_ok()["seat"]
        assert self.runtime.load_war(war_id).seats[seat].players == [captain.id, member.id]
        self.runtime.counts["shared_seats"] += 1

    def take_over_if_absent(self, war):
        seat = self.idle_seat
        if self.is_takeover_proposed or seat not in war.living_human_seats:
            return
        if war.seats[seat].consecutive_missed_turns < ABSENT_TURN_COUNT:
            return
        self.is_takeover_proposed = True
        voters = [voter for voter in war.living_human_seats if voter != seat]
        self.war_driver.interruptions.pass_proposal(voters, kind="takeover", seat=seat)
        if invitation := self.runtime.load_war(war.id).seats[seat].takeover_invitation:
            newcomer = self._add_player("newcomer")
            is_accepted = newcomer.post_action(war.id, "takeover", invitation=invitation).status == 200
            taken_seat = self.runtime.load_war(war.id).seats[seat]
            assert (taken_seat.player == newcomer.id, len(taken_seat.former_occupants)) == (is_accepted, is_accepted)
            self.runtime.counts["takeovers"] += is_accepted

    def _add_player(self, role):
        player = create_player(self.runtime, f"{self.war_driver.name} {role}")
        self.war_driver.players[player.id] = player
        return player
