import { getFace } from "./labels";
import { formatStrikeScore, type Mark } from "./map-state";
import type { Unit, View } from "./types";
import type { Preview, Taps } from "./use-draft";

/** By space: the draft that tapping it would produce, and its highlight. */
export type TapTargets = Record<string, { taps: Taps; mark?: Mark }>;

/** A later entry for a space replaces an earlier one. If `isBlindAttack`, unseen spaces are targets, not moves. */
export function buildTapTargets(view: View, preview: Preview, unit: Unit, isBlindAttack: boolean): TapTargets {
  const { taps, choices, initialChoices } = preview;
  const tapTargets: TapTargets = {};
  if (!choices || !initialChoices) return tapTargets;
  // Once a piece has acted, an accidental tap on another must not discard the draft.
  const uncommitted = taps.flat().every(({ type }) => type === "select" || type === "surrender");
  const surrenderTaps = taps.filter(([order]) => order?.type === "surrender");
  for (const [space, [seat]] of initialChoices.may_select && uncommitted ? Object.entries(view.pieces) : []) {
    if (seat === view.mover) tapTargets[space] = { taps: [...surrenderTaps, [{ type: "select", space }]] };
  }
  const { piece } = choices;
  const restartsDraft = view.stage === "setup" || (piece && uncommitted);
  for (const space of (restartsDraft ? initialChoices : choices).places) {
    const mark: Mark | undefined = choices.changes[space] ? undefined : { kind: "place", label: "+" };
    tapTargets[space] = { taps: [...(restartsDraft ? [] : taps), [{ type: "place", space, unit }]], mark };
  }
  if (!piece) return tapTargets;
  for (const { space, orders, lands, strength } of isBlindAttack ? [] : piece.moves) {
    if (lands) tapTargets[space] = { taps: [...taps, orders], mark: { kind: "move", label: strength } };
  }
  for (const strike of piece.strikes.toReversed()) {
    if (!strike.clash.defence && !(isBlindAttack && strike.deed === "attack")) continue;
    tapTargets[strike.space] = {
      taps: [...taps, strike.orders],
      mark: { kind: strike.clash.verdict, label: formatStrikeScore(strike) },
    };
  }
  tapTargets[piece.at] = { taps: uncommitted ? surrenderTaps : taps, mark: { kind: "selected" } };
  return tapTargets;
}

export function getTaps(space: string, tapTargets: TapTargets, { initialChoices }: Preview): Taps | undefined {
  const face = getFace(space);
  return initialChoices?.homes.includes(face) ? [[{ type: "home", face }]] : tapTargets[space]?.taps;
}

export const getMarks = (tapTargets: TapTargets) =>
  Object.fromEntries(Object.entries(tapTargets).flatMap(([space, { mark }]) => (mark ? [[space, mark]] : [])));
