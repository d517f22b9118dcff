import { useEffect, useState } from "preact/hooks";
import { wasSubmittedHere } from "../../match/fairness-log";
import type { MatchStore } from "../../match/store";
import type { Conquest } from "./types";

/** Warns the user that the previous turn resolved without their orders. */
export function MissedTurnNotice({ match }: { match: MatchStore<Conquest> }) {
  const { id, step, turn } = match.war;
  const [missedTurn, setMissedTurn] = useState<number>();
  const previousTurn = turn - 1;
  useEffect(() => {
    if (previousTurn < 1 || wasSubmittedHere({ id, turn: previousTurn })) return;
    // They may have submitted from another device, or through a bot.
    match.fetchStep(step).then(
      ({ closes, receipts }) => closes && !receipts?.[match.seat ?? -1] && setMissedTurn(previousTurn),
      () => {},
    );
  }, [turn]);
  if (missedTurn !== previousTurn) return null;
  return <p class="notice warn">Time ran out on turn {previousTurn} before you submitted, so you sat it out.</p>;
}
