import { fetchWithRetry } from "../lib/http";
import type { UpdateMessage } from "../lib/subscription";
import { syncClock } from "../lib/time";
import type { War } from "./types";

/** Returns the latest war document: from the socket message if it has all that `current` lacks, else from war.json. */
export async function loadWarDocument(
  current: War,
  { pointer: warDocument, checkmarks: submissionStatus, version = 0 }: UpdateMessage,
): Promise<War> {
  if (warDocument) return warDocument;
  if (submissionStatus?.epoch === current.epoch && submissionStatus.since <= current.version) {
    const seats = current.seats.map((seat, index) => ({ ...seat, receipt: submissionStatus.receipts[index] ?? null }));
    return { ...current, version, seats, awaited: submissionStatus.awaited };
  }
  const response = await fetchWithRetry(`/wars/${current.id}/war.json`, { cache: "no-cache" });
  syncClock(response);
  return response.json();
}
