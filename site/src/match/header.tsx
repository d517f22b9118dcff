import { getErrorMessage } from "../lib/http";
import { deferredComponent } from "../lib/lazy-component";
import type { MatchStore } from "./store";

const Countdown = deferredComponent(async () => (await import("./countdown")).Countdown);

const renderButton = (label: string, openDialog: () => Promise<unknown>) => (
  <button
    key={label}
    type="button"
    class="small"
    onClick={() => openDialog().catch((error) => alert(getErrorMessage(error)))}
  >
    {label}
  </button>
);

export function Header({ match }: { match: MatchStore }) {
  const { war, playbackFrame } = match;
  const { pace } = war.terms;
  const isLive = war.status === "live";
  const idleRate = pace.kind === "blitz" && pace.turn_minutes > 1440 ? "bots play" : "one turn a day";
  const turnLimitSuffix = pace.kind === "blitz" && pace.turns ? ` of ${pace.turns}` : "";
  return (
    <div class="match-header">
      <a class="home" href="/" aria-label="All wars">
        ‹
      </a>
      <div class="turn-info">
        <h1 aria-live="polite">
          {isLive || playbackFrame
            ? match.formatTurnName((playbackFrame ?? war).turn) + turnLimitSuffix
            : "The war is over"}
        </h1>
        <span role="status" class="warn">
          {match.isOffline && "Reconnecting… "}
        </span>
        {isLive && (match.isEveryoneAway ? <span class="muted">All away: {idleRate}</span> : <Countdown war={war} />)}
      </div>
      {match.ownSeat && match.seat === null ? (
        <span class="tag">Watching</span>
      ) : (
        renderButton("Alerts", async () => (await import("../alerts/dialog")).openAlerts())
      )}
      {isLive &&
        !!match.ownSeat?.weeks_to_spare &&
        renderButton("Extend", async () => (await import("./menu-actions")).confirmExtension(match))}
      {match.isPlaying &&
        renderButton("Resign", async () => (await import("./menu-actions")).confirmResignation(match))}
      {renderButton("Menu", async () => (await import("./menu")).openMenu(match))}
    </div>
  );
}
