import { requireElement } from "../lib/dom";
import { fetchWithRetry } from "../lib/http";

/** Fetches the page at `pageUrl` and returns its server-rendered board. */
export async function fetchBoard(pageUrl: string): Promise<HTMLElement> {
  const markup = await (await fetchWithRetry(pageUrl)).text();
  return document.adoptNode(
    requireElement<HTMLElement>(".board", new DOMParser().parseFromString(markup, "text/html")),
  );
}
