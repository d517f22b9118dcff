import "./draft-status.lazy.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../lib/format";
import { formatLocalTime } from "../lib/time";
import { ActionButton } from "./action-bar";
import { DraftSync } from "./draft-sync";
import type { DraftBinding, ServerDraft } from "./draft-types";
import { GeneralName } from "./general-name";
import { RelayStatus } from "./relay-status";
import type { MatchStore } from "./store";

interface Props {
  match: MatchStore;
  sync: DraftSync;
}

function formatOrders({ formatOrder }: DraftBinding, orders: unknown) {
  const list = orders as never[];
  return list.length && formatOrder
    ? list.map((order) => formatOrder(order)).join("; ")
    : formatCount(list.length, "order");
}

function ConflictNotice({ sync, conflict }: { sync: DraftSync; conflict: ServerDraft }) {
  return (
    <div class="notice draft-conflict stack" role="alert">
      <p>
        <b class="warn">Your draft {conflict.saved_at ? "also changed on" : "was sent from"} another device.</b> Choose
        one.
      </p>
      <p>
        <b>Here:</b> {formatOrders(sync.binding, sync.binding.getOrders())}
      </p>
      <p>
        <b>There{conflict.saved_at && ` (${formatLocalTime(conflict.saved_at)})`}:</b>{" "}
        {formatOrders(sync.binding, conflict.orders)}
      </p>
      <div class="action-row">
        <ActionButton onClick={() => sync.resolveConflict(true)}>Keep this one</ActionButton>
        <ActionButton onClick={() => sync.resolveConflict(false)}>Use the other</ActionButton>
      </div>
    </div>
  );
}

function AllyDrafts({ match, sync }: Props) {
  const allies = sync.current?.allies ?? [];
  return (
    <details class="ally-drafts" onToggle={({ currentTarget }) => currentTarget.open && sync.load()}>
      <summary>Your team’s orders</summary>
      {allies.map(({ seat, orders, is_submitted }) => (
        <p key={seat}>
          <GeneralName match={match} seat={seat} /> <span class="tag">{is_submitted ? "locked in" : "draft"}</span>{" "}
          {formatOrders(sync.binding, orders)}
        </p>
      ))}
      {!allies.length && <p class="muted">No teammate has drafted any yet.</p>}
    </details>
  );
}

function getSaveStatus({ match, sync }: Props) {
  if (sync.conflict || (sync.errorMessage && sync.needsSave)) return "On this device only";
  if (sync.needsSave) return "Saving…";
  if (!sync.binding.getOrders().length) return "";
  if (sync.adoptedVersion !== sync.current?.version) return "Draft saved";
  return match.ownSeat?.relay ? "Shared draft" : "From another device";
}

function formatPlayedNotice({ match, sync }: Props) {
  const played = sync.latest?.last_played;
  if (!played || played.turn < match.war.turn - 1 || sync.binding.getOrders().length) return "";
  const dropped = played.dropped_count ? `, without ${formatCount(played.dropped_count, "illegal order")}` : "";
  return `${match.formatTurnName(played.turn)}: time ran out, and your draft was played${dropped}.`;
}

/** The switch that plays the draft at the deadline, and the draft's save status. `DraftStatus` must be mounted too. */
export function DeadlineSwitch({ match }: { match: MatchStore }) {
  const sync = match.draftSync;
  if (!(sync instanceof DraftSync)) return null;
  const { deadline, ends_at } = match.war;
  const hasTimeout = deadline !== null && deadline < (ends_at ?? Infinity) && match.isAwaited;
  const outcome = sync.latest?.timeout_outcome;
  return (
    <div class="deadline-switch row spread">
      {hasTimeout && (
        <label title={outcome && `Illegal orders are left out. If no draft is played, ${outcome}.`}>
          <input
            type="checkbox"
            role="switch"
            checked={sync.submitsAtDeadline}
            aria-checked={sync.submitsAtDeadline}
            onChange={({ currentTarget }) => sync.setSwitch(currentTarget.checked)}
          />
          Play my draft if time runs out
        </label>
      )}
      <span class={sync.conflict || sync.errorMessage ? "warn" : "muted"} title={sync.errorMessage}>
        {getSaveStatus({ match, sync })}
      </span>
    </div>
  );
}

/** Saves the seat's draft to the account, and shows any conflict and the teammates' orders. */
export function DraftStatus({ match, binding }: { match: MatchStore; binding: DraftBinding }) {
  const [sync] = useState(() =>
    match.draftSync instanceof DraftSync ? match.draftSync : new DraftSync(match, binding),
  );
  match.draftSync = sync;
  sync.binding = binding;
  // Outside the render, because an update can cause another one.
  useLayoutEffect(() => queueMicrotask(() => sync.update()));
  // `DeadlineSwitch` may have rendered before `match.draftSync` was set.
  useLayoutEffect(() => queueMicrotask(() => match.notifyChange()), []);
  // Another member's save makes the page fetch the seat again, so a new response can mean a new draft.
  useEffect(() => void (match.ownSeat?.relay && binding.isOpen && sync.load()), [match.ownSeat]);
  const playedNotice = formatPlayedNotice({ match, sync });
  return (
    <div class="draft-status">
      <RelayStatus match={match} />
      {sync.conflict && <ConflictNotice sync={sync} conflict={sync.conflict} />}
      {match.war.teams.length > 0 && <AllyDrafts match={match} sync={sync} />}
      {playedNotice && <p class="muted">{playedNotice}</p>}
    </div>
  );
}
