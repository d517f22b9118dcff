import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { formatCount } from "../../lib/format";
import { DomHost } from "../../map/dom-host";
import { ActionBar } from "../../match/action-bar";
import { Layout } from "../../match/layout";
import { LazyEventLog } from "../../match/lazy-event-log";
import { useChoices } from "../../match/use-choices";
import { useSelectionFocus } from "../../match/use-selection-focus";
import { buildAttackForm, buildMoveForm, buildSelectionForm } from "./attack-form";
import { Cards } from "./cards";
import type { Form } from "./components";
import { didMissLastTurn, EventText, RecentEvents } from "./event-log";
import type { StatesMap } from "./map";
import { applyLockedDeployment, buildOrderMapState, buildSpectatorMapState } from "./map-state";
import { buildPlacementForm } from "./placement-form";
import { Regions } from "./regions";
import { TurnStatus } from "./status-bar";
import { type Choices, type DominationMatch, GLOSSARY } from "./types";
import { type OrderContext, useDraft } from "./use-draft";
import { useRecentEvents } from "./use-recent-events";

/** Delays the request for the odds until a slider stops moving. */
const DEBOUNCE_MS = 120;

function buildForm(context: OrderContext, outlook?: Choices["outlook"]): Form {
  const { source, target } = context;
  if (context.isPlacing) return buildPlacementForm(context);
  if (!source || !target) return buildSelectionForm(context);
  return context.isMoving ? buildMoveForm(context, source, target) : buildAttackForm(context, source, target, outlook);
}

function buildWaitingForm(match: DominationMatch): Form {
  const isDeploymentSubmitted = match.view.stage === "deploy" && match.submittedOrders;
  const isEliminated = match.seat !== null && !match.isPlaying;
  return {
    panel: isEliminated ? (
      <p class="notice">You are out of this war, but may stay to watch and talk.</p>
    ) : (
      isDeploymentSubmitted && (
        <p class="notice good">Your deployment is locked in. It is revealed when everyone is ready.</p>
      )
    ),
    actionBar: (
      <button type="button" disabled>
        Waiting…
      </button>
    ),
  };
}

function RoundLimit({ view: { round, last_round, stage } }: { view: DominationMatch["view"] }) {
  if (stage === "over") return null;
  return (
    <p class={round === last_round ? "round-limit tag warn" : "round-limit tag"}>
      {round ? `Round ${round} of ${last_round}` : `${last_round} rounds`}
      {round === last_round && ": most states wins"}
    </p>
  );
}

export function Match({ match, map }: { match: DominationMatch; map: StatesMap }) {
  const { view, replayStep, playbackFrame, war } = match;
  const displayedView = playbackFrame?.view ?? view;
  match.playbackBoard = map;
  const tabs = useState("");
  const recentEvents = useRecentEvents(match);
  // The war document and the seat's view arrive separately; orders are disabled until they are consistent.
  const isViewCurrent = view.round + 1 === war.turn && (view.mover ?? match.seat) === match.seat;
  const isOpen = match.isPlaying && match.isAwaited && isViewCurrent && !replayStep;
  const context = useDraft(match, isOpen);
  const { source, target, send = null } = context;
  const isAttackSelected = isOpen && source && target && !context.isMoving && !context.isBusy;
  const forecast = useChoices(
    match,
    isAttackSelected ? [{ type: "attack", source, target, send, risk: null, leave: null }] : null,
    { debounceMs: DEBOUNCE_MS },
  );
  const form = isOpen ? buildForm(context, forecast.choices?.outlook) : buildWaitingForm(match);
  const failedRequest = [context.choicesRequest, forecast].find(({ errorMessage }) => errorMessage);
  const displayedError = context.errorMessage || failedRequest?.errorMessage;

  map.board.toggleAttribute("data-repeatable", isOpen && context.isPlacing);
  map.onTap = (state) => {
    if (isOpen) tabs[1]("");
    context.handleTap(state ?? null);
  };
  map.orderDrag = {
    canStart: (state) =>
      isOpen && !playbackFrame && !context.isPlacing && !context.isBusy && context.listTargets(state).length > 0,
    onStart(state) {
      tabs[1]("");
      context.selectStates(state);
    },
    canDrop: (to, from) => context.listTargets(from).includes(to),
    onDrop: (to, from) => context.selectStates(to && from, to),
  };
  useLayoutEffect(() => {
    const mapState = playbackFrame
      ? buildSpectatorMapState(displayedView, [])
      : isOpen
        ? buildOrderMapState(context)
        : buildSpectatorMapState(applyLockedDeployment(view, match), replayStep?.events ?? []);
    map.renderState({ ...mapState, byRegion: tabs[0] === "Regions" });
  });
  useEffect(() => {
    if (source) map.zoomToStates([source, ...(GLOSSARY.states[source]?.neighbours ?? [])]);
  }, [source]);
  useSelectionFocus(target ?? source);
  useEffect(() => void (playbackFrame || map.viewport.centerView()), [isOpen, tabs[0] === "Regions"]);

  const orders = (
    <>
      {displayedError && <ErrorMessage>{displayedError}</ErrorMessage>}
      {failedRequest && (
        <button type="button" onClick={failedRequest.retry}>
          Try again
        </button>
      )}
      {isOpen && context.isPlacing && didMissLastTurn(match, recentEvents) && (
        <p class="notice warn">Your clock ran out last turn. Any battalions in hand were spread over your states.</p>
      )}
      {context.advice && <p class="notice">{context.advice}</p>}
      {context.elimination && (
        <p class="notice">
          <EventText match={match} event={context.elimination} isOwn />
        </p>
      )}
      {form.panel}
      {isOpen && war.terms.practice && (
        <button type="button" class="small" disabled={context.isBusy} onClick={context.loadSuggestion}>
          Suggest an order
        </button>
      )}
      <RecentEvents match={match} events={recentEvents} />
    </>
  );
  return (
    <Layout
      match={match}
      tabs={tabs}
      board={
        <>
          <DomHost element={map.board} />
          <RoundLimit view={displayedView} />
        </>
      }
      statusBar={<TurnStatus context={context} isOpen={isOpen} />}
      panels={{ Orders: orders, Cards: <Cards context={context} />, Regions: <Regions match={match} /> }}
      draft={context.binding}
      actionBar={war.status === "live" && <ActionBar>{form.actionBar}</ActionBar>}
      history={<LazyEventLog match={match} log={replayStep?.log} />}
      seatNote={(seat) =>
        `+${displayedView.generals[seat]?.income} a turn · ${formatCount(displayedView.generals[seat]?.cards ?? 0, "card")}`
      }
    />
  );
}
