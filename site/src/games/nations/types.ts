import type { Schemas } from "../../lib/api";
import type { MatchStore } from "../../match/store";

export interface Nations {
  view: Schemas["NationsView"];
  events: Schemas["NationsEvents"];
  orders: Schemas["NationsOrders"];
  choices: Schemas["NationsChoices"];
}

export type NationsMatch = MatchStore<Nations>;
export type View = Nations["view"];
export type Choices = Nations["choices"];
export type Order = Nations["orders"][number];
export type Board = View["board"];
export type Nation = Board["nations"][number];
export type ActionChoice = Choices["deeds"][number];

/** The selected territory or spacecraft. */
export type MapSelection = { territory: number } | { craft: number } | null;
