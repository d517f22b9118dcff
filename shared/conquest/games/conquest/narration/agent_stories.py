"""Stories of diplomats, hackers, assassins and missiles."""

from collections.abc import Iterator

from conquest.engine.narration.text import TemplateValue
from conquest.games.conquest import events
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.story import TurnStory
from conquest.games.conquest.narration.templates import agents
from conquest.games.conquest.narration.turn_data import TurnData


def find_diplomacy_stories(turn_data: TurnData) -> Iterator[TurnStory]:
    for seat in range(len(turn_data.narration.general_names)):
        flips = [
            flip
            for flip in turn_data.filter_events(events.Flipped)
            if flip.seat == seat == turn_data.after.provinces[flip.target].owner
        ]
        pushed = [
            push.target
            for push in turn_data.filter_events(events.Pushed)
            if push.seat == seat and turn_data.after.provinces[push.target].owner is None
        ]
        if flips:
            yield _create_flip_story(turn_data, flips)
        if pushed:
            values: dict[str, TemplateValue] = {
                "who": turn_data.format_general(seat),
                "place": turn_data.format_provinces(pushed),
            }
            yield TurnStory(
                8,
                agents.COURTED_HEADLINES,
                [agents.COURTED],
                values,
                pushed[0],
                agents.BRIEF_COURTED,
                section="diplomacy",
            )


def find_covert_stories(turn_data: TurnData) -> Iterator[TurnStory]:
    for event in turn_data.current.events:
        match event:
            case events.Assassinated():
                values = _build_strike_values(turn_data, event) | {
                    "victim": event.victim,
                    "a_victim": labels.format_pieces(event.victim),
                }
                yield TurnStory(45, agents.KILLED_HEADLINES, [agents.KILLED], values, event.target, section="covert")
            case events.Infiltrated() if event.seat in turn_data.after.provinces[event.target].plots:
                weight, variants = (6, agents.WAITING) if event.found_nobody else (23, agents.PLOT)
                yield TurnStory(
                    weight,
                    agents.PLOT_HEADLINES,
                    [variants],
                    _build_strike_values(turn_data, event),
                    event.target,
                    section="covert",
                )
            case events.MissileStruck():
                values = _build_strike_values(turn_data, event) | {"wreck": labels.format_pieces(event.destroyed)}
                yield TurnStory(34, agents.MISSILE_HEADLINES, [agents.MISSILE], values, event.target, section="covert")
            case events.Breached() | events.Probed():
                yield _create_cyberattack_story(turn_data, event)
            case events.Sabotaged() if event.rival is not None and not _had_battle(turn_data, event.target):
                values = {"who": turn_data.format_general(event.seat), "place": turn_data.format_province(event.target)}
                yield TurnStory(
                    3, agents.SABOTAGE_HEADLINES, [agents.IDLE_SABOTAGE], values, event.target, section="covert"
                )


def _create_flip_story(turn_data: TurnData, flips: list[events.Flipped]) -> TurnStory:
    won = [flip.target for flip in flips]
    outbid = sorted({seat for flip in flips for seat in flip.pushes_cleared} - {flips[0].seat})
    is_first_by_card = flips[0].by_card and flips[0] is turn_data.filter_events(events.Flipped)[0]
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(flips[0].seat),
        "place": turn_data.format_provinces(won),
        "count": len(won),
        "outbid": turn_data.format_generals(outbid),
    }
    sentences = [
        agents.WON_OVER,
        *([agents.OUTBID] if outbid else [agents.AT_ONE_PUSH] if is_first_by_card else []),
    ]
    weight = 14 + 8 * len(won) + 5 * len(outbid)
    return TurnStory(
        weight, agents.WON_OVER_HEADLINES, sentences, values, won[0], agents.BRIEF_WON_OVER, section="diplomacy"
    )


def _create_cyberattack_story(turn_data: TurnData, event: events.Breached | events.Probed) -> TurnStory:
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(event.seat),
        "rival": turn_data.format_general(event.rival),
    }
    capital = turn_data.before.generals[event.rival].capital
    if isinstance(event, events.Probed):
        return TurnStory(11, agents.PROBE_HEADLINES, [agents.PROBE], values, capital, section="covert")
    if event.wipe is None:
        return TurnStory(10, agents.PROBE_HEADLINES, [agents.EMPTY_BREACH], values, capital, section="covert")
    values["order"] = labels.format_order(turn_data, event.wipe.order)
    weight = 38 if event.wipe.order.type == "attack" else 26
    return TurnStory(weight, agents.BREACH_HEADLINES, [agents.BREACH], values, capital, section="covert")


def _build_strike_values(turn_data: TurnData, strike: events.TargetedEvent) -> dict[str, TemplateValue]:
    return {
        "who": turn_data.format_general(strike.seat),
        "source": turn_data.format_province(strike.source),
        "place": turn_data.format_province(strike.target),
        "held": labels.format_owned_province(turn_data, strike.target, strike.rival),
    }


def _had_battle(turn_data: TurnData, province: str) -> bool:
    return any(province in (assault.source, assault.target) for assault in turn_data.filter_events(events.Assaulted))
