import type { ComponentChildren } from "preact";
import { formatPercent } from "../../lib/format";
import { getStateName } from "./labels";
import type { OrderContext } from "./use-draft";

/** The contents of the panel and the action bar for one stage of the turn. */
export interface Form {
  panel: ComponentChildren;
  actionBar?: ComponentChildren;
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Slider({ label, value, min, max, onChange }: SliderProps) {
  const renderStepButton = (delta: number, sign: string, word: string) => (
    <button
      type="button"
      class="small"
      aria-label={`${label} ${word}`}
      disabled={value + delta < min || value + delta > max}
      onClick={() => onChange(value + delta)}
    >
      {sign}
    </button>
  );
  return (
    <div class="count-slider" data-repeatable>
      <span>
        {label} <b>{value}</b>
      </span>
      {renderStepButton(-1, "−", "fewer")}
      <input
        type="range"
        aria-label={label}
        {...{ min, max, value }}
        disabled={min === max}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      {renderStepButton(1, "+", "more")}
    </div>
  );
}

/** The selectable states as buttons, for keyboards, screen readers and small screens. */
export function StateButtons({ context }: { context: OrderContext }) {
  const { match, source, added, isMoving } = context;
  return (
    <div class="state-buttons" data-repeatable={context.isPlacing || undefined}>
      {context.selectableStates.map((state) => (
        <button key={state} type="button" class="small" onClick={() => context.handleTap(state)}>
          {getStateName(state)} <b>{(match.view.battalions[state] ?? 0) + (added[state] ?? 0)}</b>
          {source && !isMoving && <span class="muted"> {formatPercent(context.getWinChance(source, state))}</span>}
        </button>
      ))}
    </div>
  );
}
