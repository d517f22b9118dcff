import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActionChoice } from "./types";
import type { DraftState } from "./use-draft";

export const WIDE_QUERY = matchMedia("(min-width: 700px)");

export const getPanel = () => document.querySelector<HTMLElement>(".panel");

interface Props {
  draftState: DraftState;
  actions: ActionChoice[];
  onGiven?(action: ActionChoice): void;
}

/** Orders as buttons, each with its price and the reason for it. */
export function ActionList({ draftState, actions, onGiven }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const wasPressed = useRef(false);
  // A button is unmounted once its order is given, so keyboard focus moves to the first remaining button.
  useLayoutEffect(() => {
    if (document.activeElement === document.body && wasPressed.current) {
      (list.current?.querySelector("button") ?? getPanel())?.focus({
        preventScroll: true,
      });
    }
    wasPressed.current &&= !!list.current?.contains(document.activeElement);
  });
  async function handlePress(action: ActionChoice) {
    wasPressed.current = true;
    if (action.affordable && (await draftState.giveOrder(action))) onGiven?.(action);
  }
  if (!actions.length) return null;
  return (
    <ul class="action-list plain" ref={list}>
      {actions.map((action) => (
        <li key={JSON.stringify(action.order)}>
          <button
            type="button"
            aria-disabled={!action.affordable || draftState.isBusy}
            onClick={() => handlePress(action)}
          >
            <span>
              {action.label}
              <small>{action.why}</small>
            </span>
            {action.price > 0 && <b class="cost">{action.price}</b>}
          </button>
        </li>
      ))}
    </ul>
  );
}

interface CollapsibleProps {
  title: string;
  open?: boolean;
  onToggle?(open: boolean): void;
}

/** An `ActionList` in a collapsible section. */
export function CollapsibleActions({ title, open, onToggle, ...props }: Props & CollapsibleProps) {
  return props.actions.length ? (
    <details open={open} onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}>
      <summary>{title}</summary>
      <ActionList {...props} />
    </details>
  ) : null;
}

export const filterByType = (actions: ActionChoice[], ...types: ActionChoice["order"]["type"][]) =>
  actions.filter(({ order }) => types.includes(order.type));

export const excludeActions = (actions: ActionChoice[], ...others: ActionChoice[][]) =>
  actions.filter((action) => !others.some((item) => item.includes(action)));

export const getTerritoryId = ({ order }: ActionChoice) =>
  "territory" in order && order.territory !== null ? order.territory : undefined;
