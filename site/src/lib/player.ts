/** Returns the signed-in player's ID from the cookie. The ID is public and is not a credential. */
export const getPlayerId = () => document.cookie.match(/(?:^|; )player=(\w+)/)?.[1];
