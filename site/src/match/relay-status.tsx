import "./relay.lazy.css";
import { useEffect, useState } from "preact/hooks";
import { getPlayerId } from "../lib/player";
import { formatLocalTime, getServerTime } from "../lib/time";
import { openRelayMembers, passMove } from "./relay-members";
import { RequestButton } from "./request-button";
import { setAway } from "./seat-requests";
import type { MatchStore } from "./store";

const CLAIM_CHECK_INTERVAL_MS = 5000;

/** Says who has the move of a shared seat. While another member has it, its style hides the button that sends orders. */
export function RelayStatus({ match }: { match: MatchStore }) {
  const { ownSeat, war, isAwaited } = match;
  const relay = ownSeat?.relay;
  const isWaiting = !!relay?.is_waiting;
  const [, setCheckedAt] = useState(0);
  // `claimable_at` depends on the turn clock, whose restart does not otherwise refetch the seat.
  useEffect(() => void (isWaiting && match.refresh(true)), [war.turn_opened_at, war.deadline]);
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => setCheckedAt(getServerTime()), CLAIM_CHECK_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isWaiting]);
  if (!relay || relay.members.length < 2) return null;

  const playerId = getPlayerId() ?? "";
  const findMember = (id: string) => relay.members.find(({ player }) => player === id);
  const claimableAt = relay.claimable_at ?? Infinity;
  const canClaim = isWaiting && claimableAt <= getServerTime();
  return (
    <section class={isWaiting ? "relay-status waiting row" : "relay-status row"} aria-label="Relay">
      <p aria-live="polite">
        <b>
          {isWaiting ? <bdi>{findMember(relay.mover)?.name}</bdi> : "You"} {isWaiting ? "has" : "have"} the{" "}
          {isAwaited ? "move" : "next move"}.
        </b>{" "}
        {isWaiting && isAwaited && !canClaim && "You can edit the draft"}
        {isWaiting &&
          isAwaited &&
          !canClaim &&
          (relay.claimable_at ? `, and take over at ${formatLocalTime(claimableAt)}.` : ".")}
      </p>
      {canClaim ? (
        <RequestButton isPrimary onRequest={async () => match.setOwnSeat(await passMove(match, playerId))}>
          Take the move
        </RequestButton>
      ) : (
        isWaiting &&
        findMember(playerId)?.absent && (
          <RequestButton onRequest={() => setAway(match, false)}>Count me in</RequestButton>
        )
      )}
      <button type="button" onClick={() => openRelayMembers(match)}>
        {isWaiting ? "Members" : "Hand on"}
      </button>
    </section>
  );
}
