import { useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { formatCount } from "../../lib/format";
import { readStorage, writeStorage } from "../../lib/storage";
import { confirmAction } from "../../match/confirm";
import type { OrderContext } from "./context";
import {
  describeWithForce,
  ForceBadge,
  formatResources,
  getSeason,
  getTerritoryName,
  RealmName,
  sortByName,
} from "./labels";
import { OrderList } from "./order-list";
import { TerritoryCard } from "./territory-card";
import type { Order, OwnRealm } from "./types";

const HINTS_OFF_KEY = "hints:realms";
const HINTS = [
  "Land is points. Tap an unowned territory beside one of your shields, and Invade it.",
  "The number over a territory is its Strength. You can Invade only at 0 or less, and each Attack takes 1 off.",
  "If a rival enters the same land, the larger side gets in and a tie stops both. Support breaks the tie.",
  "A Sunder scroll does an Attack’s work for Beans, and leaves a Force free to Invade.",
  "Too many enemies? Offer a neighbour an alliance at Court.",
];

/** A bot buys a scroll only to cast it at once, so the two make one line. */
const toDraftLines = (order: Order): Order[][] =>
  order.type === "cast" ? [[{ ...order, type: "inscribe" }, order]] : order.type === "inscribe" ? [] : [[order]];

const CRESTS: Record<string, string> = {
  monarch: "the Monarch’s crest (collect, cede, make pacts)",
  general: "the General’s crest (order, raise, build)",
};

function Hint({ context: { view, draft } }: { context: OrderContext }) {
  const [isDismissed, setIsDismissed] = useState(() => readStorage<boolean>(HINTS_OFF_KEY));
  const isFirstDraft = view.phase === 1 && draft.lines.length > 0;
  const hint = isFirstDraft
    ? "Pencilled orders can be changed. Sealed ones cannot, and stay secret until the phase closes."
    : HINTS[view.phase - 1];
  if (isDismissed || !hint) return null;
  function dismissHints() {
    writeStorage(HINTS_OFF_KEY, true);
    setIsDismissed(true);
  }
  return (
    <p class="notice advice">
      <span>{hint}</span>
      <button type="button" class="small quiet" aria-label="Turn hints off" onClick={dismissHints}>
        ✕
      </button>
    </p>
  );
}

function PendingTasks({ context, own, openCourt }: { context: OrderContext; own: OwnRealm; openCourt(): void }) {
  const { match, view, draft } = context;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const hasStronghold = !!view.realms[own.realm]?.strongholds;
  const harvest = hasStronghold && own.harvest;
  const isMonarch = own.crests.monarch === match.seat;
  const isHarvestCounted = draft.lines.length > 0 && !!draft.choices;
  const ownCrests = Object.entries(own.crests).flatMap(([crest, seat]) => (seat === match.seat ? [CRESTS[crest]] : []));
  const idleForces = draft.choices?.unordered.filter((force) => draft.choices?.forces[force]) ?? [];
  const loadSuggestion = async () => {
    const body = [
      `The suggestion replaces the ${formatCount(draft.lines.length, "order")} that you have pencilled in.`,
    ];
    const dialogOptions = { title: "Replace your orders?", body, confirmLabel: "Replace", cancelLabel: "Keep mine" };
    if (draft.lines.length && !(await confirmAction(match, dialogOptions))) return;
    const suggested = (await match.fetchSuggestion()).filter(
      (order) => order.type !== "collect" && !("terms" in order),
    );
    draft.setLines(suggested.flatMap(toDraftLines));
  };
  return (
    <>
      {own.offers.some((offer) => offer.own_seats_awaited.includes(match.seat ?? -1)) && (
        <button type="button" class="small danger" onClick={openCourt}>
          An offer awaits your answer at Court
        </button>
      )}
      {view.seats_a_realm > 1 && (
        <p class="small">
          You hold {ownCrests.join(" and ") || "no crest"}.
          {!isMonarch && harvest && ` Your Monarch has yet to collect ${formatResources(harvest)}.`}
        </p>
      )}
      {!hasStronghold && <p class="small warn">With no Stronghold, you have nothing to collect.</p>}
      {own.ordered_by_others.length > 0 && (
        <p class="small warn">
          Your {view.forces[own.ordered_by_others[0] ?? ""]?.realm === own.realm ? "Overlord" : "Vassal"} has ordered{" "}
          {own.ordered_by_others.join(", ").toUpperCase()}. You may order them too, but only one order counts for each.
        </p>
      )}
      {isMonarch && harvest && isHarvestCounted && (
        <p class="small muted">Your treasury includes {formatResources(harvest)}, collected when you seal.</p>
      )}
      <div class="row chips">
        {isMonarch && harvest && !isHarvestCounted && (
          <button
            type="button"
            class="small"
            disabled={match.actions.isSending}
            onClick={() => match.actions.sendAction([{ type: "collect" }])}
          >
            Collect {formatResources(harvest)}
          </button>
        )}
        {match.war.terms.practice && idleForces.length > 0 && (
          <button type="button" class="small" disabled={isBusy} onClick={() => runAction(loadSuggestion)}>
            Suggest orders
          </button>
        )}
      </div>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {idleForces.length > 0 && (
        <div class="row chips">
          <span class="small muted">No orders yet:</span>
          {idleForces.map((force) => (
            <button
              key={force}
              type="button"
              class="small quiet"
              onClick={() => context.selectTerritory(view.forces[force]?.at ?? null)}
            >
              <ForceBadge context={context} force={force} />
              {getTerritoryName(view.forces[force]?.at ?? "")}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** Each draft line that the server now refuses, with the reason. */
function RejectedOrders({ context }: { context: OrderContext }) {
  const { lines, rejections, removeLine } = context.draft;
  return (
    <>
      {lines.map(
        (line, index) =>
          rejections.has(index) && (
            <div key={index} class="notice error stack" role="alert">
              <p>
                <b>{describeWithForce(context, line.at(-1) as Order)}</b> can no longer be given.{" "}
                {rejections.get(index)}
              </p>
              <button type="button" class="small" onClick={() => removeLine(line)}>
                Remove this order
              </button>
            </div>
          ),
      )}
    </>
  );
}

interface Props {
  context: OrderContext;
  selected: string | null;
  openTab(tab: string): void;
}

export function OrdersPanel({ context, selected, openTab }: Props) {
  const { match, view, draft } = context;
  const territories = sortByName(Object.keys(view.lands));
  const isOnMap = (realm: number) =>
    Object.values(view.lands).some(({ owner }) => owner === realm) ||
    Object.values(view.forces).some((force) => force.realm === realm);
  const resignedRealms = view.realms.flatMap(({ playing: isPlaying }, realm) =>
    !isPlaying && isOnMap(realm) ? [realm] : [],
  );
  return (
    <>
      <ErrorMessage>{draft.errorMessage}</ErrorMessage>
      {draft.errorMessage && (
        <button type="button" onClick={draft.retry}>
          Try again
        </button>
      )}
      <RejectedOrders context={context} />
      {resignedRealms.map((realm) => (
        <p key={realm} class="notice">
          <RealmName context={context} realm={realm} /> has resigned. Its Forces vanish and its land is unowned before
          any order is resolved, and the Strengths shown allow for that.
        </p>
      ))}
      {draft.expiredCount > 0 && !selected && (
        <p class="notice warn">
          {getSeason(view.phase - 1)} closed with {formatCount(draft.expiredCount, "order")} of yours unsealed. Only
          sealed orders count.
        </p>
      )}
      {selected && <TerritoryCard context={context} id={selected} />}
      {view.own?.crests.general === match.seat && !selected && <Hint context={context} />}
      {view.own && <PendingTasks context={context} own={view.own} openCourt={() => openTab("Court")} />}
      {view.own && <OrderList context={context} />}
      <div class="row chips">
        <select
          aria-label="Territory"
          value={selected ?? ""}
          onChange={({ currentTarget }) => context.selectTerritory(currentTarget.value || null)}
        >
          <option value="">Find a territory…</option>
          {territories.map((id) => (
            <option key={id} value={id}>
              {getTerritoryName(id)}
            </option>
          ))}
        </select>
        {view.phase > 1 && (
          <button type="button" class="small" onClick={() => openTab("History")}>
            What happened in {getSeason(view.phase - 1)}?
          </button>
        )}
      </div>
      <p class="small muted">
        Own {view.land_to_win} territories to win outright. On the map, c is Coins, b is Beans and r is Riel.
      </p>
    </>
  );
}
