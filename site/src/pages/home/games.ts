import { readEmbeddedJson } from "../../lib/dom";
import type { WarSettings } from "./create-war";

/** The part of JSON Schema that a game's options use. */
export interface OptionSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  /** The text of each `enum` value, where the value itself would be unclear. */
  labels?: Record<string, string>;
  items?: OptionSchema;
  minimum?: number;
  maximum?: number;
}

export interface GameInfo {
  title: string;
  pitch: string;
  seats: number[];
  /** The valid seat counts for each combination of the options that restrict them. */
  seats_by_options: [options: Record<string, unknown>, seatCounts: number[]][];
  runs_its_own_length: boolean;
  options: { properties?: Record<string, OptionSchema> };
}

export const GAMES = new Map(readEmbeddedJson<[WarSettings["game"], GameInfo][]>("games"));

/** Returns `seats` if it is valid with `options`, and otherwise the next larger valid count, or the largest. */
export function findValidSeatCount(game: GameInfo, { options = {}, seats = 0 }: WarSettings) {
  const [, seatCounts = []] =
    game.seats_by_options.find(([required]) =>
      Object.entries(required).every(([name, value]) => (options as typeof required)[name] === value),
    ) ?? [];
  return seatCounts.find((count) => count >= seats) ?? seatCounts.at(-1) ?? seats;
}
