"""The Hundred Realms: what a phase costs, and how each start fares. `python -m benchmarks.realms_continent [GAMES]`"""

import sys
from collections import defaultdict
from statistics import mean, median, stdev

from benchmarks.realms import CALLS, measure_call_ms
from conquest.games.realms.definitions.geography import NAMES, get_realm_counts
from conquest.games.realms.rules.scoring import compute_score
from tests.games.realms.bot_matches import play_realms_match

MAP_NAME = "hundred-realms"


def print_call_times(realm_count):
    """Samples the last action of each phase, when the other Realms' orders are in the state."""
    steps = play_realms_match(["normal"] * realm_count, 0, map=MAP_NAME, years=5)
    actions = {played.before.phase: played for played in steps if len(played.orders) == 1}
    for name, call in CALLS.items():
        times = [measure_call_ms(call, played) for played in actions.values()]
        print(f"{realm_count} Realms, {name}: median {median(times):.1f} ms of CPU, worst {max(times):.1f}", flush=True)


def print_start_scores(realm_count, game_count):
    scores_by_home = defaultdict(list)
    for match_index in range(game_count):
        *_, last = play_realms_match(["easy"] * realm_count, match_index, map=MAP_NAME)
        for index, realm in enumerate(last.step.state.realms):
            scores_by_home[NAMES[realm.home]].append(compute_score(last.step.state, index))
    summaries = (
        f"{home} {mean(scores):.1f} ± {stdev(scores) / game_count**0.5:.1f}"
        for home, scores in sorted(scores_by_home.items())
    )
    print(f"{realm_count} Realms, mean score and standard error: {', '.join(summaries)}", flush=True)


def main(game_count=20):
    print_call_times(8)
    for realm_count in get_realm_counts(MAP_NAME):
        print_start_scores(realm_count, game_count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
