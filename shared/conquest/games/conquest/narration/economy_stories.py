"""Stories of purchases, troop concentrations, savings and missed turns."""

from collections import Counter
from collections.abc import Iterator

from conquest.engine.narration.text import TemplateValue
from conquest.games.conquest.definitions.pieces import Piece
from conquest.games.conquest.events import Assaulted, Bought, Moved, Recruited
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.story import TurnStory
from conquest.games.conquest.narration.templates import economy
from conquest.games.conquest.narration.turn_data import TurnData

NOTABLE_PURCHASE_WEIGHTS: dict[Piece, int] = {
    "assassin": 24,
    "missile": 21,
    "plane": 17,
    "rocket": 16,
    "scientist": 15,
    "hacker": 14,
    "ship": 13,
}
"""The story weight of each notable purchase."""
MIN_MASSED_SOLDIERS = 6
MIN_SAVED_MONEY = 150


def find_economy_stories(turn_data: TurnData) -> Iterator[TurnStory]:
    if massing_stories := [
        story for seat in turn_data.after.get_living_seats() if (story := _find_massing_story(turn_data, seat))
    ]:
        yield max(massing_stories, key=lambda story: story.weight)
    for seat in turn_data.after.get_living_seats():
        if story := _find_spending_story(turn_data, seat) or _find_saving_story(turn_data, seat):
            yield story
    if turn_data.absent_seats:
        values: dict[str, TemplateValue] = {
            "who": turn_data.format_generals(turn_data.absent_seats),
            "count": len(turn_data.absent_seats),
        }
        yield TurnStory(12, economy.ABSENT_HEADLINES, [economy.ABSENT], values, section="economy")


def create_quiet_turn_story(turn_data: TurnData) -> TurnStory:
    """Returns the fallback for a turn with no other story."""
    return TurnStory(0, economy.QUIET_TURN_HEADLINES, [economy.QUIET_TURN], {"turn": turn_data.turn}, section="economy")


def _find_spending_story(turn_data: TurnData, seat: int) -> TurnStory | None:
    bought: Counter[Piece] = Counter()
    province_by_piece: dict[Piece, str] = {}
    for event in turn_data.current.events:
        if (
            isinstance(event, Recruited | Bought)
            and event.seat == seat == turn_data.after.provinces[event.province].owner
        ):
            kind, count = (event.unit, event.count) if isinstance(event, Recruited) else (event.asset, 1)
            bought[kind] += count
            province_by_piece.setdefault(kind, event.province)
    if not bought:
        return None
    main_piece = max(bought, key=lambda kind: NOTABLE_PURCHASE_WEIGHTS.get(kind, 0))
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(seat),
        "place": turn_data.format_province(province_by_piece[main_piece]),
        "piece": labels.format_pieces(main_piece, bought[main_piece]),
        "all": labels.format_stock(dict(bought.most_common(2))),
    }
    if main_piece in NOTABLE_PURCHASE_WEIGHTS:
        return TurnStory(
            NOTABLE_PURCHASE_WEIGHTS[main_piece],
            economy.NOTABLE_PURCHASE_HEADLINES,
            [economy.NOTABLE_PURCHASES[main_piece]],
            values,
            province_by_piece[main_piece],
            economy.BRIEF_ARMING,
            section="economy",
        )
    weight = 4 + min(bought.total(), 30) / 5
    headlines = economy.ARMING_HEADLINES if bought["soldier"] else economy.SHOPPING_HEADLINES
    return TurnStory(
        weight,
        headlines,
        [economy.ARMING],
        values,
        province_by_piece[main_piece],
        economy.BRIEF_ARMING,
        section="economy",
    )


def _find_massing_story(turn_data: TurnData, seat: int) -> TurnStory | None:
    """Finds an army that grew this turn, did not fight, and outnumbers an adjacent rival garrison."""
    provinces = turn_data.after.provinces
    used = {province for assault in turn_data.filter_events(Assaulted) for province in (assault.source, assault.target)}
    grown = {move.target for move in turn_data.filter_events(Moved)} | {
        recruit.province for recruit in turn_data.filter_events(Recruited)
    }
    threats = [
        (provinces[source].soldiers - provinces[target].soldiers, source, target, rival)
        for pair in turn_data.after.borders
        for source, target in (pair, pair[::-1])
        if source in grown and source not in used and provinces[source].owner == seat
        if pair not in turn_data.after.sea_lanes
        if (rival := provinces[target].owner) is not None
        and not turn_data.after.is_friendly(seat, rival)
        and provinces[source].soldiers >= max(MIN_MASSED_SOLDIERS, 2 * provinces[target].soldiers)
    ]
    if not threats:
        return None
    margin, source, target, rival = max(threats)
    values: dict[str, TemplateValue] = {
        "who": turn_data.format_general(seat),
        "rival": turn_data.format_general(rival),
        "place": turn_data.format_province(source),
        "target": turn_data.format_province(target),
        "host": provinces[source].soldiers,
        "facing": provinces[target].soldiers,
    }
    return TurnStory(
        14 + min(margin, 20) / 4, economy.MASSING_HEADLINES, [economy.MASSING], values, source, section="economy"
    )


def _find_saving_story(turn_data: TurnData, seat: int) -> TurnStory | None:
    money = turn_data.after.generals[seat].money
    spent = any(isinstance(event, Recruited | Bought) and event.seat == seat for event in turn_data.current.events)
    if spent or money < MIN_SAVED_MONEY or seat in turn_data.absent_seats:
        return None
    values: dict[str, TemplateValue] = {"who": turn_data.format_general(seat), "money": money}
    return TurnStory(
        5, economy.SAVING_HEADLINES, [economy.SAVING], values, section="economy", brief=economy.BRIEF_SAVING
    )
