import { useMemo } from "preact/hooks";
import type { MatchStore } from "./store";

/** Returns `errorMessage` until the war changes or the connection recovers, either of which can remove its cause. */
export function useCurrentError(errorMessage: string, { war, isOffline }: MatchStore) {
  const atFailure = useMemo(() => ({ version: war.version, wasOffline: isOffline }), [errorMessage]);
  atFailure.wasOffline ||= isOffline;
  const isStale = war.version !== atFailure.version || (atFailure.wasOffline && !isOffline);
  return isStale ? "" : errorMessage;
}
