import { requireElement } from "../../lib/dom";
import { fetchWithRetry } from "../../lib/http";
import { subscribe } from "../../lib/subscription";
import { localizeTimes } from "../../lib/time";

/** On each lobby update, replaces the lists with those of the newly published page. */
export function subscribeToLobby() {
  subscribe("lobby", async () => {
    const page = new DOMParser().parseFromString(await (await fetchWithRetry("/")).text(), "text/html");
    const [current, updated] = [requireElement("#lobby"), requireElement("#lobby", page)];
    localizeTimes(updated);
    // Replacing an unchanged list would take the focus from someone tabbing through it.
    if (!current.isEqualNode(updated)) current.replaceWith(updated);
  });
}
