import type { Schemas } from "../../lib/api";

export type View = Schemas["ConquestView"];
export type Choices = Schemas["ConquestChoices"];
export type Glossary = Schemas["ConquestGlossary"];
export type Event = Schemas["ConquestEvents"][number];
export type Offer = Choices["empire"][number];
export type Target = Offer["targets"][number];
export type Verdict = Choices["draft"][number];
export type Forecast = NonNullable<Target["forecast"]>;
export type Purse = Choices["purse"];
export type Weather = NonNullable<Schemas["PublicWar"]["weather"]>;

/** Any of the ten orders: each takes some of these fields. */
export interface Order {
  type: Offer["type"];
  from?: string;
  to?: string;
  province?: string;
  seat?: number;
  unit?: string;
  asset?: string;
  count?: number;
}

export interface Conquest {
  view: View;
  events: Event[];
  orders: Order[];
  choices: Choices;
}

/** The displayed game state and the data needed to label it. Supplied by a war or by the sandbox. */
export interface BoardContext {
  view: View;
  weather: Weather | null;
  glossary: Glossary;
  /** Provinces' names, by id. */
  names: Record<string, string>;
  /** The seat from whose perspective the board is shown. */
  seat: number | null;
  getSeatName(seat: number): string;
  getSide(seat: number): number;
}
