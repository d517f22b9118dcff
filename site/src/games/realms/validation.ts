import { useEffect, useState } from "preact/hooks";
import { isRejection } from "../../lib/outbox";
import type { MatchStore } from "../../match/store";
import type { Order, Realms } from "./types";

interface Validation {
  /** The server's reason for refusing a draft line, by the line's index. */
  rejections: Map<number, string>;
  /** The preview of the draft without the refused lines. */
  choices: Realms["choices"];
}

/** Previews `lines` one more at a time, since the server refuses a draft as a whole. Rethrows other errors. */
async function validateLines(match: MatchStore<Realms>, lines: Order[][]): Promise<Validation> {
  const rejections = new Map<number, string>();
  const acceptedOrders: Order[] = [];
  let choices = await match.fetchChoices([]);
  for (const [index, line] of lines.entries()) {
    try {
      choices = await match.fetchChoices([...acceptedOrders, ...line]);
      acceptedOrders.push(...line);
    } catch (error) {
      if (!isRejection(error)) throw error;
      rejections.set(index, error.message);
    }
  }
  return { rejections, choices };
}

/** While `hasFailed`, finds the lines that a partner's act has made invalid. Undefined until it has found any. */
export function useValidation(match: MatchStore<Realms>, lines: Order[][], hasFailed: boolean) {
  const key = hasFailed && lines.length ? JSON.stringify([match.view, lines]) : null;
  const [result, setResult] = useState<{ key: string; validation: Validation }>();
  useEffect(() => {
    if (!key) return;
    let isCurrent = true;
    validateLines(match, lines).then(
      (validation) => isCurrent && setResult({ key, validation }),
      // The draft's own preview error stays on screen.
      () => {},
    );
    return () => {
      isCurrent = false;
    };
  }, [key]);
  return result?.key === key && result.validation.rejections.size ? result.validation : undefined;
}
