import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { deferredComponent } from "../../lib/lazy-component";
import { ActionBar, ActionButton, UndoButton } from "../../match/action-bar";
import { confirmPass } from "../../match/confirm";
import { GeneralName } from "../../match/general-name";
import { formatLocation } from "./labels";
import { Attacks, ChoiceList, type OrderContext, UnitPicker } from "./order-options";
import { getPrompt } from "./prompt";
import { Token } from "./token";
import { type CubeMatch, glossary, type Pieces, type View } from "./types";

const RecentEvents = deferredComponent(async () => (await import("./recent-events")).RecentEvents);

/** The end-of-game warning is shown when at most this many rounds remain. */
const WARNING_ROUNDS = 5;

export function SpaceDetails({ match, space, pieces }: { match: CubeMatch; space: string; pieces: Pieces }) {
  const piece = pieces[space];
  if (!piece) return space ? <p class="inspected small">{formatLocation(space)}</p> : null;
  const [seat, unit, strength] = piece;
  const unitStats = glossary.units[unit];
  return (
    <p class="inspected small" role="status">
      <Token seat={seat} unit={unit} />
      <span>
        <bdi>{match.getSeatName(seat)}</bdi>: {unit} on {formatLocation(space)}, strength {strength}
        {match.view.faces_seen && seat !== match.seat && " or more"}. Moves {unitStats?.move}, attacks at{" "}
        {unitStats?.range}.
      </span>
    </p>
  );
}

function EndWarning({ view: { round, last_round, quiet_rounds_left } }: { view: View }) {
  const roundsToLimit = last_round + 1 - round;
  const remainingRounds = Math.min(roundsToLimit, quiet_rounds_left);
  if (remainingRounds > WARNING_ROUNDS) return null;
  return (
    <p class="small warn">
      The game ends {remainingRounds > 1 ? `in ${remainingRounds} rounds` : "with this round"}
      {remainingRounds < roundsToLimit && ", unless someone captures or places"}.
    </p>
  );
}

export function OrdersPanel({ context, onShow }: { context: OrderContext; onShow(location: string): void }) {
  const { match, draft } = context;
  const { view } = match;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const [instruction, hint] = getPrompt(match, draft);
  const hunter = draft.choices?.hunter;
  async function loadSuggestion() {
    const orders = await match.fetchSuggestion();
    draft.edit(() => orders.map((order) => [order]));
  }
  return (
    <>
      <p role="status">
        <b>{instruction}</b> <span class="muted">{hint}</span>
        {hunter && (
          <span class="warn">{` The ${view.pieces[hunter]?.[1]} on ${formatLocation(hunter)} could capture it there.`}</span>
        )}
      </p>
      <ErrorMessage>{draft.errorMessage || errorMessage}</ErrorMessage>
      {view.stage === "play" && <EndWarning view={view} />}
      {draft.errorMessage && !draft.choices && (
        <button type="button" onClick={draft.reload}>
          Try again
        </button>
      )}
      {view.offers.map((seat) => (
        <p key={seat} class="notice">
          <GeneralName match={match} seat={seat} /> offers a draw.
        </p>
      ))}
      <Attacks {...context} />
      <UnitPicker {...context} />
      <RecentEvents match={match} onShow={onShow} />
      <ChoiceList {...context} />
      <div class="row">
        {match.war.terms.practice && match.isAwaited && (
          <button type="button" class="small" disabled={isBusy} onClick={() => runAction(loadSuggestion)}>
            Suggest a turn
          </button>
        )}
        {draft.choices?.may_offer_draw && (
          <button
            type="button"
            class="small"
            disabled={match.actions.isSending}
            onClick={() => match.actions.sendAction([{ type: "draw" }])}
          >
            {view.offers.length ? "Agree to a draw" : "Offer a draw"}
          </button>
        )}
        {draft.choices?.may_surrender && !draft.orders.some(({ type }) => type === "surrender") && (
          <button type="button" class="small danger" onClick={() => draft.addOrders(() => [{ type: "surrender" }])}>
            Surrender after this turn
          </button>
        )}
      </div>
      {view.stage === "play" && (
        <p class="small muted">
          Captures decide after round {view.last_round}, or after {view.quiet_rounds_left} more with no capture or
          placement. Order of play: {view.order.map(match.getSeatName).join(", ")}.
        </p>
      )}
    </>
  );
}

export function TurnActions({ match, draft }: Pick<OrderContext, "match" | "draft">) {
  const { actions } = match;
  const { orders, choices, stored } = draft;
  const isPassing = match.view.stage === "play" && orders.every(({ type }) => type === "select");
  const isSurrendering = orders.some(({ type }) => type === "surrender");
  const isOwnTurn = match.view.mover === match.seat;
  async function sendTurn() {
    if (isPassing && !(await confirmPass(match, "You have not moved, attacked or placed a piece."))) return;
    await actions.sendAction(orders, stored);
  }
  return (
    <ActionBar>
      <UndoButton draft={stored} onUndo={draft.undoEdit} />
      <ActionButton
        isPrimary={isOwnTurn && !isPassing}
        isDisabled={actions.isSending || draft.isPending || !choices || !!choices.lacks}
        onClick={sendTurn}
      >
        {!isOwnTurn ? "Waiting…" : isPassing ? "Pass" : isSurrendering ? "Send and surrender" : "Send turn"}
      </ActionButton>
    </ActionBar>
  );
}
