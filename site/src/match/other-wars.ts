import { setDueBadge } from "../lib/due-count";
import { fetchOwnWars, type OwnWar } from "../lib/own-wars";
import { getPlayerId } from "../lib/player";
import { prefetchedPage } from "./prefetch";
import type { MatchStore } from "./store";

const MIN_REFRESH_INTERVAL_MS = 10_000;

/** Keeps `match.otherDueWars` and the app badge current. Returns a function to call after every change of `match`. */
export function watchOtherWars(match: MatchStore): () => void {
  let wasAwaited = match.isAwaited;
  let refreshedAt = -Infinity;
  let isListedByAction = false;

  async function refreshWars(knownWars?: OwnWar[]) {
    if (!getPlayerId() || match.seat === null) return;
    const prefetched = refreshedAt < 0 ? prefetchedPage : undefined;
    refreshedAt = performance.now();
    try {
      const wars = (await prefetched)?.wars ?? knownWars ?? (await fetchOwnWars(false));
      const others = wars.filter(({ war }) => war.id !== match.war.id);
      match.updateState({
        hasOtherWars: others.length > 0,
        otherDueWars: others.filter((row) => row.waiting_on_you || row.awaited_reply).map(({ war }) => war),
      });
    } catch {
      // The previous list stays. This war's own requests report a lost connection or session.
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && performance.now() - refreshedAt > MIN_REFRESH_INTERVAL_MS) refreshWars();
  });

  return () => {
    const hasJustSubmitted = wasAwaited && !match.isAwaited;
    wasAwaited = match.isAwaited;
    // An action's response arrives before the update that ends the turn.
    if (match.ownWars) {
      refreshWars(match.ownWars);
      match.ownWars = null;
      isListedByAction = true;
    }
    if (refreshedAt < 0 || (hasJustSubmitted && match.hasOtherWars && !isListedByAction)) refreshWars();
    if (hasJustSubmitted) isListedByAction = false;
    if (match.seat !== null) setDueBadge(match.dueWarCount);
  };
}
