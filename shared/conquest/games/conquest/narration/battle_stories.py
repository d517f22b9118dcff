"""Stories of a turn's battles. All assaults by one general on one province form one battle."""

from dataclasses import dataclass
from functools import cached_property

from conquest.engine.combat_odds import compute_odds
from conquest.engine.narration.stories import Variants
from conquest.engine.narration.text import TemplateValue, Text, format_text, join_with_and
from conquest.games.conquest.events import Assaulted, Captured, Flipped, Modifier
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.story import TurnStory
from conquest.games.conquest.narration.templates import battle_headlines, battles
from conquest.games.conquest.narration.turn_data import TurnData

MAX_LONG_ODDS_CHANCE = 0.3
MIN_UPSET_CHANCE = 0.8
MIN_COSTLY_CASUALTIES = 14
"""Soldiers lost on both sides together."""
MIN_OVERWHELMING_COLUMN = 6
MAX_WEIGHTED_CASUALTIES, CASUALTIES_PER_WEIGHT = 30, 5
MAX_REVERSED_CAPTURE_WEIGHT = 12
"""For a capture that another general reverses in the same turn."""
MAX_ODDS_ARMY_SIZE = 63
"""For larger armies, computing the odds would take longer than rendering the rest of the page."""


@dataclass(frozen=True)
class Battle:
    turn_data: TurnData
    waves: list[Assaulted]
    capture: Captured | None

    @property
    def first(self) -> Assaulted:
        return self.waves[0]

    @property
    def lost(self) -> int:
        return sum([wave.column - wave.survivors for wave in self.waves])

    @property
    def killed(self) -> int:
        return sum([wave.defenders - wave.defenders_left for wave in self.waves])

    @cached_property
    def chance(self) -> float:
        """The prior win probability. 0.5 for several waves, or for an army above MAX_ODDS_ARMY_SIZE."""
        column, defenders = self.first.column, self.first.defenders
        if len(self.waves) > 1 or max(column, defenders) > MAX_ODDS_ARMY_SIZE:
            return 0.5
        return compute_odds(column, defenders, self.first.edge).chance

    @property
    def capital_of(self) -> int | None:
        capitals = [general.capital for general in self.turn_data.before.generals]
        return capitals.index(self.first.target) if self.first.target in capitals else None

    @property
    def is_recapture(self) -> bool:
        """Whether the attacker owned the target at the start of this turn, or lost it in the previous turn."""
        seat, target = self.first.seat, self.first.target
        lost_last_turn = any(
            (event.rival, event.target) == (seat, target) for event in self.turn_data.previous.filter_events(Captured)
        )
        return lost_last_turn or self.turn_data.before.provinces[target].owner == seat

    @property
    def is_retained(self) -> bool:
        return self.turn_data.after.provinces[self.first.target].owner == self.first.seat


def group_battles(turn_data: TurnData) -> list[Battle]:
    waves: dict[tuple[int, str], list[Assaulted]] = {}
    for assault in turn_data.filter_events(Assaulted):
        waves.setdefault((assault.seat, assault.target), []).append(assault)
    captures = {(capture.seat, capture.target): capture for capture in turn_data.filter_events(Captured)}
    return [Battle(turn_data, assaults, captures.get(key)) for key, assaults in waves.items()]


def find_battle_stories(turn_data: TurnData) -> list[TurnStory]:
    """Returns one story per attacked province. At most one story mentions a feud."""
    battles_by_target: dict[str, list[Battle]] = {}
    for battle in group_battles(turn_data):
        battles_by_target.setdefault(battle.first.target, []).append(battle)
    main_battles = sorted(
        (max(target_battles, key=_compute_weight) for target_battles in battles_by_target.values()),
        key=_compute_weight,
        reverse=True,
    )
    feud_battle = next((battle for battle in main_battles if _select_feud_templates(battle)), None)
    return [
        _create_story(battle, battles_by_target[battle.first.target], battle is feud_battle) for battle in main_battles
    ]


def _create_story(battle: Battle, target_battles: list[Battle], is_feud: bool) -> TurnStory:
    _, headlines, significance = _classify_battle(battle)
    index = next(index for index, other in enumerate(target_battles) if other is battle)
    earlier = join_with_and(_format_mention(other, *battles.HAD_FOUGHT) for other in target_battles[:index])
    later = join_with_and(_format_mention(other, *battles.THEN_FOUGHT) for other in target_battles[index + 1 :])
    sentences = [
        _select_action_templates(battle),
        significance if battle.is_retained or not battle.capture else (),
        _select_feud_templates(battle) if is_feud and not significance else _select_detail_templates(battle),
        battles.EARLIER if earlier else (),
        battles.LATER if later else (),
    ]
    brief = battles.BRIEF_TAKEN if battle.capture else battles.BRIEF_HELD
    values = _build_values(battle) | {"earlier": earlier, "later": later}
    return TurnStory(
        _compute_weight(battle),
        headlines,
        list(filter(None, sentences)),
        values,
        battle.first.target,
        brief,
        section="battles",
    )


def _compute_weight(battle: Battle) -> float:
    base_weight, _, _ = _classify_battle(battle)
    weight = base_weight + min(battle.lost + battle.killed, MAX_WEIGHTED_CASUALTIES) / CASUALTIES_PER_WEIGHT
    return min(weight, MAX_REVERSED_CAPTURE_WEIGHT) if battle.capture and not battle.is_retained else weight


def _format_mention(battle: Battle, won: str, failed: str) -> Text:
    return format_text(won if battle.capture else failed, **_build_values(battle))


def _classify_battle(battle: Battle) -> tuple[float, Variants, Variants]:
    """Returns (weight, headline variants, variants of a sentence on the battle's significance)."""
    return _classify_victory(battle) if battle.capture else _classify_defeat(battle)


def _classify_victory(battle: Battle) -> tuple[float, Variants, Variants]:
    seat, rival, capital_of = battle.first.seat, battle.first.rival, battle.capital_of
    if capital_of == seat:
        return 68, battle_headlines.CAPITAL_REGAINED, battles.CAPITAL_REGAINED
    if capital_of is not None:
        if capital_of == rival:
            rival_survives = (
                rival in battle.turn_data.after.get_living_seats()
                and not battle.turn_data.current.step.is_last_dispatch
            )
            return 70, battle_headlines.CAPITAL_FALLS, battles.CAPITAL_FALLS if rival_survives else battles.LAST_CAPITAL
        return 50, battle_headlines.OLD_CAPITAL, battles.OLD_CAPITAL
    if battle.chance <= MAX_LONG_ODDS_CHANCE:
        return 56 - 40 * battle.chance, battle_headlines.LONG_ODDS, battles.LONG_ODDS
    if rival is None:
        return 20, battle_headlines.NEUTRAL_TAKEN, ()
    if battle.is_recapture:
        return 40, battle_headlines.RETAKEN, battles.RETAKEN
    if not battle.first.defenders:
        return 33, battle_headlines.WALKOVER, ()
    is_costly = battle.lost + battle.killed >= MIN_COSTLY_CASUALTIES and battle.lost > 3
    return 35, battle_headlines.COSTLY if is_costly else battle_headlines.TAKEN, ()


def _classify_defeat(battle: Battle) -> tuple[float, Variants, Variants]:
    rival, target = battle.first.rival, battle.first.target
    # A successful defense has a low weight if another attacker captured the province later in the turn.
    defender_held = battle.turn_data.after.provinces[target].owner == rival
    if not defender_held:
        return 9, battle_headlines.CHECKED, ()
    if battle.chance >= MIN_UPSET_CHANCE:
        weight = (28 if rival is None else 34) + 60 * (battle.chance - MIN_UPSET_CHANCE)
        return weight, battle_headlines.UPSET, battles.UPSET
    if rival is None:
        return 13, battle_headlines.CHECKED, ()
    if battle.capital_of == rival:
        return 22 + 25 * battle.chance, battle_headlines.CAPITAL_HOLDS, battles.CAPITAL_HOLDS
    return 18 + 12 * battle.chance, battle_headlines.HELD, ()


def _select_action_templates(battle: Battle) -> Variants:
    first = battle.first
    if not first.defenders:
        return battles.WALKOVER
    if len(battle.waves) > 1:
        return battles.WAVES_WON if battle.capture else battles.WAVES_LOST
    if not battle.capture:
        return battles.FAILED if battle.killed else battles.FAILED_CHEAPLY
    if first.defenders == 1 and first.column >= MIN_OVERWHELMING_COLUMN and battle.lost != 1:
        return battles.LONE_STAND if battle.lost else battles.OVERWHELMED
    if not battle.lost:
        return battles.WON_CLEANLY
    return battles.WON_BARELY if first.survivors == 1 and first.column > 2 else battles.WON


def _select_detail_templates(battle: Battle) -> Variants:
    """Returns the variants for the battle's most notable detail, if any."""
    first, capture = battle.first, battle.capture
    if first.rocket_destroyed:
        return battles.ROCKET
    if capture and any((flip.target == first.target) for flip in battle.turn_data.filter_events(Flipped)):
        return battles.TREATY_TORN
    if capture and capture.agents_lost:
        return battles.AGENTS_LOST
    if capture and capture.assets:
        return battles.SPOILS
    if first.carrier:
        return battles.BY_SHIP if first.carrier == "ship" else battles.BY_PLANE
    if capture and first.defenders and _has_modifier(first.defense_modifiers, "sabotage"):
        return battles.DEFENSE_SABOTAGED
    if not capture and _has_modifier(first.attack_modifiers, "sabotage"):
        return battles.ATTACK_SABOTAGED
    if not capture and any(
        modifier.cause in ("card", "local") and modifier.value > 0 for modifier in first.defense_modifiers
    ):
        return battles.NEWS_HELPED_DEFENSE
    return ()


def _select_feud_templates(battle: Battle) -> Variants:
    seat, rival, target = battle.first.seat, battle.first.rival, battle.first.target
    previous_assaults = battle.turn_data.previous.filter_events(Assaulted)
    if any((event.seat, event.target) == (seat, target) for event in previous_assaults) and not battle.is_recapture:
        return battles.SECOND_TRY_WON if battle.capture else battles.SECOND_TRY_LOST
    if any((event.seat, event.rival) == (rival, seat) for event in previous_assaults) and not battle.is_recapture:
        return battles.GRUDGE
    return ()


def _has_modifier(modifiers: list[Modifier], cause: str) -> bool:
    return any(modifier.cause == cause for modifier in modifiers)


def _build_values(battle: Battle) -> dict[str, TemplateValue]:
    turn_data, first, last, capture = battle.turn_data, battle.first, battle.waves[-1], battle.capture
    sent = sum([wave.column for wave in battle.waves])
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(first.seat),
        "place": turn_data.format_province(first.target),
        "source": turn_data.format_provinces([wave.source for wave in battle.waves]),
        "column": format_text("{sent:soldier}", sent=sent) if sent > 1 else "a single soldier",
        "garrison": _format_garrison(turn_data, first),
        "waves": len(battle.waves),
        "rounds": sum([len(wave.rounds) for wave in battle.waves]),
        "lost": battle.lost,
        "killed": battle.killed,
        "dead": battle.lost + battle.killed,
        "survivors": last.survivors,
        "left": last.defenders_left,
        "chance": _format_chance(battle.chance),
        "wreck": labels.format_pieces(first.rocket_destroyed) if first.rocket_destroyed else "",
        "agents": labels.format_stock(capture.agents_lost) if capture else "",
        "assets": labels.format_stock(capture.assets) if capture else "",
    }
    seats = {"rival": first.rival, "founder": battle.capital_of}
    return values | {role: turn_data.format_general(seat) for role, seat in seats.items() if seat is not None}


def _format_garrison(turn_data: TurnData, assault: Assaulted) -> Text:
    if assault.rival is None:
        template = "a lone neutral defender" if assault.defenders == 1 else "a neutral garrison of {count}"
        return format_text(template, count=assault.defenders)
    template = "{rival}’s lone defender" if assault.defenders == 1 else "{rival}’s garrison of {count}"
    return format_text(template, rival=turn_data.format_general(assault.rival), count=assault.defenders)


def _format_chance(chance: float) -> str:
    percent = round(100 * chance)
    return "less than 1%" if percent < 1 else "better than 99%" if percent > 99 else f"{percent}%"
