import { glossary, type Unit } from "./types";

export const PieceShape = ({ seat, unit }: { seat: number; unit: Unit }) => (
  <g class={`piece seat-${seat}`}>
    <rect x="-17" y="-17" width="34" height="34" />
    <path d={glossary.glyphs[unit]} />
  </g>
);

/** A piece in a line of text. */
export const Token = (piece: { seat: number; unit: Unit }) => (
  <svg class="cube-drawing token" viewBox="-18 -18 36 36" aria-hidden="true">
    <PieceShape {...piece} />
  </svg>
);
