import { useEffect, useRef } from "preact/hooks";
import type { MatchStore } from "./store";

/** The server's warning about season credit during a war, or its explanation afterwards. */
export function CreditNotice({ match }: { match: MatchStore }) {
  const { war, ownSeat, seat } = match;
  const notice = ownSeat?.credit?.current;
  const previous = useRef(war);
  // A new turn does not normally refetch the seat. A missed turn, a bot's turn or a resolved warning must.
  useEffect(() => {
    const { deadline, turn_opened_at } = previous.current;
    previous.current = war;
    if (seat === null || war.turn_opened_at === turn_opened_at) return;
    const timedOut = deadline !== null && war.turn_opened_at >= deadline;
    if (timedOut || notice || war.seats[seat]?.away) match.refresh(true);
  }, [war]);
  if (!notice) return null;
  return <p class={war.status === "finished" ? "notice" : "notice warn"}>{notice}</p>;
}
