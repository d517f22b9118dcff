"""Decides which headlines may be quoted, and writes the plain sentence that replaces any other."""

import re
from functools import lru_cache
from typing import TypeVar

from conquest.engine.news_inputs import Effect, EventKind, Weather

EffectT = TypeVar("EffectT", bound=Effect)

# A string, not a compiled pattern, so that a cold start compiles it only if it is needed.
VICTIM_PATTERN = r"(?i)\b(?:{})".format(
    "|".join(
        (
            r"kill|dead(?!l(?:ine|ock))|death|die[sd]?\b|dying|fatal|murder|massacre|slain|slay|slaughter|genocid",
            r"homicide|femicide|manslaughter|suicid|assassinat|behead|lynch|execut(?:ed|es|ions?)\b|hanged|martyr",
            r"perish|drown|toll\b|casualt|victim|surviv(?:ors?|e[sd])\b|bodies|body (?:of|found|is|was)|corpse",
            r"remains (?:of|found)|human remains|funeral|mourn|grie(?:f|v)|buri(?:ed|al|es)|bury|graves?\b|orphan",
            r"lives\b|loss of life|(?:loses?|lost|claims?) (?:\w+ )?(?:life|legs?|arms?|sons?|daughters?|family)\b",
            r"injur|wound|hurt|maim|amputat|hospitali[sz]|in hospital|critical condition|bloodshed|bloody|carnage",
            r"shot\b|shoot(?:ing|er)|shoots?\b(?! down| up)|gunm[ae]n|gunned|opens? fire|stab(?:s|bed|bings?)?\b",
            r"beaten|beating|burn(?:ed|t) alive|crushed|stampede|mauled|poison|overdos|starv|famine|malnutri",
            r"missing|trapped|swept away|unaccounted|under (?:the )?rubble|from (?:the )?rubble|traged|atrocit",
            r"abus|assault|rap(?:e[sd]?|ing|ists?)\b|molest|p(?:a)?edophil|groom(?:ed|ing)|sex(?:ual|ually)?\b|tortur",
            r"traffick|slave|kidnap|abduct|hostage|harass|brutal|war crimes?|ethnic cleansing|trauma",
            r"displac|fle(?:e|es|eing|d)\b|homeless|civilians\b|suffer",
            r"succumb|lifeless|morgue|mortuar|coffin|widow|bereave|butcher(?:ed|y)|electrocut|suffocat|asphyxi|strangl",
            r"mutilat|dismember|decapitat|charred|beyond recognition|immolat|flog|blinded|intensive care|life support",
            r"(?:mow(?:s|ed|n)?|guns) down|feared lost|live (?:rounds|ammunition|bullets)|tear.?gassed|pepper.?spray",
            r"(?:m[ae]n|wom[ae]n|boys?|girls?|child(?:ren)?|teens?|people|famil(?:y|ies)) (?:\w+ ){0,2}?"
            r"(?:set (?:on fire|alight|ablaze)|burn(?:ed|t)|paraly[sz]ed|wiped out)",
            r"(?:eliminat|neutrali[sz]|liquidat)\w+ (?:\w+ ){0,3}(?:commander|leader|chief|militant|terrorist|fighter)",
            r"treated for|smoke inhalation|gored|run over|in a coma|serious condition|lost at sea|frostbite|heatstroke",
            r"traps (?:\w+ )?(?:people|residents|motorists|miners|workers|passengers|children|dozens|hundreds)",
        )
    )
)
EVENT_SENTENCES: dict[EventKind, str] = {
    "wildfire": "A wildfire is reported",
    "storm": "Severe weather is reported",
    "quake": "An earthquake is reported",
    "unrest": "Protests or unrest are reported",
    "fortification": "A military deployment is reported",
    "fighting": "Fighting is reported",
    "truce": "Efforts for peace are reported",
    "cyber": "A cyberattack is reported",
    "assassination": "An attack or a plot against a public figure is reported",
    "markets_up": "A rise in the markets is reported",
    "markets_down": "A fall in the markets is reported",
    "energy": "A change in energy prices or supply is reported",
    "none": "A story that is not quoted here is in the news",
}


@lru_cache(maxsize=512)  # Every publish checks the day's headlines again.
def mentions_victims(title: str) -> bool:
    """Whether `title` has a word for people killed, hurt or abused. Needs no classifier, and favors recall."""
    return bool(re.search(VICTIM_PATTERN, title))


def format_plain_sentence(kind: EventKind | None, location_phrase: str = "") -> str:
    """`location_phrase` includes its preposition, as in "near Kyiv"."""
    return f"{EVENT_SENTENCES[kind or 'none']} {location_phrase}".rstrip()


def paraphrase_victim_headlines(weather: Weather) -> Weather:
    """Checks each headline that was not checked when it was dealt, which is any whose `paraphrased` is None."""
    return weather.copy_with(
        cards=[_paraphrase_victim_headline(card) for card in weather.cards],
        local=[_paraphrase_victim_headline(event) for event in weather.local],
    )


def _paraphrase_victim_headline(effect: EffectT) -> EffectT:
    if effect.paraphrased is None and effect.headline and mentions_victims(effect.headline):
        return effect.copy_with(headline=format_plain_sentence(effect.kind), paraphrased=True)
    return effect
