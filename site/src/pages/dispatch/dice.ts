// The one deliberate second implementation of conquest/engine/dice.py. See docs/fairness.md.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const computeCommitment = (secret: string) => bytesToHex(sha256(hexToBytes(secret)));

export function computeSeed(secret: string, salts: Record<string, string>): string {
  const inSeatOrder = Object.entries(salts).sort(([a], [b]) => Number(a) - Number(b));
  const message = concatBytes(...inSeatOrder.map(([, salt]) => hexToBytes(salt)));
  return bytesToHex(hmac(sha256, hexToBytes(secret), message));
}

export function drawIndex(seed: string, label: string, index: number, optionCount: number): number {
  const digest = hmac(sha256, hexToBytes(seed), utf8ToBytes(`${label}:${index}`));
  return Number(BigInt(`0x${bytesToHex(digest)}`) % BigInt(optionCount));
}

/** JSON with sorted keys and no spaces. */
export const toCanonicalJson = (value: unknown) =>
  JSON.stringify(value, (_, part) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

export const computeReceipt = (salt: string, orders: unknown) =>
  bytesToHex(sha256(concatBytes(hexToBytes(salt), utf8ToBytes(toCanonicalJson(orders) ?? ""))));
