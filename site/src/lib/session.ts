import { ApiError } from "./http";
import { getPlayerId } from "./player";

const ACCOUNT_PATH = "/account/";

/** The player for whom this page was rendered. Another tab or device can end or replace that player's session. */
let pagePlayer = getPlayerId();

export const getPagePlayer = () => pagePlayer;

export function setPagePlayer(player: string | undefined) {
  pagePlayer = player;
}

/** Throws if the cookie now identifies another player, so that a stale page cannot write to the wrong account. */
export function requirePagePlayer() {
  const player = getPlayerId();
  pagePlayer ??= player;
  if (player && player !== pagePlayer)
    throw new ApiError(409, "player_changed", "This browser is now signed in as someone else. Reload the page.");
}

/** The Account page's URL, with the current URL as `next`. It is in the fragment because it can hold an invitation. */
export function getSignInUrl() {
  const { pathname, search, hash } = location;
  return `${ACCOUNT_PATH}#${new URLSearchParams({ next: pathname + search + hash })}`;
}

/** The URL that getSignInUrl put in the fragment, if it is on this site. */
export function getReturnUrl() {
  const next = new URLSearchParams(location.hash.slice(1)).get("next");
  const url = next && URL.canParse(next, location.origin) ? new URL(next, location.origin) : undefined;
  return url?.origin === location.origin && url.pathname !== ACCOUNT_PATH ? url.href : undefined;
}
