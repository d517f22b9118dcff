import { useEffect, useState } from "preact/hooks";
import { useAsyncAction } from "../../lib/async-action";
import { confirmAction } from "../../match/confirm";
import { getSeatDraft } from "../../match/draft";
import { useChoices } from "../../match/use-choices";
import { narrateEvents } from "./labels";
import type { Battle, DominationMatch, NarratedEvent, Order } from "./types";

/** One tap's battalions. */
type Placement = [state: string, count: number];

/** The order that the user is composing. */
interface FormState {
  isMoving: boolean;
  source?: string;
  target?: string;
  /** Set only if the user has changed them. The server has defaults for the rest. */
  send?: number;
  risk?: number;
  leave?: number;
  battle?: Battle & NarratedEvent;
  /** The elimination that the user's last attack caused. */
  elimination?: NarratedEvent;
  advice?: string;
}

const countBattalions = (placements: Placement[]) => placements.reduce((sum, [, count]) => sum + count, 0);

function sumByState(placements: Placement[]) {
  const added: Record<string, number> = {};
  for (const [state, count] of placements) added[state] = (added[state] ?? 0) + count;
  return added;
}

export function buildPlacementOrders({ view, seat }: DominationMatch, placements: Placement[]): Order[] {
  const added = sumByState(placements);
  if (view.stage !== "deploy") return Object.entries(added).map(([state, count]) => ({ type: "place", state, count }));
  const garrisons = Object.keys(view.owners)
    .filter((state) => view.owners[state] === seat)
    .map((state) => [state, (view.battalions[state] ?? 0) + (added[state] ?? 0)]);
  return [{ type: "deploy", battalions: Object.fromEntries(garrisons) }];
}

const INITIAL_FORM_STATE: FormState = { isMoving: false };

/** The state of the user's turn: the available choices, the selection and the tap handler. */
export function useDraft(match: DominationMatch, isOpen: boolean) {
  const { view } = match;
  const { choices, ...choicesRequest } = useChoices(match, isOpen ? [] : null);
  const { isBusy: isSuggesting, errorMessage, runAction } = useAsyncAction();
  const { actions } = match;
  const isBusy = isSuggesting || actions.isSending;
  const draft = getSeatDraft<Placement>(match);
  // Another device may have spent the reserve since the draft was stored.
  const placed = countBattalions(draft.items) <= view.reserve ? draft.items : [];
  const [formState, setFormState] = useState(INITIAL_FORM_STATE);
  const [tapIncrement, setTapIncrement] = useState(1);
  useEffect(() => setFormState(INITIAL_FORM_STATE), [match.war.turn, match.isAwaited]);

  const { isMoving, source, target } = formState;
  const updateForm = (changes: Partial<FormState>) =>
    setFormState((current) => ({ ...current, advice: undefined, elimination: undefined, ...changes }));
  const selectStates = (from?: string, to?: string) =>
    updateForm({ source: from, target: to, send: undefined, risk: undefined, leave: undefined });

  const added = sumByState(placed);
  const remainingCount = view.reserve - countBattalions(placed);
  const isPlacing = view.reserve > 0;
  const outlets = choices?.outlets ?? {};
  const listTargets = (from = "") =>
    (isMoving ? outlets[from]?.moves : Object.keys(outlets[from]?.attacks ?? {})) ?? [];
  const sources = Object.keys(outlets).filter((state) => listTargets(state).length);
  const getWinChance = (from = "", to = "") => outlets[from]?.attacks[to] ?? 0;
  const from = source && (!choices || sources.includes(source)) ? source : undefined;

  function handleTap(state: string | null) {
    if (!isOpen || isBusy) return;
    if (isPlacing) {
      const allowed = state && remainingCount && view.owners[state] === match.seat;
      return allowed ? draft.setItems([...placed, [state, Math.min(tapIncrement, remainingCount)]]) : undefined;
    }
    if (!state || state === from) return selectStates();
    if (!choices) return;
    if (listTargets(from).includes(state)) return selectStates(from, state);
    if (sources.includes(state)) return selectStates(state);
    const [strongest] = sources
      .filter((candidate) => !isMoving && listTargets(candidate).includes(state))
      .sort((a, b) => getWinChance(b, state) - getWinChance(a, state));
    selectStates(strongest, strongest && state);
  }

  async function sendOrders(orders: Order[]) {
    if (view.stage === "deploy") return void actions.submitOrders(orders, draft);
    const result = await actions.sendAction(orders, orders[0]?.type === "place" ? draft : undefined);
    if (!result) return selectStates(source);
    const [first, ...laterEvents] = narrateEvents(result);
    updateForm({});
    if (first?.type !== "attacked") return;
    selectStates(first.garrison > 1 ? first.target : first.source);
    const elimination = laterEvents.find((event) => event.type === "destroyed");
    updateForm({ battle: first, elimination });
  }

  async function endTurn() {
    const canAttack = Object.values(outlets).some(({ attacks }) => Object.keys(attacks).length);
    const body = ["You have taken no state this turn, so you earn no card. You can still attack."];
    const hasUnusedAttack = canAttack && !view.card_earned && !formState.battle;
    if (hasUnusedAttack && !(await confirmAction(match, { title: "End your turn?", body, confirmLabel: "End it" })))
      return;
    await sendOrders([{ type: "end" }]);
  }

  /** Fills in the form with a bot's suggestion, without sending it. */
  const loadSuggestion = () =>
    runAction(async () => {
      const orders = await match.fetchSuggestion();
      const { placements, ...suggested } = toFormState(orders);
      if (placements) draft.setItems(placements);
      setFormState({ ...INITIAL_FORM_STATE, ...suggested });
    });

  return {
    ...formState,
    binding: {
      draft,
      isOpen: match.isAwaited && !match.replayStep,
      getOrders: () => (draft.items.length ? buildPlacementOrders(match, draft.items) : []),
      setOrders(orders: Order[]) {
        const { placements = [], advice, ...form } = toFormState(orders);
        draft.setItems(placements);
        if (form.source) setFormState({ ...INITIAL_FORM_STATE, ...form });
      },
    },
    source: from,
    target: from && target,
    selectableStates: isPlacing ? (remainingCount && choices?.places) || [] : from ? listTargets(from) : sources,
    ...{
      match,
      choices,
      choicesRequest,
      isBusy,
      errorMessage,
      draft,
      placed,
      isPlacing,
      added,
      remainingCount,
      tapIncrement,
    },
    ...{
      setTapIncrement,
      updateForm,
      selectStates,
      listTargets,
      getWinChance,
      handleTap,
      sendOrders,
      endTurn,
      loadSuggestion,
    },
  };
}

function toFormState(orders: Order[]): Partial<FormState> & { placements?: Placement[] } {
  const [first] = orders;
  switch (first?.type) {
    case "deploy":
      return {
        placements: Object.entries(first.battalions).flatMap(([state, total]) =>
          total > 1 ? [[state, total - 1]] : [],
        ),
      };
    case "place":
      return { placements: orders.flatMap((order) => (order.type === "place" ? [[order.state, order.count]] : [])) };
    case "attack": {
      const { source, target, send, risk, leave } = first;
      return { source, target, send: send ?? undefined, risk: risk ?? undefined, leave: leave ?? undefined };
    }
    case "move":
      return { isMoving: true, source: first.source, target: first.target, send: first.count };
    case "trade":
      return { advice: "Trade your best set first." };
    default:
      return { advice: "Nothing more is worth doing. End your turn." };
  }
}

export type OrderContext = ReturnType<typeof useDraft>;
