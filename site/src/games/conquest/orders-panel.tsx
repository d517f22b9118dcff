import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import type { MatchStore } from "../../match/store";
import type { OrderContext } from "./context";
import { OrdersFooter, OrdersHeader } from "./deferred";
import { OrderForm } from "./order-form";
import type { Conquest } from "./types";

export function OrdersPanel({ match, context }: { match: MatchStore<Conquest>; context: OrderContext }) {
  const { war, isAwaited } = match;
  const { draftState } = context;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const suggestButton = (
    <button
      type="button"
      class="small"
      disabled={isBusy}
      onClick={() => runAction(async () => draftState.setOrders(await match.fetchSuggestion()))}
    >
      Suggest orders
    </button>
  );
  return (
    <>
      <OrdersHeader match={match} context={context} />
      <OrderForm context={context} isOpen={isAwaited} emptyDraftAction={war.terms.practice && suggestButton} />
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <OrdersFooter match={match} context={context} />
    </>
  );
}
