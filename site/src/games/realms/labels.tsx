import type { Schemas } from "../../lib/api";
import { readEmbeddedJson } from "../../lib/dom";
import { capitalizeWord, formatCount } from "../../lib/format";
import type { OrderContext } from "./context";
import type { Order, Resources } from "./types";

export const glossary = readEmbeddedJson<Schemas["RealmsGlossary"]>("glossary");

export const getTerritoryName = (territory: string) => glossary.names[territory] ?? territory;

export const sortByName = (territories: string[]) =>
  territories.sort((a, b) => getTerritoryName(a).localeCompare(getTerritoryName(b)));

const getMidSentenceName = (territory: string) => getTerritoryName(territory).replace("The ", "the ");

export const getSeason = (phase: number) => glossary.seasons[(phase - 1) % glossary.seasons.length];

export const formatPhase = (phase: number) => `${getSeason(phase)}, year ${Math.ceil(phase / glossary.seasons.length)}`;

export const formatStrength = (strength: number) => `${strength}`.replace("-", "−");

export function formatResources({ coins, beans, riel, moments }: Partial<Resources>) {
  const parts = [
    coins && formatCount(coins, "Coin"),
    beans && formatCount(beans, "Bean"),
    riel && `${riel} Riel`,
    moments && formatCount(moments, "Defining Moment"),
  ];
  return parts.filter(Boolean).join(", ") || "nothing";
}

export function getRealmName({ match, view }: OrderContext, realm: number) {
  const seats = Array.from({ length: view.seats_a_realm }, (_, index) => realm * view.seats_a_realm + index);
  return seats.map(match.getSeatName).join(" & ");
}

export const RealmName = ({ context, realm }: { context: OrderContext; realm: number }) => (
  <bdi class={`general seat-${realm}`}>{getRealmName(context, realm)}</bdi>
);

export const ForceBadge = ({ context, force }: { context: OrderContext; force: string }) => (
  <b class={`shield seat-${context.view.forces[force]?.realm}`}>{force.toUpperCase()}</b>
);

export const formatScroll = ({ spell, target }: Schemas["Scroll"]) =>
  `${capitalizeWord(spell)} on ${spell === "halt" ? target.toUpperCase() : getMidSentenceName(target)}`;

/** An order, without the Force that it is for. */
export function describeOrder(context: OrderContext, order: Order) {
  if ("path" in order) return `Move to ${order.path.map(getMidSentenceName).join(", then ")}`;
  if ("leader" in order) return `Support ${order.leader.toUpperCase()}`;
  if ("scroll" in order) return `${order.type === "cast" ? "Cast" : "Buy"} ${formatScroll(order.scroll)}`;
  if (order.type === "cede") return `Cede ${getMidSentenceName(order.territory)} to ${getRealmName(context, order.to)}`;
  if ("territory" in order) return `${glossary.wares[order.type]?.name} in ${getMidSentenceName(order.territory)}`;
  if (!("target" in order)) return capitalizeWord(order.type);
  const pillage = context.view.forces[order.force]?.at === order.target;
  return `${pillage ? "Pillage" : capitalizeWord(order.type)} ${getMidSentenceName(order.target)}`;
}

export const describeWithForce = (context: OrderContext, order: Order) =>
  ("force" in order ? `${order.force.toUpperCase()}: ` : "") + describeOrder(context, order);
