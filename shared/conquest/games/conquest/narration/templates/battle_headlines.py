"""Headlines for a battle. Each names a general, so that none can be mistaken for real news of its city."""

CAPITAL_FALLS = (
    "{who} marches into {rival}’s seat of power",
    "{rival} loses {place}, and a crown with it",
    "{who} dines in {rival}’s palace",
    "{who} storms {place}, {rival}’s capital",
    "{who} takes {rival}’s capital",
    "{place} falls, and {rival} is without a capital",
    "{who}’s flag flies over {rival}’s {place}",
    "{rival} driven from the capital",
    "{who} strikes at the heart and takes {place}",
    "The keys of {place} pass from {rival} to {who}",
    "A capital for {who}, exile for {rival}",
)
CAPITAL_REGAINED = (
    "Home again: {who} frees {place}",
    "{who} evicts the occupiers of {place}",
    "{who} comes home to {place}",
    "{who} wins back the capital",
    "{place} is {who}’s capital once more",
    "Exile ends as {who} retakes {place}",
    "{who} returns to {place} at the head of an army",
)
OLD_CAPITAL = (
    "{who} seizes {place}, once {founder}’s capital",
    "{founder}’s old capital passes to {who}",
    "{who} claims the prize of {place}",
    "{place} has a new master in {who}",
    "{who} lifts {founder}’s crown from {place}",
)
CAPITAL_HOLDS = (
    "{rival}’s capital holds",
    "{who} stopped at the gates of {place}",
    "{rival} keeps {place}, and the war goes on",
    "{who} reaches for a capital and misses",
    "No way into {place} for {who}",
)
LONG_ODDS = (
    "{who} defies the odds at {place}",
    "{who}’s gamble at {place} pays off",
    "Against all arithmetic, {who} takes {place}",
    "The dice smile on {who} at {place}",
    "Nobody gave {who} a chance at {place}",
    "A long shot hands {place} to {who}",
    "{who} steals {place}",
)
UPSET = (
    "{who}’s sure thing comes apart at {place}",
    "{place} holds, to {who}’s astonishment",
    "The dice desert {who} at {place}",
    "{who} had the numbers; {place} had the dice",
    "{who} humbled at {place}",
    "{place} refuses to fall to {who}",
    "A night to forget for {who} at {place}",
)
RETAKEN = (
    "{who} takes {place} straight back",
    "{rival}’s stay in {place} is a short one",
    "{place} changes hands again, this time to {who}",
    "{who} answers {rival} at {place}",
    "Tug of war: {who} hauls {place} back",
    "{who} will not let {place} go",
    "{who}’s counterstroke recovers {place}",
)
WALKOVER = (
    "{who} walks into an empty {place}",
    "{rival} leaves {place} unguarded, and {who} notices",
    "{place} falls to {who} without a shot",
    "An open gate for {who} at {place}",
    "{who} finds nobody home in {place}",
)
COSTLY = (
    "{who} takes {place}, at a price",
    "{dead:soldier} lost as {who} wrests {place} from {rival}",
    "{who} grinds through {rival}’s defense of {place}",
    "{who} outlasts {rival} at {place}",
    "A long night at {place} ends {who}’s way",
)
TAKEN = (
    "{who} takes {place} from {rival}",
    "{rival} loses {place} to {who}",
    "{who} breaks through at {place}",
    "{who} drives {rival} out of {place}",
    "{rival}’s line gives way at {place}",
    "{place} falls to {who}",
    "{who} carries the war to {rival}",
    "{who} prises {place} from {rival}’s grip",
    "The border moves {who}’s way at {place}",
    "{who} wins the night at {place}",
    "{rival} gives ground as {who} enters {place}",
)
NEUTRAL_TAKEN = (
    "{who} marches into {place}",
    "{who} adds {place} to the map",
    "{who} ends {place}’s neutrality",
    "{who} gets to {place} first",
    "{who}’s frontier reaches {place}",
    "{who} plants a flag in {place}",
    "{place} comes under {who}’s colours",
    "Room to grow: {who} annexes {place}",
    "{who} lays claim to {place}",
    "{who}’s army makes itself at home in {place}",
)
HELD = (
    "{rival} holds {place} against {who}",
    "{who}’s attack breaks on {place}",
    "{rival}’s line bends at {place} but does not break",
    "{rival} turns {who} back at {place}",
    "{who} tests {place}, and {rival} passes",
    "No gain for {who} at {place}",
    "{rival} stands firm in {place}",
)
CHECKED = (
    "{place} shuts its gates on {who}",
    "{who} checked at {place}",
    "{place} is not to be had cheaply, {who} learns",
    "{who}’s advance stalls at {place}",
    "{who} comes away from {place} with nothing",
)
