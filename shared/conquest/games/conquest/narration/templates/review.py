"""Templates for the review of a finished war."""

from conquest.games.conquest.narration.templates.standings import FINAL_TIEBREAK_HEADLINES

HEADLINES = {
    "conquest": (
        "How {who} conquered the map",
        "{who}’s war, from first march to last",
        "The conquest of everything, by {who}",
    ),
    "walkover": ("{who} is left holding the field", "The last general standing is {who}"),
    "points": ("How {who} won the war", "{who}’s war, by {gap:point}", "The war that {who} won"),
    "tiebreak": FINAL_TIEBREAK_HEADLINES,
    "shared": ("{who} share the honours", "A war with no last word: {who} finish level"),
    "called_off": ("The war that was called off",),
}
ENDINGS = {
    "final": "Time was called {after}, and the map was scored as it stood.",
    "last_turn": "The war ran its full course, and was scored {after}.",
    "abandoned": "The generals stopped reporting, and {after} the map was scored as it stood.",
    "by_vote": "The generals agreed to stop {after}, and the map was scored as it stood.",
    "only_bots": "With only bots left in the field, the war was scored {after}.",
}
VERDICTS = {
    "conquest": (
        "It ended {after} with one general left. {who} holds {holdings} of the map’s {provinces:province}, "
        "and nobody remains to dispute them.",
        "{who} won by total conquest {after}, the only verdict that needs no arithmetic.",
    ),
    "walkover": ("{second} resigned {after}, and that left {who} alone in the field and the winner.",),
    "points": (
        "{who} won it with {points:#point} and {holdings:province}, finishing {gap} ahead of {second}.",
        "The victory is {who}’s, with {points:#point}. {second} came nearest, {gap} behind.",
    ),
    "tiebreak": ("{who} and {second} both had {points:#point}, and the tie-break went to {who}.",),
    "shared": ("{who} finished on {points:#point} each, and neither provinces nor treasure could separate them.",),
    "called_off": (
        "The host called the war off {after}. It has no winner, and the table shows only how things stood.",
    ),
}
BEGINNING = (
    "It began on a map of {provinces:province}, with {capitals}.",
    "There were {provinces:province} to be had, and the generals set out from their capitals: {capitals}.",
    "The draw put {capitals}, with {provinces:province} on the table.",
)
FIRST_CLASH = (
    "The first blow between generals fell on the {night} night, when {who} attacked {rival} at {place}.",
    "It was {who} who broke the peace, going for {rival}’s {place} on the {night} night.",
    "On the {night} night {who} marched on {rival}’s {place}, and from then on it was a war in earnest.",
)
NO_CLASH = ("No general ever attacked another.", "From first to last, no general’s army marched on another’s.")
TOLL = (
    "In all there were {battles:battle}, costing {dead:soldier}. The heaviest was at {place} on turn {turn:#}, "
    "where {worst} fell.",
    "The war’s {battles:battle} took {dead:soldier} off the map, {worst} of them at {place} on turn {turn:#} alone.",
)
FEUD = (
    "The bitterest quarrel was between {pair}, who came to blows {count:time}.",
    "{pair} could not leave each other alone, and met in {count:battle}.",
)
CONTESTED = (
    "{place} was taken {count:time}, and must have run short of flags.",
    "Nowhere was fought over like {place}, which fell {count:time}.",
)
TREATIES = (
    "The greatest influence was {who}’s, which won {count:province}.",
    "Not everything was settled by dice: {who} talked {count:province} into changing sides.",
)
FIRST_CAPITAL = (
    "The first capital to fall was {rival}’s, when {who} entered {place} on turn {turn:#}.",
    "On turn {turn:#}, {who} took {place}, and {rival} became the first general to lose a capital.",
)
HIGH_WATER = (
    "{who}’s high-water mark was {count:province}, on turn {turn:#}.",
    "{who} held {count:province} after turn {turn:#}, and never as many again.",
    "For {who} the best of it was turn {turn:#}, with {count:province}.",
)
RESIGNED = ("{who} resigned on turn {turn:#}.", "On turn {turn:#}, {who} gave up the command.")
ELIMINATED = (
    "{who} {count:was|were} eliminated on turn {turn:#}.",
    "Turn {turn:#} was the end for {who}.",
    "{who} lasted until turn {turn:#}.",
)
LED_THROUGHOUT = ("{who} led after the first turn and was never overtaken.", "Nobody ever got ahead of {who}.")
INHERITED = ("{who} was not leading when the last turn was fought, but was still there at the end.",)
SEESAW = ("The lead changed hands {changes:time}.", "{changes:time} the lead passed from one camp to another.")
COMEBACK = (
    "After turn {turn:#}, {who} was {deficit:point} off the pace.",
    "Few would have backed {who} after turn {turn:#}, with {deficit:point} to make up.",
)
LED_SINCE = (
    "On turn {since:#}, {who} went in front for good.",
    "The lead that lasted was the one that {who} took on turn {since:#}.",
)
