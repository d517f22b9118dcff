import type { ComponentChildren } from "preact";
import { getTeamLetter } from "../lib/format";
import { GeneralName } from "./general-name";
import type { MatchStore } from "./store";

const Points = ({ count }: { count?: number | null }) => (
  <span class="points">
    {count}
    <small>{count === 1 ? " pt" : " pts"}</small>
  </span>
);

export function Seats({ match, note }: { match: MatchStore; note?: (seat: number) => ComponentChildren }) {
  const { war } = match;
  const pastState = match.playbackFrame ?? match.replayStep;
  const { standings } = pastState ?? war;
  const teamSize = standings.filter(({ team }) => team === 0).length;
  const isLive = war.status === "live" && !pastState;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls at a large table
    <ul class="seats plain" data-team-size={teamSize || undefined} aria-label="Generals" tabIndex={0}>
      {war.seats.map(({ receipt, bot, away, resigned, champion }, seat) => {
        const standing = standings.find((row) => row.seat === seat);
        const isEliminated = !standing?.alive;
        const hasSubmitted = receipt || (seat === match.seat && match.submittedOrders);
        const role = isEliminated
          ? resigned
            ? "resigned"
            : "out"
          : away
            ? "away"
            : bot
              ? "bot"
              : seat === match.seat && "you";
        const team = standing?.team ?? null;
        const isFirstOfTeam = team !== null && standings.find((row) => row.team === team) === standing;
        return [
          isFirstOfTeam && (
            <li key={`team ${team}`} class="team-row">
              <span>
                <span class="team-word">Team </span>
                {getTeamLetter(team)}
              </span>
              <Points count={standing?.team_points} />
            </li>
          ),
          <li key={seat} class={isEliminated ? "muted" : ""}>
            <GeneralName match={match} seat={seat} />
            {champion && (
              <span role="img" aria-label="champion" title="Won the last war">
                ★
              </span>
            )}
            {role && <span class={`tag ${role}`}>{role === "bot" ? `${bot} bot` : role}</span>}
            {isLive && hasSubmitted ? (
              <b class="good" role="img" aria-label="has reported" title="Has reported">
                ✓
              </b>
            ) : (
              isLive &&
              war.awaited.includes(seat) && (
                <span class="muted" role="img" aria-label="is awaited" title="Awaited">
                  ⋯
                </span>
              )
            )}
            <Points count={standing?.points} />
            {note && !isEliminated && <span class="seat-note muted">{note(seat)}</span>}
          </li>,
        ];
      })}
    </ul>
  );
}
