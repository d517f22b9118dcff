import { callApi } from "../lib/api";
import type { MatchStore } from "./store";

/** Hands the user's seat to a bot, or takes it back. Taking it back also ends the user's absence. */
export const setAway = async (match: MatchStore, away: boolean) =>
  match.setOwnSeat(
    await callApi("post", "/api/wars/{war_id}/away", { path: match.path, body: { away }, idempotent: true }),
  );

/** Takes a seat in a started war, then reloads the page without the invitation in its URL. */
export async function acceptInvitation({ path }: MatchStore, kind: "takeover" | "relay/join", invitation: string) {
  await callApi("post", `/api/wars/{war_id}/${kind}`, { path, body: { invitation }, idempotent: true });
  history.replaceState(null, "", location.pathname);
  location.reload();
}
