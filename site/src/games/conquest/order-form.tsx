import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { formatCount } from "../../lib/format";
import { deferredComponent } from "../../lib/lazy-component";
import { useSelectionFocus } from "../../match/use-selection-focus";
import { Resources } from "./components";
import type { OrderContext } from "./context";
import { Budget } from "./deferred";
import { DraftList } from "./draft-list";
import { listOwnedProvinces } from "./labels";
import { SourceOptions, TargetOptions } from "./option-lists";
import { ProvinceCard } from "./province-card";

// Not in deferred.ts, which its option rows import.
const EmpireOptions = deferredComponent(async () => (await import("./empire-options")).EmpireOptions);

interface Props {
  context: OrderContext;
  /** Shown beside the heading while the draft is empty. */
  emptyDraftAction?: ComponentChildren;
  heading?: string;
}

function DraftSection({ context, emptyDraftAction, heading = "Your orders" }: Props) {
  const { boardContext, draftState, selection } = context;
  const { view, seat, names } = boardContext;
  const { orders, choices } = draftState;
  return (
    <section class="draft stack" aria-label={heading}>
      <div class="row spread">
        <h2 tabIndex={-1}>{heading}</h2>
        {orders.length ? <span class="tag warn">Draft: not locked in</span> : emptyDraftAction}
      </div>
      <DraftList boardContext={boardContext} draftState={draftState} />
      {choices?.warnings.map((warning) => (
        <p key={warning} class="notice warn">
          {warning}
        </p>
      ))}
      {orders.length < view.terms.orders_a_turn && (
        <div class="row">
          <span class="muted row-label">Give orders in</span>
          {listOwnedProvinces(view, seat).map((id) => (
            <button key={id} type="button" class="small" onClick={() => selection.selectProvince(id)}>
              {names[id]} <span class="muted">{view.provinces[id]?.units.soldier ?? 0}</span>
            </button>
          ))}
        </div>
      )}
      {!!choices?.orders_left && !selection.source && !selection.target && <EmpireOptions context={context} />}
      {choices && <Budget choices={choices} />}
    </section>
  );
}

/** The selected province with its available orders, and the draft. If `isOpen` is false, only the province. */
export function OrderForm({ context, isOpen, ...draft }: Props & { isOpen: boolean }) {
  const { boardContext, draftState, selection } = context;
  const form = useRef<HTMLDivElement>(null);
  const selectedId = selection.target ?? selection.source;
  const hasInteracted = useRef(false);
  hasInteracted.current ||= !!selectedId;
  useLayoutEffect(() => {
    form.current?.parentElement?.scrollTo(0, 0);
  }, [selectedId]);
  useSelectionFocus(selectedId);
  // The pressed button is often unmounted, which would reset keyboard focus to the top of the page.
  useLayoutEffect(() => {
    if (hasInteracted.current && document.activeElement === document.body) {
      form.current?.querySelector("h2")?.focus({ preventScroll: true });
    }
  }, [selectedId, draftState.orders, draftState.choices]);

  function renderOptions() {
    if (!draftState.choices) return <p class="muted">Working out what you can do…</p>;
    if (draftState.choices.orders_left)
      return selection.target ? <TargetOptions context={context} /> : <SourceOptions context={context} />;
    return <p class="notice">You have given all {draftState.orders.length} orders. Remove one to give another.</p>;
  }

  return (
    <div
      ref={form}
      class="stack"
      onFocusIn={() => {
        hasInteracted.current = true;
      }}
    >
      {draftState.errorMessage && <ErrorMessage>{`${draftState.errorMessage} Your draft is safe.`}</ErrorMessage>}
      {selectedId && (
        <ProvinceCard
          key={selectedId}
          boardContext={boardContext}
          id={selectedId}
          onClose={() => selection.selectProvince()}
        >
          {isOpen && renderOptions()}
        </ProvinceCard>
      )}
      {isOpen && <DraftSection context={context} {...draft} />}
    </div>
  );
}

/** The order count and the remaining resources, shown beside the submit button. */
export function DraftSummary({ context: { boardContext, draftState } }: { context: OrderContext }) {
  return (
    <p class="order-title">
      <b>
        {draftState.orders.length} of {formatCount(boardContext.view.terms.orders_a_turn, "order")}
      </b>
      <span>
        {draftState.choices
          ? [
              draftState.choices.weather_may_change && "≈ ",
              <Resources key="left" amounts={draftState.choices.left} />,
              " left",
            ]
          : "…"}
      </span>
    </p>
  );
}
