import "./overview.lazy.css";
import { FRONT, getNetPoint } from "./geometry";
import { formatLocation, getBoard, listBoards } from "./labels";
import { PieceCounts, summarizeAreas } from "./piece-counts";
import type { CubeMatch, Pieces } from "./types";

const NET_PATH = "M-1.5-.5h4v1h-4zM-.5-1.5h1v3h-1zM1.5-.5v1";

interface Props {
  match: CubeMatch;
  pieces: Pieces;
  currentBoard: string;
  onOpen(board: string): void;
}

/** Every board of a Plex game as a small net. In 5-Plex a row is a set, and the occupied boards come first, larger. */
export function Overview({ match, pieces, currentBoard, onOpen }: Props) {
  const { view } = match;
  const summaries = summarizeAreas(view, pieces, getBoard);
  const dots: Record<string, string[]> = {};
  for (const [space, [seat]] of Object.entries(pieces)) {
    const paths = dots[getBoard(space)] ?? [];
    paths[seat] = `${paths[seat] ?? ""}M${getNetPoint(space, view, FRONT).map((part) => part.toFixed(2))}h0`;
    dots[getBoard(space)] = paths;
  }

  const renderTile = (board: string, small?: boolean) => (
    <button
      key={board}
      type="button"
      class={summaries[board]?.activity}
      aria-current={board === currentBoard}
      onClick={() => onOpen(board)}
    >
      {formatLocation(board)}
      {!small && (
        <svg viewBox="-1.6 -1.6 4.2 3.2" stroke-width={1.3 / view.size} aria-hidden="true">
          <path class="cross" d={NET_PATH} />
          {dots[board]?.map((d, seat) => (
            <path key={seat} class={`seat-${seat}`} d={d} />
          ))}
        </svg>
      )}
      <PieceCounts summary={summaries[board]} getSeatName={match.getSeatName} />
    </button>
  );

  const boards = listBoards(view);
  const hasSets = view.dimensions > 4;
  const getActivityRank = (board: string) => ["fought", "moved", undefined].indexOf(summaries[board]?.activity);
  const largeBoards = hasSets
    ? boards.filter((board) => summaries[board]).sort((a, b) => getActivityRank(a) - getActivityRank(b))
    : boards;
  return (
    <section class="overview" aria-label="All boards">
      <div class="tiles">{largeBoards.map((board) => renderTile(board))}</div>
      <p class="small muted">A mark in the corner is a move in the last round, or if red, an attack.</p>
      {hasSets && <div class="tiles sets">{boards.map((board) => renderTile(board, true))}</div>}
    </section>
  );
}
