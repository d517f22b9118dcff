import { Draft, type DraftOptions } from "../lib/draft";
import type { MatchStore } from "./store";

/** Returns the user's draft for the open turn. It is locked while a submission is pending. */
export const getSeatDraft = <Item>(match: MatchStore, options: Pick<DraftOptions, "legacyKey" | "stage"> = {}) =>
  new Draft<Item>({
    key: `draft:${match.war.id}:${match.seat}`,
    turn: match.war.turn,
    stage: options.stage,
    legacyKey: match.seat === null ? undefined : options.legacyKey,
    isLocked: () => match.actions.isPending,
    onChange() {
      match.actions.clearError();
      match.notifyChange();
    },
  });
