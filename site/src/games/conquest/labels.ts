import { formatSigned, getTeamLetter } from "../../lib/format";
import type { BoardContext, Glossary, Order, View, Weather } from "./types";

type Province = View["provinces"][string];
type Effect = Weather["cards" | "local"][number];

export const ORDER_ICONS: Record<Order["type"], string> = {
  move: "move",
  attack: "attack",
  missile: "missile",
  influence: "influence",
  spy: "spy",
  cyber: "hacker",
  assassinate: "assassin",
  build: "soldier",
  buy: "tank",
  politick: "politician",
};

export const getGlossaryEntry = ({ units, assets }: Glossary, piece: string) =>
  units[piece] ?? assets[piece] ?? { name: piece, does: "" };

/** Returns a province's agents and assets as [type, count] pairs. */
export const listAgentsAndAssets = ({ units, assets }: Province) =>
  Object.entries({ ...units, ...assets }).filter(([piece]) => piece !== "soldier");

export const listOwnedProvinces = (view: View, seat: number | null) =>
  Object.keys(view.provinces).filter((id) => seat !== null && view.provinces[id]?.owner === seat);

/** "Money ×1.5", "Defense +1", "Instant influence" or "Soldier lost". */
export function formatEffect({ cards, local_events }: Glossary, effect: Effect) {
  const isLocal = "province" in effect;
  const name = (isLocal ? local_events : cards)[effect.effect]?.name;
  if (!effect.value) return name;
  return `${name} ${effect.effect === "attack" || effect.effect === "defense" ? formatSigned(effect.value) : `×${effect.value}`}`;
}

/** Formats `order` as one line, without its count. */
export function formatOrder({ glossary, names, getSeatName }: BoardContext, order: Order) {
  const verb = glossary.orders[order.type]?.name;
  const piece = order.unit ?? order.asset;
  const pieceName = piece ? getGlossaryEntry(glossary, piece).name.toLowerCase() : "";
  if (order.province) return `${verb} ${pieceName && `${pieceName} `}in ${names[order.province]}`;
  if (!order.to) return `${verb} on ${getSeatName(order.seat ?? 0)}`;
  const preposition = { move: " to", missile: " at", assassinate: " in" }[order.type as string] ?? "";
  const source = order.from ? ` from ${names[order.from]}` : "";
  return `${verb}${preposition} ${names[order.to]}${source}${pieceName && ` (${pieceName})`}`;
}

/** Empty without teams, and for a neutral province's null `seat`. */
export const findTeamLetter = ({ teams = [] }: View, seat: number | null) =>
  getTeamLetter(teams.findIndex((seats) => seats.includes(seat ?? -1)));

export function formatTeamSuffix(view: View, seat: number | null) {
  const letter = findTeamLetter(view, seat);
  return letter && ` (Team ${letter})`;
}

/** A sparkle for a local event that raises a yield or a die, and a warning triangle for any other. */
export const getEventIcon = ({ effect, value }: Effect) =>
  (value ?? 0) > (effect === "money" || effect === "energy" ? 1 : 0) ? "good-event" : "event";
