import { showConfirmDialog } from "../../lib/dialog";
import { capitalizeWord, formatCount } from "../../lib/format";
import type { OrderContext } from "./context";
import { formatResources, getRealmName, getTerritoryName } from "./labels";
import { isDeepEqual } from "./orders";
import type { Order, Terms } from "./types";

const PACT_DESCRIPTIONS = {
  alliance: "From next phase, neither Realm can Attack or Invade the other’s land, and each may Move through it.",
  vassalage:
    "From next phase the two are allied, and the Overlord may order the Vassal’s Forces and scores half its territories. Only the Overlord can end it. If the Overlord becomes the last sovereign, it wins and its Vassals lose.",
};

export function formatTerms(context: OrderContext, { kind, realms, phases }: Terms) {
  const [firstName, secondName] = realms.map((realm) => getRealmName(context, realm));
  if (kind === "vassalage") return `${firstName} as Vassal of ${secondName}`;
  return `Alliance of ${firstName} and ${secondName}, ${phases ? `bound for ${formatCount(phases, "phase")}` : "open"}`;
}

/** Returns one sentence for each condition of an alliance. */
export function describeConditions(context: OrderContext, { conditions }: Terms): string[] {
  if (!conditions) return [];
  const { passage_only: isPassageOnly, tribute, common_enemy: enemy, off_limits: offLimits = [] } = conditions;
  return [
    isPassageOnly && "Passage only: a Force in the ally’s land may only Move, Fortify or Disband.",
    tribute && `Tribute: ${getRealmName(context, tribute.payer)} pays ${formatResources(tribute)} each phase.`,
    typeof enemy === "number" &&
      `Common enemy: ${getRealmName(context, enemy)} gets no pact, gift, land or Support from either ally.`,
    offLimits.length > 0 &&
      `Off limits to an ally that does not own it: ${offLimits.map(getTerritoryName).join(", ")}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** How sealing `terms` forfeits the game, if it does. */
export const getPactWarning = ({ draft }: OrderContext, terms: Terms) =>
  draft.choices?.pact_warnings.find((warning) => isDeepEqual(warning.terms, terms))?.text;

/** Pact orders cannot be drafted, so each is confirmed and then sent immediately. */
export function confirmPactOrder(context: OrderContext, type: "propose" | "sign" | "end", terms: Terms) {
  const description =
    type === "end" ? "Everyone is told now, and it stops holding from next phase." : PACT_DESCRIPTIONS[terms.kind];
  const warning = getPactWarning(context, terms);
  async function onConfirm() {
    const result = await context.match.actions.sendAction([{ type, terms } as Order]);
    // The offer and its answer appear in the inbox, which is above the form.
    if (result && type === "propose") document.querySelector(".panel")?.scrollTo(0, 0);
  }
  return showConfirmDialog({
    title: formatTerms(context, terms),
    body: [...(warning ? [warning] : []), description, ...(type === "end" ? [] : describeConditions(context, terms))],
    confirmLabel: type === "end" && terms.kind === "vassalage" ? "Release" : capitalizeWord(type),
    onConfirm,
  });
}

/**
 * A `refuse` order also withdraws an offer, and its letter does not name the proposer. The page and the bots list an
 * alliance's proposer first, but either party can propose a vassalage.
 */
export function getRefusalVerb({ kind, realms }: Terms, sender: number, hasReason: boolean) {
  if (hasReason) return "refused";
  if (kind === "vassalage") return "refused or withdrew";
  return realms[0] === sender ? "withdrew" : "refused";
}
