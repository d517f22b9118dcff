import { getSeatDraft } from "../../match/draft";
import type { MatchStore } from "../../match/store";
import { useChoices } from "../../match/use-choices";
import { getOrderForce } from "./orders";
import type { Order, Realms } from "./types";
import { useValidation } from "./validation";

/** Orders that are added to and removed from the draft together, such as buying a scroll and casting it. */
export type DraftLine = Order[];

/** The draft orders. They take effect when they are sealed. */
export function useDraft(match: MatchStore<Realms>) {
  const { war, view, isPlaying, replayStep } = match;
  const stored = getSeatDraft<DraftLine>(match, { legacyKey: `draft:${war.id}` });
  // No preview is requested while an act is pending: it would count the same orders twice.
  const isSealing = match.actions.isPending;
  const lines = isPlaying ? stored.items : [];
  const orders = lines.flat();
  const isOpen = isPlaying && !replayStep;
  const { choices, latest, errorMessage, retry } = useChoices(match, isOpen && view.own && !isSealing ? orders : null, {
    isDraft: true,
  });
  const validation = useValidation(match, lines, !!errorMessage);

  const wasPlayed = match.draftSync?.latest?.last_played?.turn === war.turn - 1;
  const setLines = stored.setItems;

  return {
    lines,
    orders,
    errorMessage: validation ? "" : errorMessage,
    /** Why the server refuses a line, by its index in `lines`. */
    rejections: validation?.rejections ?? new Map<number, string>(),
    retry,
    setLines,
    stored,
    choices: validation?.choices ?? (isOpen && latest?.view.phase === view.phase ? latest.choices : null),
    /** The number of orders that were still unsealed when the last phase closed. */
    expiredCount: isPlaying && !isSealing && !wasPlayed ? stored.expiredItemCount : 0,
    /** True if `choices` is for the current draft. */
    isPreviewCurrent: !!choices,
    isSealing,
    /** A Force's new order replaces its drafted one. */
    addLine(line: DraftLine) {
      const force = getOrderForce(line[0]);
      setLines([...lines.filter(([old]) => !force || getOrderForce(old) !== force), line]);
    },
    removeLine: (line: DraftLine) => setLines(lines.filter((old) => old !== line)),
  };
}

export type Draft = ReturnType<typeof useDraft>;
