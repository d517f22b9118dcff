import { useEffect, useMemo, useState } from "preact/hooks";
import { lazyComponent } from "../../lib/lazy-component";
import { readStorage, writeStorage } from "../../lib/storage";
import { Layout } from "../../match/layout";
import { LazyEventLog } from "../../match/lazy-event-log";
import { useSelectionFocus } from "../../match/use-selection-focus";
import { CubeView } from "./cube-view";
import { crossCommissure, formatLocation, getBoard, getFace, getTwinLocation, isCommissure, listFaces } from "./labels";
import { applyChanges, buildMapState } from "./map-state";
import { OrdersPanel, SpaceDetails, TurnActions } from "./orders-panel";
import { PieceCounts, summarizeAreas } from "./piece-counts";
import { buildTapTargets, getMarks, getTaps } from "./tap-targets";
import type { CubeMatch } from "./types";
import { useDraft } from "./use-draft";
import { useFocus } from "./use-focus";

const Overview = lazyComponent(async () => (await import("./overview")).Overview);
const FLAT_STORAGE_KEY = "cube:flat";
const FINISH_MESSAGES: Record<string, string> = {
  quiet: "Too long with no capture or placement: the count decides.",
  last_round: "The rounds have run out: the count decides.",
};

const scrollToPrompt = () => document.querySelector(".panel:not(:has(details :focus))")?.scrollTo(0, 0);

export function Match({ match }: { match: CubeMatch }) {
  const { playbackFrame } = match;
  const view = playbackFrame?.view ?? match.view;
  const draft = useDraft(match);
  const { orders } = draft;
  const choices = playbackFrame ? undefined : draft.choices;
  const [isFlat, setIsFlat] = useState(() => !!readStorage(FLAT_STORAGE_KEY));
  const [isOverviewOpen, setIsOverviewOpen] = useState(false);
  const [unit, setUnit] = useState(view.units[0] ?? "infantry");
  const [isBlindAttack, setIsBlindAttack] = useState(false);
  const [inspected, setInspected] = useState("");
  const tapTargets = useMemo(
    () => buildTapTargets(match.view, draft, unit, isBlindAttack),
    [draft.choices, unit, isBlindAttack],
  );
  const [focus, setFocus, resetFocus] = useFocus(match, draft, tapTargets);
  useEffect(() => {
    setIsBlindAttack(false);
    setInspected("");
  }, [choices]);

  useEffect(() => void (match.replayStep || scrollToPrompt()), [view.mover, view.round, choices?.piece?.at]);

  useSelectionFocus(choices?.piece?.at);

  match.playbackBoard = {
    revealLocations: ([location, ...nearbySpaces]) => location && setFocus({ location, nearbySpaces }),
    findElement: (space) => document.querySelector(`[data-space="${space}"]`),
    resetView: resetFocus,
  };

  const board = getBoard(focus.location);
  const pieces = useMemo(() => applyChanges(view, choices), [view, choices]);
  const mapState = useMemo(
    () =>
      buildMapState(
        board,
        view,
        pieces,
        { [inspected]: { kind: "inspected" }, ...(!playbackFrame && getMarks(tapTargets)) },
        choices,
      ),
    [board, pieces, tapTargets, inspected],
  );
  const faces = useMemo(() => summarizeAreas(view, pieces, getFace), [pieces]);
  const homes = orders[0]?.type === "home" ? { ...view.homes, [match.seat ?? 0]: orders[0].face } : view.homes;
  const homeSeats = Object.fromEntries(Object.entries(view.homes).map(([seat, face]) => [face, Number(seat)]));
  const crossings = Object.entries(tapTargets).filter(([space, { mark }]) => {
    const pieceSpace = choices?.piece?.at ?? "";
    return (
      mark &&
      getBoard(space) !== board &&
      getBoard(pieceSpace) === board &&
      [crossCommissure(pieceSpace), getTwinLocation(pieceSpace)].includes(space)
    );
  });

  function showLocation(location: string) {
    setIsOverviewOpen(false);
    setInspected(location.includes("(") ? location : "");
    setFocus({ location });
  }

  function openBoard(opened: string) {
    const countPieces = (face: string) => faces[face]?.counts.reduce((sum, count) => sum + count, 0) ?? 0;
    showLocation(listFaces(opened, view).sort((a, b) => countPieces(b) - countPieces(a))[0] ?? "");
  }

  function handleTap(space: string) {
    draft.edit((preview) => {
      // Blind attack mode applies to one tap only.
      const taps = getTaps(
        space,
        buildTapTargets(match.view, preview, unit, isBlindAttack && preview.choices === choices),
        preview,
      );
      setInspected(taps ? "" : space);
      if (!taps && isCommissure(space, view) && !pieces[space]) showLocation(crossCommissure(space));
      return taps;
    });
  }

  function setLayout(isNet: boolean) {
    writeStorage(FLAT_STORAGE_KEY, isNet);
    setIsFlat(isNet);
    setIsOverviewOpen(false);
  }

  const boardView = (
    <>
      <div inert={isOverviewOpen}>
        <CubeView view={view} homes={homes} mapState={mapState} focus={focus} isFlat={isFlat} onTap={handleTap} />
      </div>
      <div class="cube-tools">
        {["Cube", "Net"].map((name, index) => (
          <button
            key={name}
            type="button"
            aria-pressed={!isOverviewOpen && isFlat === !!index}
            onClick={() => setLayout(!!index)}
          >
            {name}
          </button>
        ))}
        <span />
        {view.dimensions > 4 && !isOverviewOpen && (
          <button type="button" onClick={() => showLocation(getTwinLocation(focus.location))}>
            Twin
          </button>
        )}
        {board && (
          <button type="button" aria-pressed={isOverviewOpen} onClick={() => setIsOverviewOpen(!isOverviewOpen)}>
            {formatLocation(board)} board ▦
          </button>
        )}
      </div>
      <div class="cube-notes">
        {crossings.map(([space, { mark }]) => (
          <button key={space} type="button" class="small primary" onClick={() => handleTap(space)}>
            {mark?.kind === "move" ? "Cross" : `${mark?.label} Charge`} to the {formatLocation(getBoard(space))} board
          </button>
        ))}
        {view.finish && FINISH_MESSAGES[view.finish] && <p class="inspected small">{FINISH_MESSAGES[view.finish]}</p>}
        <SpaceDetails match={match} space={inspected} pieces={pieces} />
      </div>
      {isOverviewOpen && <Overview match={match} pieces={pieces} currentBoard={board} onOpen={openBoard} />}
    </>
  );

  const statusBar = (
    <fieldset class="faces" aria-label="Look at a face">
      {listFaces(board, view).map((face) => (
        <button key={face} type="button" class={`quiet ${faces[face]?.activity}`} onClick={() => showLocation(face)}>
          <span>
            {formatLocation(face.slice(-2))}{" "}
            {view.faces_seen?.includes(face) === false && <small class="muted">unseen</small>}
          </span>
          {view.stage !== "play" && homeSeats[face] !== undefined && !faces[face] ? (
            <span class={`counts general seat-${homeSeats[face]}`}>
              <span class="visually-hidden">{match.getSeatName(homeSeats[face])}’s </span>home
            </span>
          ) : (
            <PieceCounts summary={faces[face]} getSeatName={match.getSeatName} />
          )}
        </button>
      ))}
    </fieldset>
  );

  const context = { match, draft, tapTargets, board, unit, setUnit, isBlindAttack, setIsBlindAttack, handleTap };
  return (
    <Layout
      match={match}
      board={boardView}
      statusBar={statusBar}
      panels={{ Orders: <OrdersPanel context={context} onShow={showLocation} /> }}
      draft={draft.binding}
      actionBar={match.isPlaying && <TurnActions match={match} draft={draft} />}
      history={
        <LazyEventLog
          match={match}
          log={match.replayStep?.log}
          getLocationName={formatLocation}
          onSelect={([id]) => id && showLocation(id)}
        />
      }
      seatNote={(seat) => `${view.counts[seat]} on the board, ${view.stock - (view.counts[seat] ?? 0)} in stock`}
    />
  );
}
