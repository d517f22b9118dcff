import { formatOrdinal } from "../../lib/ordinal";
import type { OwnWar } from "../../lib/own-wars";
import { ProfileLinks } from "../../lib/profile-link";
import { formatDuration, formatLocalTime, getServerTime } from "../../lib/time";
import { GAMES } from "./games";
import { WarThumbnail } from "./war-thumbnail";

const ROLE_LABELS: Record<OwnWar["role"], string> = {
  playing: "waiting on others",
  away: "a bot plays for you",
  resigned: "you resigned",
  eliminated: "you are out",
};

const REPLY_LABELS = { ready: "Confirm that you are ready", vote: "Your vote is needed" };

function formatWarStatus({
  war,
  role,
  result,
  turn_name,
  waiting_on_you,
  last_call,
  awaited_reply,
  paused_until,
  mover_name,
}: OwnWar): string {
  if (awaited_reply === "ready") return "The table is full";
  if (war.status === "waiting") return `Waiting for players: ${war.names.length} of ${war.terms.seats}`;
  if (result) return result.summary;
  if (war.status !== "live") return "Starting";
  if (paused_until) return `${turn_name} · paused until ${formatLocalTime(paused_until)}`;
  const isOut = role === "resigned" || role === "eliminated";
  const timeLeft = last_call && !isOut ? ` · ${formatDuration(last_call - getServerTime())} left` : "";
  if (mover_name) return `${turn_name} · ${mover_name} has your seat’s move${timeLeft}`;
  return `${turn_name}${waiting_on_you ? "" : ` · ${ROLE_LABELS[role]}`}${timeLeft}`;
}

export function OwnWarCard({ ownWar }: { ownWar: OwnWar }) {
  const { war, rank, generals, last_call, waiting_on_you, awaited_reply } = ownWar;
  return (
    <li class={waiting_on_you || awaited_reply ? "own-war due" : "own-war"}>
      <WarThumbnail warId={war.id} step={ownWar.step} />
      <div class="summary">
        <a class="war-name" href={`/wars/${war.id}/`}>
          <bdi>{war.name}</bdi>
        </a>
        {rank && <span class="tag">{formatOrdinal(rank)}</span>}
      </div>
      <p class="small muted" title={last_call ? formatLocalTime(last_call) : undefined}>
        {waiting_on_you && (
          <b class="error">{ownWar.mover_name ? "You can take the move" : "Your orders are due"} · </b>
        )}
        {awaited_reply && <b class="error">{REPLY_LABELS[awaited_reply]} · </b>}
        {GAMES.get(war.terms.game)?.title} · {formatWarStatus(ownWar)}
      </p>
      <ProfileLinks seats={generals} />
    </li>
  );
}
