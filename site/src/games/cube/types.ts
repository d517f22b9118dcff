import type { Schemas } from "../../lib/api";
import { readEmbeddedJson } from "../../lib/dom";
import type { MatchStore } from "../../match/store";

export type View = Schemas["CubeView"];
export type Choices = Required<Schemas["CubeChoices"]>;
export type Order = Schemas["CubeOrders"][number];
export type GameEvent = Schemas["CubeEvents"][number];
export type Strike = Schemas["PieceStrike"];
export type Unit = View["units"][number];
export type Pieces = View["pieces"];

export interface Cube {
  view: View;
  events: GameEvent[];
  orders: Order[];
  choices: Choices;
}

export type CubeMatch = MatchStore<Cube>;

/** The camera's target. */
export interface Focus {
  /** A space or a face. */
  location: string;
  /** Spaces to keep visible with it. A repeated space has more weight. */
  nearbySpaces?: string[];
}

export const glossary = readEmbeddedJson<Required<Schemas["CubeGlossary"]>>("glossary");
