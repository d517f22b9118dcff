"""Domination narration templates: headline and sentence variants for each topic."""

from conquest.engine.narration.stories import Topic

VICTORY = Topic(
    ("{who} is the last general standing", "The Union belongs to {who}", "It is over: {who} has no rival left"),
    ("No rival is left in the field, and the country belongs to {who}.", "{who} has won the war outright."),
)
ON_POINTS = Topic(
    ("Time is called with {who} on top", "The guns stop, and {who} {n:leads|lead} the count"),
    ("That was the last round, and {who} {n:ends|end} it in front, with {states:state}.",),
)
DESTROYED = Topic(
    (
        "{rival} is finished in {state}",
        "{who} wipes {rival} off the map",
        "The last stand of {rival}",
        "{state} is the end of the road for {rival}",
    ),
    (
        "{rival} made a last stand in {state} and is out of the war, leaving {who} {cards:card}.",
        "The fall of {state} was the end of {rival}, whose baggage yielded {cards:card} to {who}.",
        "{who} ran {rival} to ground in {state}, and found {cards:card} in the tent.",
    ),
)
RESIGNED = Topic(
    ("{who} lays down arms", "{who} walks away from the war"),
    ("{who} resigned, leaving {n:state} to fend for {n:itself|themselves}.",),
)
REGION_WON = Topic(
    ("{who} unites {region}", "{region} falls to {who}", "One flag over {region}", "{state} gives {who} {region}"),
    (
        "{state} was the last piece of {region}, which will pay {who} {bonus:battalion} a turn if it can be kept.",
        "{who} now holds all of {region}, worth {bonus:battalion} a turn.",
        "By taking {state}, {who} closed the book on {region}.",
    ),
)
REGION_BROKEN = Topic(
    ("{who} breaks into {region}", "{rival} loses the grip on {region}", "Raid on {state} costs {rival} {region}"),
    (
        "{who} broke into {region} at {state}, and cost {rival} a bonus of {bonus}.",
        "With {state} gone, {region} no longer pays {rival}.",
        "{rival} had all of {region} until {who} came through {state}.",
    ),
)
UPSET = Topic(
    ("{who} defies the odds in {state}", "Miracle in {state}"),
    (
        "{who} had a {chance:#}% chance in {state}, with {send} against {defenders}, and took it.",
        "Nobody would have backed {send:battalion} against {defenders} in {state}, but {who} did, and won.",
    ),
)
STAND = Topic(
    ("{state} will not fall", "{who} comes to grief in {state}", "The stand at {state}"),
    (
        "{state} should have fallen: {who} sent {send} against {defenders}, lost {lost}, and got nothing for it.",
        "The odds were {chance:#}% in favour of {who} at {state}, whose {defenders:defender} had not been told.",
    ),
)
SWEEP = Topic(
    (
        "{who} takes {n:state} in one turn",
        "{who} sweeps from {source} to {state}",
        "Nothing stops {who} short of {state}",
        "{n:state} fall to {who}",
        "The long march of {who}",
        "{who} redraws the map",
        "Out of {source} comes {who}",
    ),
    (
        "{who} set out from {source} and took {n:state}, ending in {state}, at a cost of {lost:battalion}.",
        "{n:state} fell to {who} in a single turn, {first} first and {state} last.",
        "{who} overran {n:state}, losing {lost:battalion} and destroying {killed}.",
        "{who} cut through {rivals} as far as {state}, and is {n:state} the richer.",
    ),
)
GAINS = Topic(
    ("{who} takes {state}", "{state} changes hands", "{who} marches into {state}"),
    (
        "{who} took {states} from {rivals}.",
        "{who} added {states}, at the expense of {rivals}.",
        "It cost {who} {lost:battalion} to win {states}.",
        "{who} turned on {rivals} and came away with {states}.",
        "{states} fell to {who}.",
        "{who} marched into {states}, losing {lost:battalion} on the way.",
        "The flag of {who} went up over {states}.",
    ),
)
REPULSED = Topic(
    ("{state} holds against {who}", "{who} is turned back at {state}"),
    ("{who} tried {state} and came away with nothing, {lost:battalion} the poorer.", "{state} threw back {who}."),
)
TRADED = Topic(
    ("{who} cashes in", "{who} shows a hand"),
    (
        "{who} traded cards for {n:battalion}.",
        "{who} laid cards on the table and called up {n} more battalions.",
        "A trade brought {who} {n:fresh battalion}.",
    ),
)
IDLE = Topic(
    ("All quiet across the Union", "The generals dig in", "Not a shot is fired"),
    ("{who} dug in.", "{who} made no attack.", "{who} watched and waited."),
)
MASSED = Topic(
    ("{who} masses in {state}", "The maps are unrolled: {who} is in {state}", "All eyes on {state}"),
    (
        "{who} has {n:battalion} in {state}.",
        "The main camp of {who} is in {state}, {n} strong.",
        "{who} chose {state} for a force of {n}.",
    ),
)
FROM_THE_TOP = ("Here is how the round went.", "To take things in order.", "The round ran as follows.")
FIRST_TO_MOVE = "{who} moves first."
LEADS = (
    "{who} leads with {states:state}, and stands to call up {income:battalion} next turn.",
    "The round ends with {who} in front, on {states:state} and {income:battalion} a turn.",
    "{who} has the most ground: {states:state}, paying {income} a turn.",
)
LEVEL = ("{who} are level on {states:state}.", "Nothing but battalions separates {who}, with {states:state} each.")
MUST_TRADE = ("{who} {n:has|have} a full hand, and must trade next turn.",)

REGIONS_WITH_ARTICLE = {"Pacific", "South", "Mid-Atlantic"}


def format_region_name(name: str) -> str:
    return name if name == "New England" else f"the {name}" if name in REGIONS_WITH_ARTICLE else f"the {name} region"
