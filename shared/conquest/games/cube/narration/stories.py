"""Builds a round's stories. The story with the highest weight supplies the headline."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from conquest.engine.narration.text import (
    TemplateSelector,
    TemplateValue,
    Text,
    add_article,
    format_text,
    join_text,
    join_with_and,
    spell_number,
)
from conquest.games.cube.definitions.geometry import get_board, get_face
from conquest.games.cube.definitions.strength import CubeClash
from conquest.games.cube.definitions.units import Unit
from conquest.games.cube.events import (
    CubeDrawOffered,
    CubeFinished,
    Event,
    HomeChosen,
    PieceAttacked,
    PiecePlaced,
    PieceStepped,
    SeatLeft,
    TurnPassed,
)
from conquest.games.cube.narration import templates
from conquest.games.cube.narration.location_names import format_location


@dataclass(frozen=True)
class Story:
    weight: int
    text: Text
    headline: Text = ()
    place: str | None = None


def format_unit(unit: Unit | None) -> str:
    return "an infantry piece" if unit == "infantry" else add_article(unit or "piece")


def format_units(units: Sequence[Unit | None]) -> Text:
    return join_with_and(
        format_unit(unit) if count == 1 else f"{spell_number(count)} {unit or 'piece'}{'s' * (unit != 'infantry')}"
        for unit, count in Counter(units).items()
    )


def format_clash(clash: CubeClash | None) -> str:
    if clash is None or clash.defence is None:
        return "by the referee’s count"
    attack, defense = clash.attack, clash.defence
    if attack.strength != defense.strength:
        return f"at strength {spell_number(attack.strength)} against {spell_number(defense.strength)}"
    touching = f"{spell_number(attack.touching)} touching against {spell_number(defense.touching)}"
    return f"at strength {spell_number(attack.strength)} each, with {touching}"


class StoryBuilder:
    def __init__(self, generals: Sequence[Text], selector: TemplateSelector) -> None:
        self.generals, self.selector = generals, selector

    def build_setup_stories(self, events: Sequence[Event]) -> Iterator[Story]:
        for home in (event for event in events if isinstance(event, HomeChosen)):
            units = [item.unit for item in events if isinstance(item, PiecePlaced) and item.seat == home.seat]
            variants = templates.HOME if any(units) else templates.HOME_UNSEEN
            text = self.selector.render_sentence(
                variants, who=self.generals[home.seat], face=format_location(home.face), army=format_units(units)
            )
            yield Story(1, text, ("The generals take their faces",), home.face)
        yield from self.build_round_stories([event for event in events if isinstance(event, SeatLeft)])

    def build_round_stories(self, events: Sequence[Event]) -> Iterator[Story]:
        by_seats = [event for event in events if not isinstance(event, CubeFinished)]
        for seat, grouped in groupby(by_seats, lambda event: event.seat):
            turn, who = list(grouped), self.generals[seat]
            if attacks := [item for item in turn if isinstance(item, PieceAttacked) and item.rival is not None]:
                yield self._build_attack_story(attacks)
            elif steps := [item for item in turn if isinstance(item, PieceStepped)]:
                yield self._build_move_story(steps[0], steps[-1])
            elif placed := [item for item in turn if isinstance(item, PiecePlaced)]:
                text = self.selector.render_sentence(
                    templates.PLACED, who=who, army=format_units([item.unit for item in placed])
                )
                headline = self.selector.render_sentence(templates.PLACED_HEADLINES, who=who, n=len(placed))
                yield Story(3 + min(len(placed), 5), text, headline, placed[0].space)
            yield from self._build_seat_stories(turn, who)

    def _build_seat_stories(self, turn: Sequence[Event], who: Text) -> Iterator[Story]:
        for event in turn:
            match event:
                case TurnPassed():
                    yield Story(
                        0,
                        self.selector.render_sentence(
                            templates.PASSED if event.type == "passed" else templates.TIMED_OUT, who=who
                        ),
                    )
                case CubeDrawOffered():
                    yield Story(
                        3,
                        self.selector.render_sentence(templates.OFFERED, who=who),
                        format_text("{who} offers a draw", who=who),
                    )
                case SeatLeft():
                    headline = format_text(templates.LEFT_HEADLINES[event.how], who=who)
                    yield Story(50, self.selector.render_sentence(templates.LEFT[event.how], who=who), headline)

    def _build_attack_story(self, attacks: list[PieceAttacked]) -> Story:
        render = self.selector.render_sentence
        captures = [attack for attack in attacks if attack.captured]
        if not captures:
            return Story(1, render(templates.REPULSE, **self._build_attack_facts(attacks[0])), place=attacks[0].target)
        first, facts = captures[0], self._build_attack_facts(captures[0])
        if not (first.source and first.target):
            text = join_text(render(templates.UNSEEN_CAPTURE, **self._build_attack_facts(item)) for item in captures)
            return Story(10 * len(captures), text, render(templates.UNSEEN_HEADLINES, **facts))
        parts = [render(templates.CAPTURE, **facts)]
        if get_face(first.source) != get_face(first.target):
            parts.append(render(templates.OVER_THE_EDGE, face=format_location(get_face(first.source))))
        parts += [render(templates.SECOND_CAPTURE, **self._build_attack_facts(item)) for item in captures[1:]]
        headlines = templates.DOUBLE_HEADLINES if captures[1:] else templates.CAPTURE_HEADLINES
        headline = render(headlines, **facts, face=format_location(get_face(first.target)))
        return Story(10 * len(captures) + len(parts), join_text(parts), headline, first.target)

    def _build_attack_facts(self, attack: PieceAttacked) -> dict[str, TemplateValue]:
        return {
            "who": self.generals[attack.seat],
            "rival": "" if attack.rival is None else self.generals[attack.rival],
            "a_unit": format_unit(attack.unit),
            "prey": format_unit(attack.defender),
            "target": format_location(attack.target),
            "odds": format_clash(attack.clash),
        }

    def _build_move_story(self, first: PieceStepped, last: PieceStepped) -> Story:
        facts: dict[str, TemplateValue] = {"who": self.generals[first.seat], "a_unit": format_unit(first.unit)}
        crossings = (
            (3, get_board, templates.LINKED, templates.LINKED_HEADLINES),
            (2, get_face, templates.ROUNDED, templates.ROUNDED_HEADLINES),
        )
        for weight, get_part, variants, headlines in crossings:
            if first.source and last.target and get_part(first.source) != get_part(last.target):
                facts |= {"old": format_location(get_part(first.source)), "new": format_location(get_part(last.target))}
                return Story(
                    weight,
                    self.selector.render_sentence(variants, **facts),
                    self.selector.render_sentence(headlines, **facts),
                    last.target,
                )
        return Story(
            0,
            self.selector.render_sentence(templates.MOVED, **facts, target=format_location(last.target)),
            place=last.target,
        )
