import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../../lib/format";
import { lazyComponent } from "../../lib/lazy-component";
import { DomHost } from "../../map/dom-host";
import { Layout } from "../../match/layout";
import { StatusBar } from "../../match/status-bar";
import type { MatchStore } from "../../match/store";
import { useSelectionFocus } from "../../match/use-selection-focus";
import { TurnActions } from "./action-bar";
import type { OrderContext } from "./context";
import { describeWithForce, getRealmName } from "./labels";
import type { RealmsMap } from "./map";
import { OrdersPanel } from "./orders-panel";
import { Highlights, Pieces } from "./pieces";
import type { Order, Realms, View } from "./types";
import { useDraft } from "./use-draft";

const RealmPanel = lazyComponent(async () => (await import("./realm-panel")).RealmPanel);
const History = lazyComponent(async () => (await import("./history")).History);

function RealmStatus({ context: { view, draft }, phase }: { context: OrderContext; phase: number }) {
  const hasDraft = draft.lines.length > 0;
  const treasury = (hasDraft && draft.choices?.treasury) || view.own?.treasury;
  return (
    <StatusBar class="realm-status">
      <span>
        Phase <b>{phase}</b> of {view.last_phase}
      </span>
      {treasury && (
        <span
          class={hasDraft ? "treasury warn" : "treasury"}
          data-outcome
          title={hasDraft ? "After your pencilled orders" : "Your treasury"}
        >
          <b>{treasury.coins}</b> Coins <b>{treasury.beans}</b> Beans <b>{treasury.riel}</b> Riel{" "}
          <b>{treasury.moments}</b> {treasury.moments === 1 ? "Moment" : "Moments"}
        </span>
      )}
    </StatusBar>
  );
}

function formatSeatNote(context: OrderContext, seat: number) {
  const { view } = context;
  const realm = Math.floor(seat / view.seats_a_realm);
  const forces = Object.values(view.forces).filter((force) => force.realm === realm);
  const pacts = view.pacts.filter(({ terms, first }) => first <= view.phase && terms.realms.includes(realm));
  const relations = pacts.map(({ terms: { kind, realms } }) => {
    const role = kind === "alliance" ? "ally" : realms[0] === realm ? "Vassal" : "Overlord";
    return `${role} of ${getRealmName(context, realms[0] === realm ? realms[1] : realms[0])}`;
  });
  const crest = view.seats_a_realm > 1 ? [seat % 2 ? "General" : "Monarch"] : [];
  return [...crest, formatCount(forces.length, "Force"), ...relations].join(" · ");
}

/** On the wheel, includes the Vale of the Realm's sector, so that the initial view is centered inland. */
const listHomeTerritories = ({ lands, forces, realms, own, map }: View) => [
  ...(map ? [] : [`V${realms[own?.realm ?? 0]?.home.slice(1)}`]),
  ...Object.keys(lands).filter((id) => lands[id]?.owner === own?.realm),
  ...Object.values(forces).flatMap(({ realm, at: position }) => (realm === own?.realm ? [position] : [])),
];

/** Returns the territories that the seat's Forces in `source` can strike or move to. */
const listReachable = ({ view, draft }: OrderContext, source: string) =>
  Object.entries(draft.choices?.forces ?? {}).flatMap(([force, { borders, routes }]) =>
    view.forces[force]?.at === source ? [...borders, ...routes.map(({ path }) => path.at(-1))] : [],
  );

export function Match({ match, map }: { match: MatchStore<Realms>; map: RealmsMap }) {
  const { view, replayStep, playbackFrame, war } = match;
  const [selected, setSelected] = useState<string | null>(null);
  const [tab, setTab] = useState("");
  const draft = useDraft(match);
  function selectTerritory(territory: string | null) {
    setSelected(territory);
    if (territory) map.revealLocations([territory]);
  }
  function handleTap(territory: string | undefined) {
    setSelected(territory ?? null);
    if (territory && !replayStep) setTab("Orders");
  }
  const context: OrderContext = { match, view, draft, selectTerritory };

  match.playbackBoard = map;
  // A past board has no draft, and so no forecast.
  const boardContext = playbackFrame
    ? { ...context, view: { ...playbackFrame.view, own: null }, draft: { ...draft, choices: null } }
    : context;

  useLayoutEffect(() => {
    map.renderView(boardContext.view);
    map.onTap = handleTap;
    map.orderDrag = {
      canStart: (source) => listReachable(boardContext, source).length > 0,
      onStart: handleTap,
      canDrop: (target, source) => listReachable(boardContext, source).includes(target),
      onDrop: handleTap,
    };
    render(<Highlights context={boardContext} map={map} selected={selected} />, map.underlay);
    render(<Pieces context={boardContext} map={map} />, map.overlay);
  });
  useEffect(() => {
    if (!view.own) return;
    const isFirstRender = !map.home.length;
    map.home = listHomeTerritories(view);
    if (isFirstRender) map.viewport.centerView();
  }, [view]);
  useSelectionFocus(replayStep ? null : selected);
  useEffect(() => setSelected(null), [war.turn]);
  useEffect(() => {
    if (war.status === "live") return;
    if (tab !== "Talk") setTab("");
    map.home = [];
    map.viewport.centerView();
  }, [war.status]);
  useEffect(() => void (replayStep || document.querySelector(".panel")?.scrollTo(0, 0)), [selected]);

  const offerCount = view.own?.offers.filter((offer) => offer.own_seats_awaited.includes(match.seat ?? -1)).length;
  const courtTab = offerCount ? `Court (${offerCount})` : "Court";
  const closingStep = replayStep ? (replayStep.closes ? replayStep.number : replayStep.turn_began - 1) : 0;
  return (
    <Layout
      match={match}
      board={<DomHost element={map.board} />}
      statusBar={<RealmStatus context={context} phase={boardContext.view.phase} />}
      panels={{
        Orders: <OrdersPanel context={context} selected={selected} openTab={setTab} />,
        [courtTab]: <RealmPanel context={context} />,
      }}
      draft={{
        draft: context.draft.stored,
        isOpen: match.isPlaying,
        getOrders: () => context.draft.stored.items.flat(),
        setOrders: (orders: Order[]) => context.draft.setLines(orders.map((order) => [order])),
        formatOrder: (order: Order) => describeWithForce(context, order),
      }}
      actionBar={match.isPlaying && <TurnActions context={context} />}
      history={
        closingStep > 0 &&
        !playbackFrame && (
          <History key={closingStep} match={match} closingStep={closingStep} map={map} onSelect={selectTerritory} />
        )
      }
      leadWithDispatch={!selected && !draft.lines.length}
      seatNote={(seat) => formatSeatNote(boardContext, seat)}
      tabs={[tab.startsWith("Court") ? courtTab : tab, setTab]}
    />
  );
}
