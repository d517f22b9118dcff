import { useEffect, useState } from "preact/hooks";
import { callApi } from "../lib/api";
import { getPlayerId } from "../lib/player";
import { readStorage, writeStorage } from "../lib/storage";

const getStorageKey = () => `muted:${getPlayerId()}`;

/**
 * The players whom the user has muted. Cached in localStorage, so that their messages are hidden on first render.
 * If `prefetched` resolves to a list, it replaces the first request.
 */
export function useMutes(prefetched?: Promise<{ muted: string[] } | undefined>) {
  const [mutedIds, setMutedIds] = useState(() => readStorage<string[]>(getStorageKey()) ?? []);

  function storeMutes({ players }: { players: string[] }) {
    writeStorage(getStorageKey(), players);
    setMutedIds(players);
  }

  useEffect(() => {
    // Another device can change the list, so it is fetched whenever the tab is shown. On failure the copy is used.
    const fetchMutes = () =>
      getPlayerId() && callApi("get", "/api/me/mutes", { anonymous: true }).then(storeMutes, () => {});
    const fetchIfVisible = () => document.hidden || fetchMutes();
    Promise.resolve(prefetched).then((page) => (page ? storeMutes({ players: page.muted }) : fetchMutes()));
    document.addEventListener("visibilitychange", fetchIfVisible);
    return () => document.removeEventListener("visibilitychange", fetchIfVisible);
  }, [getPlayerId()]);

  const setMute = async (other: string, mute: boolean) =>
    storeMutes(await callApi(mute ? "put" : "delete", "/api/me/mutes/{other}", { path: { other }, idempotent: true }));

  return { mutedIds, setMute };
}

export type Mutes = ReturnType<typeof useMutes>;
