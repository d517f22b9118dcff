import { useEffect, useMemo, useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { fetchJson, getErrorMessage } from "../../lib/http";
import { deferredComponent } from "../../lib/lazy-component";
import { Layout } from "../../match/layout";
import { LazyEventLog } from "../../match/lazy-event-log";
import { TurnActions } from "./action-bar";
import { filterByType, getPanel, getTerritoryId } from "./action-list";
import { NationsMap } from "./map";
import { type Drawing, MapGeometry } from "./map-geometry";
import { OrdersPanel } from "./orders-panel";
import { NationsStatus } from "./status-bar";
import type { Board, MapSelection, NationsMatch, View } from "./types";
import { useDraft } from "./use-draft";

const Inbox = deferredComponent(async () => (await import("./diplomacy")).Inbox);
const NationList = deferredComponent(async () => (await import("./diplomacy")).NationList);
const CraftCard = deferredComponent(async () => (await import("./selection-card")).CraftCard);
const TerritoryCard = deferredComponent(async () => (await import("./selection-card")).TerritoryCard);
const Scores = deferredComponent(async () => (await import("./scores")).Scores);
const TimeLapse = deferredComponent(async () => (await import("./time-lapse")).TimeLapse);

function useMapGeometry(map: View["map"], { regrouped }: Board) {
  const [drawing, setDrawing] = useState<Drawing>();
  const [loadError, setLoadError] = useState("");
  useEffect(() => {
    fetchJson<Drawing>(`/static/nations/${map}.json`).then(setDrawing, (error) => setLoadError(getErrorMessage(error)));
  }, [map]);
  const geometry = useMemo(() => drawing && new MapGeometry(drawing, regrouped), [drawing, JSON.stringify(regrouped)]);
  return { geometry, loadError };
}

export function Match({ match }: { match: NationsMatch }) {
  const [tab, setTab] = useState("");
  const draftState = useDraft(match, () => setTab("Inbox"));
  const [selection, setSelection] = useState<MapSelection>(null);
  const [showsCells, setShowsCells] = useState(false);
  const [revealedIds, setRevealedIds] = useState<number[]>([]);
  const { playbackFrame } = match;
  const choices = match.replayStep ? null : draftState.choices;
  // Not `match.view`, which keeps the view from the response to the seat's last action.
  const view = (playbackFrame ?? match.replayStep)?.view ?? (match.war.view as View);
  const boardChoices = playbackFrame ? null : choices;
  const board = boardChoices?.board ?? view.board;
  const { geometry, loadError } = useMapGeometry(view.map, board);

  match.playbackBoard = {
    revealLocations: (ids) => setRevealedIds(ids.map(Number)),
    getPositions: (ids) => ids.flatMap((id) => geometry?.territories.get(+id) ?? []),
    resetView: () => setRevealedIds([home ?? -1]),
  };

  const ownNation = board.nations.find(({ seats }) => seats.includes(match.seat ?? -1));
  const home = useMemo(() => ownNation?.capital, [ownNation?.name]);
  const prices = new Map(
    filterByType(boardChoices?.deeds ?? [], "take")
      .filter(({ price }) => price)
      .map((action) => [getTerritoryId(action) ?? -1, action]),
  );
  const territory =
    selection && "territory" in selection
      ? geometry?.territories.get(geometry.anchors[selection.territory] ?? -1)
      : undefined;
  const craft = selection && "craft" in selection && board.craft.find(({ number }) => number === selection.craft);
  const unansweredCount = choices?.inbox.filter(({ answers }) => answers.length).length;
  const inboxTab = unansweredCount ? `Inbox (${unansweredCount})` : "Inbox";
  const cardProps = { board, draftState, onClose: () => setSelection(null) };
  const errorNotice = <ErrorMessage>{draftState.errorMessage}</ErrorMessage>;

  function selectItem(next: MapSelection) {
    setSelection(next);
    if (next && !match.replayStep) setTab("Turn");
  }

  function endTurn() {
    setSelection(null);
    setTab("Turn");
    getPanel()?.focus();
  }

  const showMoon = () =>
    setRevealedIds(
      [...(geometry?.territories.values() ?? [])].filter(({ continent }) => continent === "Moon").map(({ id }) => id),
    );
  useEffect(() => {
    if (view.outcome || choices?.stage === "choosing") setTab((open) => (open === "Talk" ? open : ""));
  }, [match.war.status, choices?.stage === "choosing"]);
  useEffect(() => setShowsCells(false), [territory, tab]);

  const boardView = geometry ? (
    <NationsMap
      map={view.map}
      nation={choices?.nation ?? -1}
      geometry={geometry}
      board={board}
      prices={showsCells ? new Map() : prices}
      selectedId={territory?.id}
      showsCells={showsCells}
      revealedIds={revealedIds}
      lost={boardChoices?.lost ?? []}
      home={match.replayStep || view.outcome ? undefined : home}
      onTerritoryTap={(territory) => selectItem(territory === undefined ? null : { territory })}
      onPriceTap={(action) => {
        setSelection(null);
        draftState.giveOrder(action);
      }}
    />
  ) : (
    <p class="muted map-loading">{loadError || "Unrolling the map…"}</p>
  );
  const panels = {
    Turn: (
      <>
        {errorNotice}
        {territory && (
          <TerritoryCard key={territory.id} territory={territory} onShowCells={setShowsCells} {...cardProps} />
        )}
        {craft && <CraftCard craft={craft} {...cardProps} />}
        <OrdersPanel
          view={view}
          geometry={geometry}
          draftState={draftState}
          isSeatAwaited={match.war.awaited.length > 0}
          onSelect={selectItem}
          onReveal={(territory) => setRevealedIds([territory ?? -1])}
        />
      </>
    ),
    Nations: (
      <>
        {errorNotice}
        <NationList match={match} board={board} draftState={draftState} onSelect={selectItem} />
      </>
    ),
    [inboxTab]: (
      <>
        {errorNotice}
        <Inbox board={board} draftState={draftState} />
      </>
    ),
  };
  const actionBar = choices?.stage === "moving" && (
    <TurnActions choices={choices} draftState={draftState} onEnd={endTurn} />
  );
  const result = {
    scores: <Scores match={match} view={view} title="Final scores" />,
  };
  return (
    <Layout
      match={match}
      board={boardView}
      statusBar={
        <NationsStatus view={view} board={board} ownNation={ownNation} onSelect={selectItem} onShowMoon={showMoon} />
      }
      panels={panels}
      draft={draftState.binding}
      actionBar={actionBar}
      result={result}
      history={
        <>
          <TimeLapse match={match} />
          <LazyEventLog match={match} log={match.replayStep?.log} />
        </>
      }
      seatNote={(seat) => board.nations.find(({ seats }) => seats.includes(seat))?.name}
      tabs={[tab.startsWith("Inbox") ? inboxTab : tab, setTab]}
    />
  );
}
