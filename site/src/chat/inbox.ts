import { useEffect, useRef, useState } from "preact/hooks";
import { callApi, type Schemas } from "../lib/api";
import { getErrorMessage } from "../lib/http";
import { RETRY_INTERVAL_MS } from "../lib/outbox";
import type { UpdateMessage } from "../lib/subscription";

export type InboxMessage = Schemas["PrivateMessageView"];
export type PrefetchedPage = Promise<Schemas["MatchPageResponse"] | undefined>;
type Pages = Schemas["Inbox"];
/** "newer" and "older" extend the loaded range. "all" replaces it with the latest page. */
type FetchScope = "all" | "newer" | "older";

const EMPTY_PAGES: Pages = { messages: [], start: 0, end: 0, unread: [], teammates: [] };

async function fetchPages(warId: string, cached: Pages, scope: FetchScope): Promise<Pages> {
  const fetchPage = (query?: Record<string, string>) =>
    callApi("get", "/api/wars/{war_id}/messages", { path: { war_id: warId }, query, anonymous: true });
  if (scope === "all" || cached === EMPTY_PAGES) return fetchPage();
  if (scope === "older") {
    const page = await fetchPage({ end: `${cached.start}` });
    return { ...page, end: cached.end, messages: [...page.messages, ...cached.messages] };
  }
  const page = await fetchPage({ start: `${cached.end}` });
  return { ...page, start: cached.start, messages: [...cached.messages, ...page.messages] };
}

/** Returns the prefetched inbox if `update`, the socket's first acknowledgment, shows that no message has followed it. */
async function findCurrentInbox(prefetched: PrefetchedPage | undefined, update: UpdateMessage) {
  const inbox = update.resumed ? (await prefetched)?.inbox : null;
  return inbox?.end === (update.message_count ?? 0) ? inbox : null;
}

/** The user's private messages. They are fetched again when `update` or `mutesKey` changes. */
export function useInbox(
  warId: string,
  isEnabled: boolean,
  update: UpdateMessage,
  mutesKey: string,
  prefetched?: PrefetchedPage,
) {
  const [pages, setPages] = useState(EMPTY_PAGES);
  const [loadError, setLoadError] = useState("");
  const pendingFetch = useRef(Promise.resolve(EMPTY_PAGES));
  const fetchedMutesKey = useRef(mutesKey);

  // Requests are serialized, so that a slow response cannot overwrite a later one.
  function refreshInbox(scope: FetchScope) {
    pendingFetch.current = pendingFetch.current.then(async (cached) => {
      try {
        const current = cached === EMPTY_PAGES ? await findCurrentInbox(prefetched, update) : null;
        const updated = current ?? (await fetchPages(warId, cached, scope));
        setPages(updated);
        setLoadError("");
        return updated;
      } catch (error) {
        setLoadError(getErrorMessage(error));
        return cached;
      }
    });
    return pendingFetch.current;
  }

  useEffect(() => {
    const isAppendOnly = ["added", "read"].includes(update.messages ?? "") && fetchedMutesKey.current === mutesKey;
    fetchedMutesKey.current = mutesKey;
    if (isEnabled) refreshInbox(isAppendOnly ? "newer" : "all");
  }, [isEnabled, update, mutesKey]);

  useEffect(() => {
    if (!isEnabled || !loadError) return;
    const timer = setInterval(refreshInbox, RETRY_INTERVAL_MS, "all");
    return () => clearInterval(timer);
  }, [isEnabled, loadError]);

  /** If the request fails, the next fetch shows `numbers` as unread again. */
  function markRead(numbers: number[]) {
    setPages((current) => ({ ...current, unread: current.unread.filter((number) => !numbers.includes(number)) }));
    const request = { path: { war_id: warId }, body: { numbers }, idempotent: true, anonymous: true };
    callApi("post", "/api/wars/{war_id}/messages/read", request).catch(() => {});
  }

  return { ...(isEnabled ? pages : EMPTY_PAGES), loadError, refreshInbox, markRead };
}

export type Inbox = ReturnType<typeof useInbox>;

/** The seats in `message` other than `ownSeat`, in ascending order. They identify its conversation. */
export function listOtherSeats({ sender, recipients }: InboxMessage, ownSeat: number) {
  const seats = [sender, ...recipients].filter((seat) => seat !== ownSeat).sort((a, b) => a - b);
  // A shared seat's own channel is identified by that seat.
  return seats.length ? seats : [ownSeat];
}

export const isSameSeats = (first: number[] = [], second: number[] = []) => first.join() === second.join();
