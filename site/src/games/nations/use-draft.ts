import { useEffect, useState } from "preact/hooks";
import { useAsyncAction } from "../../lib/async-action";
import { formatCount } from "../../lib/format";
import { getErrorMessage } from "../../lib/http";
import { isRejection, RETRY_INTERVAL_MS } from "../../lib/outbox";
import { confirmAction } from "../../match/confirm";
import { getSeatDraft } from "../../match/draft";
import type { ActionChoice, Choices, NationsMatch, Order } from "./types";

/** Orders of these types need confirmation, and then open the inbox. */
const CONFIRMED_ORDER_TYPES = ["surrender", "vote_to_end", "offer"];

/** The take points left, if they can buy something and are at least half of the turn's. Otherwise 0. */
function countUnspentPoints({ accounts, deeds: actions, drafted }: Choices) {
  const leftPoints = accounts.reduce((sum, { left, open }) => sum + (open ? left : 0), 0);
  const spentPoints = drafted.reduce((sum, { amount }) => sum - Math.min(amount, 0), 0);
  return leftPoints >= spentPoints && actions.some(({ price, affordable }) => price > 0 && affordable) ? leftPoints : 0;
}

export type DraftState = ReturnType<typeof useDraft>;

/** The seat's persistent draft, and the server's choices for it. */
export function useDraft(match: NationsMatch, showInbox: () => void) {
  const { war, isPlaying, isAwaited, actions } = match;
  const stored = getSeatDraft<Order>(match, { legacyKey: `nations:${war.id}` });
  const draft = stored.items;
  const [choices, setChoices] = useState<Choices | null>(null);
  const [rejection, setRejection] = useState("");
  const [previewError, setPreviewError] = useState("");
  const [retryCount, setRetryCount] = useState(0);
  const { isBusy: isGiving, runAction } = useAsyncAction();
  const isBusy = isGiving || actions.isSending;

  useEffect(() => setRejection(""), [war.turn, isAwaited]);
  useEffect(() => {
    if (!isPlaying || isBusy || actions.isPending) return;
    if (!isAwaited && draft.length) return stored.clearHistory();
    let isActive = true;
    let retryTimer = 0;
    match.fetchChoices(draft, true).then(
      (next) => {
        if (!isActive) return;
        setChoices(next);
        setPreviewError("");
      },
      (error) => {
        if (!isActive) return;
        if (isRejection(error) && draft.length) {
          setRejection(error.message);
          return stored.undoEdit();
        }
        setPreviewError(getErrorMessage(error));
        retryTimer = setTimeout(setRetryCount, RETRY_INTERVAL_MS, retryCount + 1);
      },
    );
    return () => {
      isActive = false;
      clearTimeout(retryTimer);
    };
  }, [isPlaying, war.step, draft, isBusy, actions.isPending, match.isOffline, retryCount]);

  /** Adds an action to the draft, or sends the draft with it if it is `final`. False if canceled or busy. */
  async function giveOrder({
    order,
    final,
    label,
    why,
    warning,
  }: Pick<ActionChoice, "order" | "final" | "label" | "why" | "warning">) {
    setRejection("");
    if (isBusy) return false;
    const commitsDraft = final && draft.length > 0 && order.type !== "end";
    if (warning || commitsDraft || CONFIRMED_ORDER_TYPES.includes(order.type)) {
      const effect = `${why ? `${why}. ` : ""}${commitsDraft ? "Your orders so far can no longer be undone." : ""}`;
      const body = [warning, effect].filter(Boolean);
      if (!(await confirmAction(match, { title: `${label}?`, body, confirmLabel: "Do it", cancelLabel: "Cancel" })))
        return false;
    }
    if (!final) {
      if (order.type !== "take" || !draft.some((drafted) => JSON.stringify(drafted) === JSON.stringify(order))) {
        stored.setItems([...draft, order]);
      }
      return true;
    }
    const unspentPoints = order.type === "end" && choices?.stage === "moving" && countUnspentPoints(choices);
    if (unspentPoints) {
      const body = [`You still have ${formatCount(unspentPoints, "take point")} to spend.`];
      if (!(await confirmAction(match, { title: "End your turn?", body, confirmLabel: "End it" }))) return false;
    }
    await runAction(async () => {
      if (!(await actions.sendAction([...draft, order], stored))) return;
      if (CONFIRMED_ORDER_TYPES.includes(order.type)) showInbox();
    });
    return true;
  }

  function undo() {
    setRejection("");
    stored.undoEdit();
  }

  return {
    match,
    draft,
    stored,
    binding: {
      draft: stored,
      isOpen: isAwaited,
      getOrders: () => stored.items,
      setOrders: (orders: Order[]) => stored.setItems(orders.filter(({ type }) => type !== "end")),
    },
    choices: isPlaying ? choices : null,
    isBusy,
    errorMessage: (isPlaying && previewError) || rejection,
    giveOrder,
    undo,
  };
}
