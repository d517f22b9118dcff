"""Builds Marco's announcements for the checkpoints that all games share."""

from collections.abc import Iterator, Sequence

from conquest.chat.crowd_commentary import describe_crowd, describe_crowd_result
from conquest.chat.segments import build_name_placeholder, to_segments
from conquest.core.clock import DAY
from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SeatIndex, StepNumber, Timestamp
from conquest.engine.narration.text import TemplateSelector, Text, format_text, join_text, join_with_and
from conquest.engine.protocol import Standing
from conquest.engine.standings import group_by_team
from conquest.engine.tiebreaks import find_sole_leader
from conquest.games.registry import get_commentator, uses_news
from conquest.publish.results import describe_result
from conquest.publish.visibility import get_teams, get_visible_events
from conquest.store import steps
from conquest.store.models import electorate
from conquest.store.models.chat import ChatMessage, Checkpoint, Room
from conquest.store.models.step import StoredStep
from conquest.store.models.war import War

HOSTED = (
    "{general} opens the table and takes the chair facing the door.",
    "{general} has unrolled a map and is looking for enemies.",
    "{general} opens the table. I am Marco: I keep the score and take no sides.",
)
SEATED = (
    "{general} takes a seat, with assurances of peaceful intent.",
    "{general} takes a seat and studies the map a little too closely.",
    "{general} takes a seat. Count the silver.",
    "{general} takes a seat, having brought their own flags.",
    "{general} takes a seat, purely as an observer of other people’s borders.",
)
LEFT = ("{general} leaves the table undefeated.", "{general} leaves the table, remembering a war elsewhere.")
BEGUN = (
    "The war begins: {generals}. Everyone expects to be home by the weekend.",
    "The war begins. I have it from {generals} that someone else started it.",
    "The war begins. Good luck to {generals}, though there is not enough to go round.",
)
TEAMS_BEGUN = "The war begins: {teams}. The alliances are the only thing that will hold."
NEW_LEADING_TEAM = ("{generals} take the lead.", "{generals} move in front, and are already dividing the credit.")
NEW_LEADER = ("{general} takes the lead.", "{general} moves in front, where everyone can aim.")
ELIMINATED = (
    "{general} is out, and at work on the memoirs.",
    "{general} is eliminated, but may stay and heckle.",
    "That is the end of {general}, who blames the dice.",
)
RESIGNED = (
    "{general} resigns, to spend more time with their maps.",
    "{general} resigns and calls it a strategic withdrawal.",
    "{general} resigns. The sword has been handed in at the desk.",
)
AWAY = ("{general} hands the command to a bot, which has promised not to get ideas.",)
BACK = ("{general} takes the command back from the bot, and is checking the cupboards.",)
STAND_IN = ("The table has waited long enough: a bot plays for {general}, who can take the seat back at any time.",)
TAKEOVER = ("{general} takes over an abandoned command, and blames the previous management.",)
MEMBER_JOINED = ("{member} joins the staff of {general}, and will take a turn at the map.",)
MEMBER_LEFT = ("{member} leaves a shared command, and hands in the keys.",)
PAUSED = ("The war is paused. The clock has stopped, and so has everything else.",)
RESUMED = ("The war resumes. The clock is running again.",)
PROPOSED = {
    "pause": ("{general} proposes a pause.",),
    "resume": ("{general} proposes to resume.",),
    "stand_in": ("{general} proposes a stand-in for {absentee}.",),
    "takeover": ("{general} proposes to offer the seat of {absentee} to a newcomer.",),
    "end": ("{general} proposes to end the war and score it as it stands.",),
}
EXTENDED = (
    "The host has extended the war by {weeks:week}. It is an epic: no turn has a clock, and each waits for everyone.",
)
VICTORY_REMARKS = (
    "The history is being written.",
    "The statue has been ordered.",
    "It was the plan all along, I hear.",
)
# With these reasons the war ends after its last step, so the turn that the step opened did begin.
END_REASONS_WITHOUT_STEP = (None, "final", "called_off", "by_vote")


def announce_join(war: War, participant_index: int, timestamp: Timestamp) -> ChatMessage:
    return _build_message(
        "seated",
        timestamp,
        TemplateSelector(war.id, participant_index).render_sentence(
            SEATED if participant_index else HOSTED, general=build_name_placeholder(participant_index)
        ),
    )


def announce_leave(war: War, participant_index: int, timestamp: Timestamp) -> ChatMessage:
    return _build_message(
        "left",
        timestamp,
        TemplateSelector(war.id, participant_index).render_sentence(
            LEFT, general=build_name_placeholder(participant_index)
        ),
    )


def announce_takeover(war: War, participant_index: int, timestamp: Timestamp) -> ChatMessage:
    general = build_name_placeholder(participant_index)
    return _build_message(
        "notice", timestamp, TemplateSelector(war.id, participant_index).render_sentence(TAKEOVER, general=general)
    )


def announce_member_join(war: War, member_index: int, captain_index: int, timestamp: Timestamp) -> ChatMessage:
    member, general = build_name_placeholder(member_index), build_name_placeholder(captain_index)
    text = TemplateSelector(war.id, member_index).render_sentence(MEMBER_JOINED, member=member, general=general)
    return _build_message("notice", timestamp, text)


def announce_member_leave(war: War, member_index: int, timestamp: Timestamp) -> ChatMessage:
    member = build_name_placeholder(member_index)
    return _build_message(
        "notice", timestamp, TemplateSelector(war.id, member_index).render_sentence(MEMBER_LEFT, member=member)
    )


def announce_crowd(war: War, room: Room, timestamp: Timestamp) -> ChatMessage:
    return _build_message("notice", timestamp, describe_crowd(war, room.crowd, _build_general_labels(war, room)))


def announce_step(war: War, room: Room, step: StoredStep) -> Iterator[ChatMessage]:
    generals, selector = _build_general_labels(war, room), TemplateSelector(war.id, step.turn)
    if step.kind == "setup":
        lineup = join_text([_format_seats(team, generals) for team in get_teams(war.settings)], " against ")
        opening = selector.render_sentence(BEGUN, generals=join_with_and(generals))
        yield _build_message("begun", step.at, format_text(TEAMS_BEGUN, teams=lineup) if lineup else opening)
    if step.resigned is not None:
        yield _build_message(
            "resigned",
            step.at,
            TemplateSelector(war.id, step.number).render_sentence(RESIGNED, general=generals[step.resigned]),
        )
    if step.ends_turn:
        if summary := _build_turn_summary(war, step, generals, selector):
            yield _build_message("turn", step.at, summary).copy_with(turn=step.turn)
        if step.number < war.progress.step or war.outcome.reason in END_REASONS_WITHOUT_STEP:
            notices: list[Text] = []
            with Isolator(war.id).isolate("commentary"):
                notices = get_commentator(war.settings.game).build_notices(step.state, selector)
            yield from (_build_message("notice", step.at, notice) for notice in notices)


def announce_setting_changes(war: War, room: Room, timestamp: Timestamp) -> Iterator[ChatMessage]:
    """Announces the changes that no step records: extensions, proposals, pauses, and a bot's use of a seat."""
    generals, selector = _build_general_labels(war, room), TemplateSelector(war.id, war.progress.turn)
    if room.ends_at and war.scheduled_end and war.scheduled_end > room.ends_at:
        yield _build_message(
            "notice",
            timestamp,
            selector.render_sentence(EXTENDED, weeks=round((war.scheduled_end - room.ends_at) / (7 * DAY))),
        )
    for proposal in war.proposals:
        if proposal.id > room.proposal_count:
            absentee = () if proposal.seat is None else generals[proposal.seat]
            text = selector.render_sentence(
                PROPOSED[proposal.kind], general=generals[proposal.proposer], absentee=absentee
            )
            yield _build_message("notice", timestamp, text)
    if war.is_paused != room.is_paused:
        yield _build_message("notice", timestamp, selector.render_sentence(PAUSED if war.is_paused else RESUMED))
    for seat in war.living_human_seats:
        if war.seats[seat].away != (seat in room.away):
            handover = STAND_IN if electorate.is_absent(war, seat, timestamp) else AWAY
            yield _build_message(
                "notice",
                timestamp,
                selector.render_sentence(handover if war.seats[seat].away else BACK, general=generals[seat]),
            )


def announce_result(war: War, room: Room, timestamp: Timestamp) -> ChatMessage:
    generals = _build_general_labels(war, room)
    result = describe_result(war, generals)
    remark = TemplateSelector(war.id, 0).render_sentence(VICTORY_REMARKS) if len(result.winners) == 1 else ""
    scores = format_text("Final scores: {scores}.", scores=_format_scores(war.standings, generals))
    lines = [join_text([result.summary, remark]), scores, describe_crowd_result(war)]
    return _build_message("ended", timestamp, join_text(lines, "\n"))


def _build_turn_summary(war: War, closing: StoredStep, generals: Sequence[Text], selector: TemplateSelector) -> Text:
    before, *turn_steps = (
        steps.load_step(war, StepNumber(number)) for number in range(closing.turn_first_step - 1, closing.number + 1)
    )
    provinces = steps.load_war_map(war).map.provinces if uses_news(war.settings.game) else {}
    province_names = {province: cell.name for province, cell in provinces.items()}
    events = [get_visible_events(war, step, None) for step in turn_steps]
    eliminated = _get_living_seats(before) - _get_living_seats(closing) - {step.resigned for step in turn_steps}
    highlights: list[Text] = []
    with Isolator(war.id).isolate("commentary"):  # Not retried, because players' messages would be blocked.
        highlights = get_commentator(war.settings.game).build_highlights(events, generals, province_names, selector)
    story = [
        *highlights,
        *(selector.render_sentence(ELIMINATED, general=generals[seat]) for seat in sorted(eliminated)),
    ]
    if (leader := find_sole_leader(closing.standings)) is not None and leader != find_sole_leader(before.standings):
        teams = group_by_team(closing.standings)
        story.append(
            selector.render_sentence(NEW_LEADING_TEAM, generals=_format_seats(teams[0].seats, generals))
            if teams
            else selector.render_sentence(NEW_LEADER, general=generals[leader])
        )
    if closing.kind == "act" and not story and closing.standings == before.standings:
        return ()  # A move-based game can have a hundred consecutive rounds with no notable event.
    return join_text(
        [join_text(story), format_text("Standings: {scores}.", scores=_format_scores(closing.standings, generals))],
        "\n",
    )


def _get_living_seats(step: StoredStep) -> set[SeatIndex]:
    return {row.seat for row in step.standings if row.alive}


def _format_seats(seats: Sequence[SeatIndex], generals: Sequence[Text]) -> Text:
    return join_with_and(generals[seat] for seat in seats)


def _format_scores(standings: list[Standing], generals: Sequence[Text]) -> Text:
    if teams := group_by_team(standings):
        return join_text(
            (
                join_text([_format_seats(team.seats, generals), str(team.points) if team.alive else "out"])
                for team in teams
            ),
            "; ",
        )
    return join_text(
        (join_text([generals[row.seat], str(row.points) if row.alive else "out"]) for row in standings), ", "
    )


def _build_general_labels(war: War, room: Room) -> list[Text]:
    index_by_seat = {
        participant.seat: participant_index
        for participant_index, participant in enumerate(room.participants)
        if not participant.is_member
    }
    return [build_name_placeholder(index_by_seat[seat]) for seat, _ in war.enumerate_seats()]


def _build_message(checkpoint: Checkpoint, timestamp: Timestamp, text: Text) -> ChatMessage:
    return ChatMessage(at=timestamp, segments=to_segments(text), checkpoint=checkpoint)
