import type { Schemas } from "../../../lib/api";
import type { ProvinceDisplay } from "../../../map/province";

export type MarcoPuzzle = Schemas["MarcoView"];
export type Clue = Schemas["ClueView"];

export const getCityName = (puzzle: MarcoPuzzle, city: string | null) => puzzle.cities[city ?? ""]?.name ?? "";

/** The cities that fit every fact the player has. */
export const listCandidateCities = ({ cities, clues }: MarcoPuzzle) =>
  Object.keys(cities).filter((city) => !clues.some(({ fact }) => fact?.rules_out.includes(city)));

/** Returns the next unfinished step. A step is a clue's index, or the clue count for the final guess. */
export function findNextStep({ clues, guess }: MarcoPuzzle, after = -1) {
  const open = [...clues.map((clue) => clue.state === "open"), !guess];
  const later = open.indexOf(true, after + 1);
  return later >= 0 ? later : open.includes(true) ? open.indexOf(true) : clues.length;
}

/** Ruled-out cities are dimmed only for the final guess, because a clue's answer may be one of them. */
export function buildCityDisplays(
  puzzle: MarcoPuzzle,
  clue: Clue | undefined,
  selected: string,
): Record<string, ProvinceDisplay> {
  const candidates = listCandidateCities(puzzle);
  const narrowed = !clue && candidates.length < Object.keys(puzzle.cities).length;
  const answer = clue ? clue.city : puzzle.hideout;
  const wrong = clue ? clue.misses.map((miss) => miss.city) : [];

  function getHighlight(city: string): Pick<ProvinceDisplay, "highlight" | "note"> {
    if (city === answer) return { highlight: "highlighted", note: clue ? "✓" : "Marco" };
    if (wrong.includes(city)) return { highlight: "dim", note: "✕" };
    if (city === selected) return { highlight: "selected" };
    return narrowed ? { highlight: candidates.includes(city) ? "highlighted" : "dim" } : {};
  }

  return Object.fromEntries(
    Object.keys(puzzle.cities).map((city) => [city, { owner: null, soldiers: 0, ...getHighlight(city) }]),
  );
}
