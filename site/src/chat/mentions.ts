import type { Participant } from "./history";

const normalizeName = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’‚‛′‵ʹʼ´`＇]/gu, "'")
    .replace(/[‐-―−﹘﹣－]/gu, "-")
    .replace(/\p{Zs}/gu, " ")
    .toLowerCase();

/** Returns the generals whose name, or a word of it, starts with the text after the last @. Names can have spaces. */
export function findCompletions(beforeCaret: string, generals: Participant[]): Participant[] {
  const prefix = /(?<![0-9A-Za-z])@(?! )([^@]*)$/.exec(beforeCaret)?.[1];
  if (prefix === undefined) return [];
  // "@Ada " is complete, even if Ada Lovelace is also seated: Enter must send it, not autocomplete it.
  if (generals.some(({ name }) => normalizeName(`${name} `) === normalizeName(prefix))) return [];
  const rankCompletion = ({ name, player }: Participant) =>
    normalizeName(name) === normalizeName(prefix) ? 2 : player ? 1 : 0;
  return generals
    .filter(({ name }) => ` ${normalizeName(name)}`.includes(` ${normalizeName(prefix)}`))
    .sort((a, b) => rankCompletion(b) - rankCompletion(a));
}

export const applyCompletion = (beforeCaret: string, name: string) =>
  `${beforeCaret.slice(0, beforeCaret.lastIndexOf("@"))}@${name} `;
