import { useState } from "preact/hooks";
import { WebhookForm } from "../alerts/webhook-form";
import { confirmBlock } from "../chat/blocks";
import { getPlayerId } from "../lib/player";
import { RenameForm } from "./rename-form";
import { hasHostRights } from "./shared-seat";
import type { MatchStore } from "./store";

/** A seated player's collapsed settings: the host's table name and webhook, and blocking another player. */
export function TableSettings({ match }: { match: MatchStore }) {
  const { war, seat } = match;
  const [isWebhookOpen, setIsWebhookOpen] = useState(false);
  const [blockedIds, setBlockedIds] = useState<unknown[]>([]);
  if (seat === null) return null;
  const isHost = hasHostRights(match);
  const others = war.seats
    .flatMap<{ name: string; player?: string | null }>((other) => other.relay?.members ?? [other])
    .filter(({ player }) => player && player !== getPlayerId());
  return (
    <div>
      {isHost && (
        <details>
          <summary>Rename the table</summary>
          <RenameForm match={match} />
        </details>
      )}
      {isHost && (
        <details onToggle={({ currentTarget }) => setIsWebhookOpen(currentTarget.open)}>
          <summary>Post to Discord or Slack</summary>
          {isWebhookOpen && <WebhookForm kind="war" ownerId={war.id} />}
        </details>
      )}
      {others.length > 0 && (
        <details>
          <summary>Block a player</summary>
          <div class="row">
            {others.map((other) => (
              <button
                key={other.player}
                type="button"
                class="small"
                disabled={blockedIds.includes(other.player)}
                onClick={async () => (await confirmBlock(other)) && setBlockedIds([...blockedIds, other.player])}
              >
                {blockedIds.includes(other.player) ? "Blocked" : "Block"} <bdi>{other.name}</bdi>
              </button>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
