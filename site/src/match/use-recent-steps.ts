import { useEffect, useMemo, useState } from "preact/hooks";
import { RETRY_INTERVAL_MS } from "../lib/outbox";
import { fetchHistoryStep, hasPrivateHistory } from "./history-steps";
import type { MatchStore } from "./store";
import type { GameTypes, Step } from "./types";

/** Returns the last `stepCount` steps after the setup step, oldest first, as the user may see them. */
export function useRecentSteps<Game extends GameTypes>(match: MatchStore<Game>, stepCount: number) {
  const lastNumber = match.war.step;
  const [steps, setSteps] = useState<Step[]>([]);
  const [retryCount, setRetryCount] = useState(0);
  const cache = useMemo(() => new Map<number, Step>(), [hasPrivateHistory(match)]);
  // Which version of a step to fetch depends on the user's seat.
  const isSeatKnown = !!match.ownSeat;
  useEffect(() => {
    if (!isSeatKnown) return;
    let isActive = true;
    let retryTimer = 0;
    const numbers = Array.from({ length: Math.min(lastNumber, stepCount) }, (_, offset) => lastNumber - offset);
    Promise.all(numbers.reverse().map((number) => cache.get(number) ?? fetchHistoryStep(match, number))).then(
      (fetchedSteps) => {
        for (const step of fetchedSteps) cache.set(step.number, step);
        if (isActive) setSteps(fetchedSteps);
      },
      () => {
        if (isActive) retryTimer = setTimeout(setRetryCount, RETRY_INTERVAL_MS, retryCount + 1);
      },
    );
    return () => {
      isActive = false;
      clearTimeout(retryTimer);
    };
  }, [lastNumber, stepCount, cache, isSeatKnown, retryCount]);
  return steps as Step<Game>[];
}
