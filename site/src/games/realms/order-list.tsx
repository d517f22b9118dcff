import type { ComponentChildren } from "preact";
import type { OrderContext } from "./context";
import { describeOrder, ForceBadge, formatScroll } from "./labels";
import { isDeepEqual } from "./orders";
import type { Order } from "./types";

function OrderItem({ context, order, children }: { context: OrderContext; order: Order; children: ComponentChildren }) {
  const outlook = context.draft.choices?.outlooks.find((item) => isDeepEqual(item.order, order));
  return (
    <li>
      <span>
        {"force" in order && <ForceBadge context={context} force={order.force} />}
        <b>{describeOrder(context, order)}</b>
        {outlook && <small class={outlook.doubtful ? "warn" : "muted"}>{outlook.text}</small>}
      </span>
      {children}
    </li>
  );
}

/** This phase's orders with their predicted results, and the scrolls in hand. */
export function OrderList({ context }: { context: OrderContext }) {
  const { view, draft } = context;
  const { choices } = draft;
  return (
    <ul class="order-list plain" aria-label="Your orders">
      {draft.lines.map((line, index) => {
        const order = line.at(-1) as Order;
        return (
          <OrderItem key={`pencilled ${index}`} context={context} order={order}>
            <button
              type="button"
              class="small quiet"
              aria-label={`Rub out ${describeOrder(context, order)}`}
              onClick={() => draft.removeLine(line)}
            >
              ✕
            </button>
          </OrderItem>
        );
      })}
      {view.own?.orders.map((order, index) => (
        <OrderItem key={`sealed ${index}`} context={context} order={order}>
          <span class="tag">Sealed</span>
        </OrderItem>
      ))}
      {choices?.scrolls.map((scroll, index) => (
        <li key={`scroll ${index}`}>
          <span>Scroll in hand: {formatScroll(scroll)}</span>
          <button
            type="button"
            class="small"
            disabled={!choices.casts_left}
            aria-disabled={!draft.isPreviewCurrent}
            onClick={() => draft.isPreviewCurrent && draft.addLine([{ type: "cast", scroll }])}
          >
            Cast
          </button>
        </li>
      ))}
    </ul>
  );
}
