import type { ComponentChildren } from "preact";
import { formatLocation, getBoard } from "./labels";
import type { TapTargets } from "./tap-targets";
import { Token } from "./token";
import { type Choices, type CubeMatch, glossary, type Strike, type Unit } from "./types";
import type { Draft } from "./use-draft";

const VERDICTS = { captures: ["good", "captures"], fails: ["error", "fails"], unknown: ["warn", "may capture"] };

export interface OrderContext {
  match: CubeMatch;
  draft: Draft;
  tapTargets: TapTargets;
  /** The displayed board. */
  board: string;
  unit: Unit;
  setUnit(unit: Unit): void;
  isBlindAttack: boolean;
  setIsBlindAttack(on: boolean): void;
  handleTap(space: string): void;
}

function Outcome({ strike: { deed, space, source, orders, clash, reason } }: { strike: Strike }) {
  const [tone, result] = VERDICTS[clash.verdict];
  return (
    <span>
      {deed === "charge" ? "Charge" : "Attack"} {formatLocation(space)}
      {orders.length > 1 && ` from ${formatLocation(source)}`}: <b class={tone}>{result}</b>.{" "}
      <span class="muted">{reason}</span>
    </span>
  );
}

type Option = [label: ComponentChildren, choose: () => void];

const createMoveFinder = (space: string) => (choices: Choices) =>
  choices.piece?.moves.find((move) => move.space === space)?.orders;

const buildStrikeOption = ({ addOrders }: Draft, strike: Strike): Option => {
  function findOrders({ piece }: Choices) {
    const candidates = piece?.strikes.filter(({ deed, space }) => deed === strike.deed && space === strike.space);
    return (candidates?.find(({ source }) => source === strike.source) ?? candidates?.[0])?.orders;
  }
  return [<Outcome key="" strike={strike} />, () => addOrders(findOrders)];
};

const Options = ({ options }: { options: Option[] }) => (
  <ul class="plain options">
    {options.map(([label, choose], index) => (
      <li key={index}>
        <button type="button" onClick={choose}>
          {label}
        </button>
      </li>
    ))}
  </ul>
);

export function UnitPicker({ match, draft, unit, setUnit }: OrderContext) {
  const last = draft.orders.at(-1);
  function pickUnit(picked: Unit) {
    setUnit(picked);
    draft.edit(({ taps }) => {
      const order = taps.at(-1)?.at(-1);
      return order?.type === "place" ? [...taps.slice(0, -1), [{ ...order, unit: picked }]] : undefined;
    });
  }
  if (last?.type !== "place" && !draft.choices?.places.length) return null;
  const unitStats = glossary.units[unit];
  return (
    <fieldset class="units" aria-label="Unit to place">
      {match.view.units.map((unitType) => (
        <button key={unitType} type="button" aria-pressed={unitType === unit} onClick={() => pickUnit(unitType)}>
          <Token seat={match.seat ?? 0} unit={unitType} /> {unitType}
        </button>
      ))}
      <p class="small muted">
        Moves {unitStats?.move}, attacks at {unitStats?.range}. {unitStats?.note}
      </p>
    </fieldset>
  );
}

/** The attacks in the draft, and those that could follow, each with its result and the reason. */
export function Attacks({ draft, isBlindAttack, setIsBlindAttack }: OrderContext) {
  const { choices, addOrders } = draft;
  const strikes = choices?.piece?.strikes ?? [];
  const advance = choices?.piece?.moves.find(({ orders }) => orders[0]?.type === "advance");
  const options = strikes.filter(({ clash }) => clash.defence).map((strike) => buildStrikeOption(draft, strike));
  if (advance)
    options.unshift([
      `Advance into ${formatLocation(advance.space)}, for free`,
      () => addOrders(createMoveFinder(advance.space)),
    ]);
  return (
    <>
      {choices?.struck.map((strike) => (
        <p key={strike.deed} class="drafted-strike" role="status">
          <Outcome strike={strike} />
        </p>
      ))}
      {options.length > 0 && <Options options={options} />}
      {strikes.some(({ clash, deed }) => !clash.defence && deed === "attack") && (
        <button
          type="button"
          class="small"
          aria-pressed={isBlindAttack}
          onClick={() => setIsBlindAttack(!isBlindAttack)}
        >
          Attack an unseen space
        </button>
      )}
    </>
  );
}

/** Every other choice as a button: for keyboards, screen readers and choices that have no tap gesture. */
export function ChoiceList({ match: { view }, draft, tapTargets, board, handleTap }: OrderContext) {
  const { choices, initialChoices, addOrders } = draft;
  const options: Option[] = [];
  for (const face of initialChoices?.homes.filter((face) => getBoard(face) === board) ?? []) {
    options.push([`Home on ${formatLocation(face)}`, () => handleTap(face)]);
  }
  for (const { space, lands, strength } of choices?.piece?.moves ?? []) {
    options.push([
      `${lands ? "Move to" : "Pass over"} ${formatLocation(space)}, strength ${strength}`,
      () => addOrders(createMoveFinder(space)),
    ]);
  }
  for (const strike of choices?.piece?.strikes.filter(({ clash }) => !clash.defence) ?? []) {
    options.push(buildStrikeOption(draft, strike));
  }
  for (const [space, { mark }] of Object.entries(tapTargets)) {
    const [, unit, strength] = view.pieces[space] ?? [];
    if (mark?.kind === "place") options.push([`Place on ${formatLocation(space)}`, () => handleTap(space)]);
    else if (!mark && unit && getBoard(space) === board) {
      options.push([`Select ${unit} on ${formatLocation(space)}, strength ${strength}`, () => handleTap(space)]);
    }
  }
  return (
    <details hidden={!options.length}>
      <summary>Choose from a list</summary>
      <Options options={options} />
    </details>
  );
}
