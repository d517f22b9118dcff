import { useEffect, useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { ActionList } from "./action-list";
import type { Order } from "./types";
import type { DraftState } from "./use-draft";

const STANDALONE_TYPES = ["end", "choose", "answer", "surrender", "vote_to_end"];

/** Whether `order` ends the turn or needs its own confirmation, and so cannot be put in a draft. */
const isStandalone = (order: Order) =>
  order.type === "offer" ? ["alliance", "coalesce"].includes(order.kind) : STANDALONE_TYPES.includes(order.type);

/** Omits `reason`, which a bot's answer has and the inbox's answers do not. */
const getOrderKey = (order?: Order) => JSON.stringify({ ...order, reason: undefined });

/** Fills an empty draft with a bot's orders. If none of them can be drafted, shows the first as a button. */
export function Suggestion({ draftState }: { draftState: DraftState }) {
  const { match } = draftState;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const [standaloneOrder, setStandaloneOrder] = useState<Order>();
  useEffect(() => setStandaloneOrder(undefined), [match.war.step, draftState.draft.length]);
  if (
    !match.war.terms.practice ||
    !match.isAwaited ||
    match.replayStep ||
    !draftState.choices ||
    draftState.draft.length
  )
    return null;

  async function loadSuggestion() {
    const orders = await match.fetchSuggestion();
    const draftableOrders = orders.filter((order) => !isStandalone(order));
    if (draftableOrders.length) draftState.stored.setItems(draftableOrders);
    else setStandaloneOrder(orders[0]);
  }

  const suggestedActions = [
    ...draftState.choices.deeds,
    ...draftState.choices.inbox.flatMap(({ answers }) => answers),
  ].filter(({ order }) => getOrderKey(order) === getOrderKey(standaloneOrder));
  if (suggestedActions.length) {
    return (
      <section aria-label="Suggested">
        <h2 class="overline">Suggested</h2>
        <ActionList draftState={draftState} actions={suggestedActions} />
      </section>
    );
  }
  return (
    <div>
      <button
        type="button"
        class="small"
        disabled={isBusy || draftState.isBusy}
        onClick={() => runAction(loadSuggestion)}
      >
        {draftState.choices.stage === "choosing" ? "Suggest a nation" : "Suggest orders"}
      </button>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </div>
  );
}
