import { callApi, type Schemas } from "../lib/api";
import type { MatchState } from "./state";

/** After this time, the prefetched draft and lists could be outdated. */
const MAX_AGE_MS = 3000;

/** The response to `prefetchSeatData`, until it is `MAX_AGE_MS` old. */
export let prefetchedPage: Promise<Schemas["MatchPageResponse"] | undefined> | undefined;

/**
 * Requests everything that a seat needs before its first order. A failed request resolves to undefined.
 * The caller must check that the response is not older than the war document.
 */
export function prefetchSeatData(match: MatchState) {
  const { war, path, config } = match;
  const query = config.hasPrivateView && war.step >= 0 ? { after: `${war.step}` } : undefined;
  prefetchedPage = callApi("get", "/api/wars/{war_id}/page", { path, query, anonymous: true }).catch(() => undefined);
  const choices = { step: war.step, response: prefetchedPage.then((page) => page?.choices ?? undefined) };
  match.prefetchedChoices = choices;
  setTimeout(() => {
    prefetchedPage = undefined;
    if (match.prefetchedChoices === choices) match.prefetchedChoices = undefined;
  }, MAX_AGE_MS);
  return prefetchedPage;
}
