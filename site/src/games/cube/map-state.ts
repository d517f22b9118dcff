import { addVectors, dotProduct, getCubePoint } from "./geometry";
import { getBoard } from "./labels";
import type { Choices, Pieces, Strike, View } from "./types";

export interface Mark {
  kind: "move" | "place" | "selected" | "inspected" | Strike["clash"]["verdict"];
  label?: string | number;
}

export interface Stroke {
  kind: "chain-link" | "step" | "attack" | "threat";
  from: string;
  to: string;
  seat: number;
  /** True if from the draft, false if from the last round. */
  planned?: boolean;
}

/** Everything that is drawn on one board. */
export interface MapState {
  pieces: Pieces;
  marks: Record<string, Mark>;
  strokes: Stroke[];
  captures: [space: string, by: number][];
}

export function applyChanges(view: View, choices?: Choices): Pieces {
  const pieces = { ...view.pieces };
  for (const [space, piece] of Object.entries(choices?.changes ?? {})) {
    if (piece) pieces[space] = piece;
    else delete pieces[space];
  }
  return pieces;
}

/** Formats the values that decide a strike: the strengths or, if they are equal, the counts of touching pieces. */
export function formatStrikeScore({ clash: { attack, defence, verdict } }: Strike) {
  if (verdict === "fails") return "✕";
  if (!defence) return "?";
  const isTied = attack[0] === defence[0];
  const [own, other] = isTied ? [attack[1], defence[1]] : [attack[0], defence[0]];
  const sign = verdict === "captures" ? "✓" : "?";
  return isTied ? `${sign} ${attack[0]}=, ${own}:${other}` : `${sign} ${own}:${other}`;
}

export function buildMapState(
  board: string,
  view: View,
  allPieces: Pieces,
  marks: MapState["marks"],
  choices?: Choices,
): MapState {
  const draft = choices?.events ?? [];
  const pieces = Object.fromEntries(Object.entries(allPieces).filter(([space]) => getBoard(space) === board));
  const strokes = buildChainLinks(pieces, view);
  const captures: MapState["captures"] = [];
  for (const event of [...view.recent, ...draft]) {
    if (event.type !== "stepped" && event.type !== "attacked") continue;
    const { seat, source: from, target: to } = event;
    if (to && event.type === "attacked" && event.captured) captures.push([to, seat]);
    if (from && to && getBoard(from) === getBoard(to)) {
      strokes.push({
        kind: event.type === "stepped" ? "step" : "attack",
        from,
        to,
        seat,
        planned: draft.includes(event),
      });
    }
  }
  if (choices?.hunter && choices.piece) {
    strokes.push({
      kind: "threat",
      from: choices.hunter,
      to: choices.piece.at,
      seat: pieces[choices.hunter]?.[0] ?? 0,
    });
  }
  return { pieces, marks, strokes, captures };
}

/** Returns a line between each pair of adjacent pieces of one seat, so that a chain is drawn as one shape. */
function buildChainLinks(pieces: Pieces, view: View): Stroke[] {
  const placed = Object.entries(pieces).map(([space, [seat]]) => ({ space, seat, point: getCubePoint(space, view) }));
  const diagonal = 2.1 / view.size ** 2;
  const links: Stroke[] = [];
  placed.forEach(({ space, seat, point }, index) => {
    for (const other of placed.slice(0, index).filter((other) => other.seat === seat)) {
      const gap = addVectors(point, other.point, -1);
      if (dotProduct(gap, gap) < diagonal) links.push({ kind: "chain-link", from: space, to: other.space, seat });
    }
  });
  return links;
}
