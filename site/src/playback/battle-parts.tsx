import "./battle.lazy.css";
import { formatSigned } from "../lib/format";
import type { Battle, BattleRound, BattleSide } from "./types";

/** The occupied cells of each face, on a 3 × 3 grid in reading order. */
const PIP_CELLS = ["4", "26", "246", "0268", "02468", "023568"];

const sumFactors = (side?: BattleSide) => side?.factors.reduce((sum, { value }) => sum + value, 0) ?? 0;

export const getSideClass = (side?: BattleSide) => (side?.side == null ? "no-side" : `seat-${side.side}`);

export const Factors = ({ side }: { side: BattleSide }) =>
  side.factors.length ? (
    <ul class="battle-factors plain">
      {side.factors.map(({ name, value }, index) => (
        <li key={index}>
          <b>{formatSigned(value)}</b> {name}
        </li>
      ))}
    </ul>
  ) : null;

function Die({ face, side, bonus, state }: { face?: number; side?: BattleSide; bonus: number; state: string }) {
  if (!face) return <span />;
  const pips = [...(PIP_CELLS[face - 1] ?? "")].map(
    (cell) => `M${5 + 5 * (+cell % 3)} ${5 + 5 * Math.floor(+cell / 3)}h0`,
  );
  return (
    <span class={`battle-die ${getSideClass(side)} ${side?.role} ${state}`}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={pips.join("")} />
      </svg>
      {bonus !== 0 && <b>{formatSigned(bonus)}</b>}
    </span>
  );
}

/** One roll, with each attacking die above the defending die that it is compared with. */
export function DicePairs({ battle, round }: { battle: Battle; round: BattleRound }) {
  const columnCount = Math.max(round.attack.length, round.defense.length);
  return (
    <span class="dice-pairs" role="img" aria-label={round.text}>
      {Array.from({ length: columnCount }, (_, column) =>
        [round.attack, round.defense].map((dice, index) => {
          const [side, winner] = [battle.sides[index], round.winners[column]];
          const state = winner ? (winner === side?.role ? "won" : "lost") : "unpaired";
          return (
            <Die key={index} face={dice[column]} side={side} bonus={column ? 0 : sumFactors(side)} state={state} />
          );
        }),
      )}
    </span>
  );
}
