export const formatCount = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalizeWord = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const formatSigned = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

/** Formats `probability` as a percentage. Never rounds to 100% or 0%. */
export function formatPercent(probability: number, decimals = 0) {
  const rounded = Number((probability * 100).toFixed(decimals));
  const precision = 10 ** -decimals;
  return rounded >= 100 ? `>${100 - precision}%` : rounded <= 0 ? `<${precision}%` : `${rounded}%`;
}

/** Empty for -1. */
export const getTeamLetter = (team: number) => "ABCDEFGH".charAt(team);
