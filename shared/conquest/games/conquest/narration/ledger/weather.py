"""Lines for the day's cards and local events."""

from conquest.engine.narration.protocol import LedgerLine
from conquest.engine.narration.text import Text, format_text
from conquest.engine.news_inputs import NewsSourced
from conquest.games.conquest.events import CardInPlay, LocalEventInPlay
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.ledger.common import build_line
from conquest.games.conquest.narration.news import format_citation
from conquest.games.conquest.narration.turn_data import TurnData


def format_card(turn_data: TurnData, event: CardInPlay) -> LedgerLine:
    source = turn_data.weather.cards[event.card]
    effect = labels.format_effect(labels.CARD_EFFECTS[event.effect], event.value)
    template = "Card {title}: {effect}." if source.name else "Card: {effect}."
    return build_line(
        turn_data, event, template, title=labels.format_title(source, ""), effect=effect, details=_format_source(source)
    )


def format_local_event(turn_data: TurnData, event: LocalEventInPlay) -> LedgerLine:
    source = turn_data.weather.local[event.local]
    return build_line(
        turn_data,
        event,
        "{title} in {held}: {effect}.",
        title=labels.format_title(source, "local event"),
        held=labels.format_owned_province(turn_data, event.province, event.seat),
        effect=_format_local_effect(event),
        details=_format_source(source),
    )


def _format_local_effect(event: LocalEventInPlay) -> Text:
    if event.effect in labels.LOCAL_EFFECTS:
        return labels.format_effect(labels.LOCAL_EFFECTS[event.effect], event.value)
    if event.lost:
        return format_text("{piece} is lost", piece=labels.format_pieces(event.lost))
    if event.already_struck:
        return ("it struck on the day’s first turn, and does no more harm",)
    return (f"there is no {'soldier' if event.effect == 'lose_soldier' else 'asset'} to lose",)


def _format_source(source: NewsSourced) -> list[LedgerLine]:
    return [LedgerLine(format_citation(source))] if source.headline else []
