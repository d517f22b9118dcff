import { formatPercent } from "../../lib/format";
import type { Arrow, MapState } from "./map";
import type { DominationMatch, Forces, GameEvent } from "./types";
import type { OrderContext } from "./use-draft";

const buildArrows = (events: GameEvent[]): Arrow[] =>
  events.flatMap((event) => ("source" in event ? { ...event, failed: "garrison" in event && !event.garrison } : []));

const getEventStates = (event: GameEvent) => ("target" in event ? event.target : "state" in event ? event.state : []);

/** Builds the map state for when the user is not giving orders, with `events` highlighted. */
export const buildSpectatorMapState = (forces: Forces, events: GameEvent[]): Omit<MapState, "byRegion"> => ({
  ...forces,
  selectableStates: [],
  selectedStates: events.flatMap(getEventStates),
  notes: {},
  arrows: buildArrows(events),
  dimmed: false,
});

/** Adds the user's submitted deployment, which no view contains until every seat has deployed. */
export function applyLockedDeployment(forces: Forces, { view, replayStep, submittedOrders }: DominationMatch): Forces {
  const order = view.stage === "deploy" && !replayStep ? submittedOrders?.[0] : undefined;
  if (order?.type !== "deploy") return forces;
  return { ...forces, battalions: { ...forces.battalions, ...order.battalions } };
}

/** Builds the map state for when the user is giving orders. */
export function buildOrderMapState(context: OrderContext): Omit<MapState, "byRegion"> {
  const { source, target, selectableStates, added, isMoving } = context;
  const { owners, battalions } = context.match.view;
  const reinforced = Object.entries(added);
  const odds =
    source && !target && !isMoving
      ? selectableStates.map((state) => [state, formatPercent(context.getWinChance(source, state))])
      : [];
  return {
    owners,
    battalions: {
      ...battalions,
      ...Object.fromEntries(reinforced.map(([state, addedCount]) => [state, (battalions[state] ?? 0) + addedCount])),
    },
    selectableStates,
    selectedStates: [source, target],
    notes: Object.fromEntries([...odds, ...reinforced.map(([state, addedCount]) => [state, `+${addedCount}`])]),
    arrows: source && target ? [{ source, target }] : [],
    dimmed: !!source && selectableStates.length > 0,
  };
}
