/** Returns the player's contribution to the dice seed: 16 random bytes, hex-encoded. */
export const generateSalt = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
