"""Templates for victory, defeat and the standings."""

CONQUEST_HEADLINES = (
    "{who} conquers all",
    "The last general standing is {who}",
    "Total victory for {who}",
    "{who} has nobody left to fight",
)
CONQUEST = (
    "It is over. After {turns:turn}, {who} holds {holdings:province} and has no rival left to want them.",
    "The war ended tonight, in the only way that leaves no argument: {who} is the last general on the map.",
    "There will be no more dispatches from this front. {who} has beaten everyone, and it took {turns:turn}.",
)
FINAL_HEADLINES = (
    "{who} wins the war",
    "The guns fall silent with {who} on top",
    "{who} holds on to win",
    "Victory for {who}, by {gap:point}",
)
SNATCHED_HEADLINES = (
    "{who} snatches the war on its last night",
    "{who} wins at the very last",
    "A final twist hands the war to {who}",
)
FINAL = (
    "The last turn has been fought, and the war is {who}’s: {points:#point}, {gap} clear of {second}.",
    "When the smoke cleared for the last time, {who} had {points:#point} and the war. {second} finished {gap} behind.",
    "The count is in. {who} wins with {points:#point}, and {second} falls {gap} short.",
)
FINAL_TIEBREAK_HEADLINES = ("{who} wins by a whisker", "{who} takes it on the tie-break")
FINAL_TIEBREAK = (
    "It could not be closer. {level} finished on {points:#point} each, and the tie-break gives the war to {who}.",
)
SHARED_HEADLINES = ("{level} share the victory", "Nothing can separate {level}")
SHARED = ("The last turn has been fought, and it settled nothing: {level} finish level on {points:#point}.",)

FALLEN_HEADLINES = (
    "{victor} puts {who} out of the war",
    "The end for {who} at {place}",
    "{who}’s last flag comes down",
    "{who} is swept from the map",
    "{victor} finishes {who}",
)
FALLEN = (
    "{who} is out of the war. The last province was {place}, and {victor} took it.",
    "After {turns:turn} there is nothing left on the map in {who}’s colour. The end came at {place}, from {victor}.",
    "{who}’s war ended at {place}, where {victor} took the only ground that was left to take.",
    "There is an empty chair at the table: with {place} gone to {victor}, {who} has no province left.",
    "{victor} has closed the book on {who}, whose last stand was at {place}.",
)
RESIGNED_HEADLINES = (
    "{who} lays down the sword",
    "{who} quits the field",
    "{who} resigns, and the scramble begins",
)
RESIGNED = (
    "{who} resigned before the night began, leaving {count:province} to fend for {count:itself|themselves}.",
    "Word came at dusk that {who} had given up the command. {count:province} turned neutral on the spot.",
    "{who} has left the war, and left behind {count:province} for whoever gets there first.",
)
SWEEP_HEADLINES = (
    "{who} redraws the map",
    "A harvest of {count:province} for {who}",
    "{who} breaks out",
    "{who} will need more flags",
    "{who} takes {count:province} in a night",
    "{who} advances on every front",
    "The map turns {who}’s colour",
    "{who} on the march",
    "No stopping {who}",
    "{count:flag} go up for {who}",
    "{who}’s big night",
)
SWEEP = (
    "The night belonged to {who}, who ended it holding {places}.",
    "{places}: {who} had none of them at dusk and all of them by morning.",
    "The mapmakers will be up late on {who}’s account, with {places} to recolour.",
    "{who} moved everywhere at once, and {places} all changed hands.",
    "It is a good night that brings in one province. {who} brought in {count}: {places}.",
)

NEW_LEADER_HEADLINES = (
    "{who} goes top with {points:#point}",
    "Advantage {who}",
    "{who} knocks {former} off the top",
    "The lead passes to {who}",
    "{who} takes the lead",
    "{who} overtakes {former}",
    "A new name at the top: {who}",
    "The war tilts towards {who}",
    "{who} moves in front",
    "{who} is now the one to beat",
    "{who} climbs past {former}",
)
NEW_LEADER = (
    "{who} is out in front, on {points:#point}.",
    "The top of the table now belongs to {who}, with {second} {gap:point} back.",
    "The lead has changed hands: {who} has {points:#point}, {gap} more than {second}.",
    "{who} goes top with {points:#point}, at the expense of {former}.",
    "{former} led at dusk. At dawn it is {who}, by {gap:point}.",
    "There is a new leader in {who}, whose {points:#point} will be making enemies already.",
    "{who} has passed {former}, and heads the table by {gap:point}.",
)
LEVEL = (
    "{level} are level on {points:#point}.",
    "Nothing separates {level}, on {points:#point} each.",
    "At the top it is a dead heat between {level}.",
    "The table shows {level} side by side on {points:#point}.",
    "{level} share the best score, {points:#}.",
)
EARLY_LEAD = (
    "It is early, but {who} leads with {points:#point}.",
    "For what it is worth this soon, {who} is {gap:point} ahead of {second}.",
    "The first counts favour {who}, on {points:#point}.",
)
CLOSE = (
    "It is anybody’s war, with {who} only {gap:point} ahead of {second}.",
    "{who} has the lead and {second} has a hand on it.",
    "The margin between {who} and {second} is {gap:point}, which is one good night.",
    "{who} leads {second} by just {gap:point}.",
    "One province could overturn {who}’s lead over {second}.",
    "{who} is ahead on {points:#point}, with {second} close enough to touch.",
    "There {gap:is|are} {gap:point} between {who} and {second}, and nobody is sleeping well.",
    "{second} is on {who}’s heels, {gap:point} back.",
)
RUNAWAY = (
    "{who} has {points:#point}, at least twice as many as anyone else.",
    "{who} is {gap:point} clear, and the question is becoming when rather than whether.",
    "It will take something remarkable to catch {who}, who leads by {gap}.",
    "{who}’s score of {points:#} dwarfs the rest of the table.",
    "{second} is nearest to {who}, and {gap:point} is not near.",
    "The table reads {who}, on {points:#}, and then a long silence.",
    "Unless somebody does something about {who}, a lead of {gap} will settle this war.",
)
WIDENING = (
    "{second} is finding {who} harder to keep in sight, {gap:point} up the road.",
    "{who}’s cushion has thickened to {gap:point}.",
    "{who} is pulling away, and now leads {second} by {gap:point}.",
    "The gap at the top has grown to {gap:point} in {who}’s favour.",
    "{who} stretches the lead to {gap}, with {points:#point} in all.",
    "{second} has lost ground on {who}, and trails by {gap}.",
    "It was a good night for the leader: {who} is now {gap:point} clear.",
)
NARROWING = (
    "{who} can hear {second} coming, now {gap:point} off.",
    "{who} still leads, but {second} has cut the gap to {gap:point}.",
    "{second} is gaining, and lies {gap:point} behind {who}.",
    "{who}’s lead has shrunk to {gap}, and {second} is the reason to look back.",
    "The race is tightening: {gap:point} now cover {who} and {second}.",
    "{who} stays top on {points:#point}, less comfortably than before.",
)
STEADY = (
    "{who} remains the one to catch, on {points:#point}.",
    "First place stays with {who}, and {second} is next.",
    "{who} goes to bed {gap:point} ahead.",
    "Another night passes with {who} in front and {second} in pursuit.",
    "{who} stays in front with {points:#point}, {gap} ahead of {second}.",
    "No change of leader: {who} first, {second} {gap:point} behind.",
    "{who} keeps {second} at arm’s length, {gap:point} back.",
    "The lead is still {who}’s, by {gap:point}.",
    "{second} has {gap:point} to find, and {who} is offering no help.",
)
CORNERED = (
    "{who} {count:is|are each} down to a single province.",
    "One province {count:is|each is} all that keeps {who} in the war.",
    "For {who}, the next defeat would be the last.",
)
LAST_TURN_NEXT = (
    "One turn remains, and there is no point in saving a soldier for the one after.",
    "The next turn is the last.",
    "Tomorrow night settles it.",
)
FEW_TURNS_LEFT = (
    "There are {left:turn} left.",
    "{left:turn} remain in which to do anything about it.",
    "The war has {left:night} to run.",
)
NEW_WEEK = (
    "Week {week} opens next turn, with higher prices and bigger incomes.",
    "From the next turn it is week {week}, and everything costs more.",
    "Prices rise tomorrow with the start of week {week}, and so does income.",
)
INITIATIVE = (
    "{who} strikes first next turn.",
    "The initiative now lies with {who}.",
    "Tomorrow the first move is {who}’s.",
    "Next turn, {who}’s orders go first.",
    "{who} has the initiative, and a night to think how to use it.",
    "First blow tomorrow goes to {who}.",
    "It falls to {who} to open the next turn.",
)
