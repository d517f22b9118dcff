import type { Schemas } from "../lib/api";

export type War = Schemas["PublicWar"];
export type OwnSeat = Schemas["SeatResponse"];

/** A game's types for the payloads that the shared code treats as opaque. */
export interface GameTypes {
  view: unknown;
  events: unknown;
  orders: unknown;
  choices: unknown;
}

export type Step<Game extends GameTypes = GameTypes> = Omit<Schemas["PublicStep"], "view" | "events"> &
  Pick<Game, "view" | "events">;

/** One step's events, filtered to those visible to the user. */
export type StepEvents<Game extends GameTypes = GameTypes> = Omit<Schemas["StepEvents"], "events"> &
  Pick<Game, "events">;

export interface GameConfig {
  /** What a standing's `holdings` count, such as "Provinces". */
  holdingsLabel: string;
  rulesUrl: string;
  /** Submitting an empty order list passes the turn. */
  canPass?: boolean;
  /** A seat may see more than the public does, so it gets its own view after every step. */
  hasPrivateView?: boolean;
  /** A seat sees more of the board than the public, so its History comes from the API while the war is live. */
  isBoardHidden?(war: War): boolean;
  /** Battles use dice, so the waiting room shows the dice commitment. */
  hasBattleDice?: boolean;
  /** Defaults to "Turn 3". */
  formatTurnName?(turn: number): string;
  /** Returns the side, 0 to 7, that determines a seat's color and symbol. Defaults to the seat index. */
  getSide?(seat: number, war: War): number;
}
