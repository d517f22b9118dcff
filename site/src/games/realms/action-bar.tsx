import { formatCount } from "../../lib/format";
import { ActionBar, ActionButton, UndoButton } from "../../match/action-bar";
import { confirmAction } from "../../match/confirm";
import type { OrderContext } from "./context";
import { describeWithForce } from "./labels";
import { getOrderForce, isDeepEqual } from "./orders";
import type { Order } from "./types";

/** The Seal button (irreversible) and the Done button (reversible). Both ask for confirmation of likely mistakes. */
export function TurnActions({ context }: { context: OrderContext }) {
  const { match, view, draft } = context;
  const { actions } = match;
  const { choices, orders, lines } = draft;

  async function confirmSeal(isFinishing: boolean) {
    // A second order for a Force can also invalidate one that is already sealed.
    const isAffected = (order: Order) =>
      orders.some(
        (drafted) =>
          isDeepEqual(drafted, order) || (getOrderForce(order) && getOrderForce(order) === getOrderForce(drafted)),
      );
    const warnings = (choices?.outlooks ?? [])
      .filter(({ order, doubtful }) => doubtful && isAffected(order))
      .map(({ order, text }) => `${describeWithForce(context, order)}. ${text}`);
    const isGeneral = view.own?.crests.general === match.seat;
    const forfeit = orders.length && choices?.forfeit_warning ? [choices.forfeit_warning] : [];
    const body = [...forfeit, ...warnings, ...(isFinishing && isGeneral ? (choices?.warnings ?? []) : [])];
    const isPassing = isFinishing && isGeneral && !orders.length && !view.own?.orders.length;
    if (isPassing && choices?.unordered.length) body.push("You have given no orders. All your Forces will Fortify.");
    const title = orders.length ? "Seal these orders for good?" : "Done for this phase?";
    return !body.length || confirmAction(match, { title, body, confirmLabel: "Go ahead", cancelLabel: "Go back" });
  }

  async function sealOrders(isFinishing: boolean) {
    if (!(await confirmSeal(isFinishing))) return;
    // An empty action still collects the harvest, which stays collected if Done is later withdrawn.
    const hasAct = orders.length > 0 || !!view.own?.harvest;
    const result = await actions.sendActions(
      ...(hasAct ? [{ kind: "act" as const, orders, draft: draft.stored }] : []),
      ...(isFinishing ? [{ kind: "report" as const, orders: [] }] : []),
    );
    if (result) context.selectTerritory(null);
  }

  const renderButton = (
    label: string,
    isPrimary: boolean,
    request: () => Promise<unknown>,
    isReady = draft.isPreviewCurrent || actions.isPending,
  ) => (
    <ActionButton key={label} isPrimary={isPrimary} isDisabled={actions.isSending || !isReady} onClick={request}>
      {label}
    </ActionButton>
  );
  const sealLabel = `Seal ${formatCount(lines.length, "order")}`;
  const note = lines.length
    ? "Sealed orders are final: no changes, no refunds."
    : match.submittedOrders
      ? "You are Done. You may still give orders until the phase closes."
      : "The phase closes when everyone is Done.";
  return (
    <ActionBar note={note}>
      {draft.stored.canUndo && <UndoButton key="undo" draft={draft.stored} />}
      {lines.length > 0 && renderButton(sealLabel, !!match.submittedOrders, () => sealOrders(false))}
      {match.submittedOrders
        ? renderButton("Take back Done", false, actions.withdrawOrders, true)
        : renderButton(lines.length ? "Seal and Done" : `Done with ${view.season}`, true, () => sealOrders(true))}
    </ActionBar>
  );
}
