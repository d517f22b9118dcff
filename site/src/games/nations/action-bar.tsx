import { formatCount } from "../../lib/format";
import { ActionBar, UndoButton } from "../../match/action-bar";
import { filterByType, WIDE_QUERY } from "./action-list";
import type { Choices } from "./types";
import type { DraftState } from "./use-draft";

/** The most urgent warning is first. On a narrow screen the rest are collapsed under it. */
function Warnings({ warnings: [first, ...rest] }: { warnings: string[] }) {
  if (!rest.length) return first ? <p>{first}</p> : null;
  return (
    <details open={WIDE_QUERY.matches}>
      <summary>
        {first} <b>{formatCount(rest.length, "more warning")}</b>
      </summary>
      {rest.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </details>
  );
}

export function TurnActions({
  choices,
  draftState,
  onEnd,
}: {
  choices: Choices;
  draftState: DraftState;
  onEnd(): void;
}) {
  const { deeds: actions, accounts, forecast } = choices;
  const [end] = filterByType(actions, "end");
  const [main, ...cutOff] = accounts;
  const cutOffPoints = cutOff.reduce((sum, { left }) => sum + left, 0);
  const summary = (
    <span class="remaining-points">
      <b>{main?.open ? main.left : 0}</b>{" "}
      <span>
        {cutOffPoints > 0 ? `and ${cutOffPoints} cut off` : "to spend"}{" "}
        <small class="muted">{forecast ? `next turn ≈ ${Math.max(0, forecast.funds)}` : "last turn"}</small>
      </span>
    </span>
  );
  return (
    <>
      <div class="warnings warn" role="status">
        <Warnings warnings={forecast?.warnings ?? []} />
      </div>
      <ActionBar summary={summary}>
        <UndoButton draft={draftState.stored} isDisabled={draftState.isBusy} onUndo={draftState.undo} />
        <button
          type="button"
          class="primary"
          disabled={draftState.isBusy}
          onClick={() => end && draftState.giveOrder(end).then((isGiven) => isGiven && onEnd())}
        >
          End turn
        </button>
      </ActionBar>
    </>
  );
}
