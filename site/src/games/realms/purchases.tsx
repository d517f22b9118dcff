import type { Schemas } from "../../lib/api";
import type { TerritoryProps } from "./commands";
import type { OrderContext } from "./context";
import { formatResources, formatScroll, getRealmName, glossary } from "./labels";
import type { DraftLine } from "./use-draft";

interface Purchase {
  ware: Schemas["PurchaseOption"];
  label: string;
  orders: DraftLine;
  /** A common purchase for this territory, which is listed first. */
  isCommon: boolean;
}

function buildPurchases({ context, choices, id }: TerritoryProps, ware: Purchase["ware"]): Purchase[] {
  const { view } = context;
  const isOwnTerritory = view.lands[id]?.owner === view.own?.realm;
  const label = glossary.wares[ware.name]?.name ?? "";
  const targets = ware.targets.filter((target) => (ware.name === "halt" ? view.forces[target]?.at : target) === id);
  return targets.flatMap((target): Purchase[] => {
    switch (ware.name) {
      case "cede":
        return choices.may_give_to.map((to) => ({
          ware,
          label: `Cede to ${getRealmName(context, to)}`,
          orders: [{ type: "cede", territory: id, to }],
          isCommon: false,
        }));
      case "raise":
      case "build":
      case "farm":
      case "market":
      case "levy":
      case "portal":
      case "sabotage": {
        const isCommon = isOwnTerritory || ware.name === "sabotage";
        return [{ ware, label, orders: [{ type: ware.name, territory: id }], isCommon }];
      }
      default: {
        const scroll = { spell: ware.name, target };
        const name = ware.name === "halt" ? formatScroll(scroll) : label;
        const defended = !!choices.forecasts[id]?.sum;
        const isCommonBySpell: Record<string, boolean> = {
          ward: isOwnTerritory,
          sunder: !isOwnTerritory && defended,
          halt: view.forces[target]?.realm !== view.own?.realm,
        };
        const buyOnly: Purchase = {
          ware,
          label: `Buy ${name} for later`,
          orders: [{ type: "inscribe", scroll }],
          isCommon: false,
        };
        const cast: Purchase = {
          ware,
          label: `Cast ${name}`,
          orders: [...buyOnly.orders, { type: "cast", scroll }],
          isCommon: !!isCommonBySpell[ware.name],
        };
        return choices.casts_left ? [cast, buyOnly] : [buyOnly];
      }
    }
  });
}

const PurchaseList = ({ context: { draft }, purchases }: { context: OrderContext; purchases: Purchase[] }) => (
  <div class="purchase-list">
    {purchases.map(({ ware, label, orders }) => (
      <button
        key={label}
        type="button"
        disabled={!!ware.barred}
        aria-disabled={!draft.isPreviewCurrent}
        onClick={() => draft.isPreviewCurrent && draft.addLine(orders)}
      >
        <span>
          {label} <small>{formatResources(ware.price)}</small>
        </span>
        <small>{ware.barred ?? ware.effect ?? glossary.wares[ware.name]?.effect}</small>
      </button>
    ))}
  </div>
);

/** Special orders, Improvements and scrolls for one territory. An unavailable purchase shows the reason. */
export function Purchases(props: TerritoryProps) {
  const purchases = props.choices.wares.flatMap((ware) => buildPurchases(props, ware));
  const commonPurchases = purchases.filter(({ isCommon, ware }) => isCommon && !ware.barred);
  return (
    <>
      {commonPurchases.length > 0 && <PurchaseList context={props.context} purchases={commonPurchases} />}
      <details key={props.id}>
        <summary>Other purchases</summary>
        <PurchaseList
          context={props.context}
          purchases={purchases.filter((purchase) => !commonPurchases.includes(purchase))}
        />
      </details>
    </>
  );
}
