import { useState } from "preact/hooks";
import { lazyComponent } from "../../lib/lazy-component";
import { DiceCommitment } from "../../match/dice-commitment";
import type { MatchStore } from "../../match/store";
import type { OrderContext } from "./context";
import { Hint } from "./hint";
import { MissedTurnNotice } from "./missed-turn";
import { OrderTitle } from "./order-title";
import type { BoardContext, Conquest, Order } from "./types";

interface Props {
  match: MatchStore<Conquest>;
  context: OrderContext;
}

const TodaysBonuses = lazyComponent(async () => (await import("../../match/bonuses")).TodaysBonuses);

function Bonuses(props: Parameters<typeof TodaysBonuses>[0]) {
  const [opened, setOpened] = useState(false);
  return (
    <details class="small" onToggle={() => setOpened(true)}>
      <summary>
        Today’s bonuses {props.due.length > 0 && <span class="tag good">{props.due.length} paid tonight</span>}
      </summary>
      {opened && <TodaysBonuses {...props} />}
    </details>
  );
}

function getSeatNotice({ ownSeat, seat, isPlaying, isAwaited, war }: MatchStore<Conquest>) {
  if (!ownSeat) return "Finding your seat…";
  if (seat === null) return "You are watching this war. Tap a province to look at it.";
  if (!isPlaying) return "You are out of the war, and can watch it to the end.";
  if (!war.seats[seat]?.away) return null;
  return isAwaited
    ? "A bot takes over next turn. This turn still waits for you: submit orders, or none to pass."
    : "A bot is playing your seat. Take it back from the menu.";
}

const SubmittedOrderList = ({ boardContext, orders }: { boardContext: BoardContext; orders: Order[] }) => (
  <ol class="plain" aria-label="Locked orders">
    {orders.map((order, index) => (
      <li key={index} class="option row">
        <OrderTitle boardContext={boardContext} order={order} /> {order.count && `×${order.count}`}
      </li>
    ))}
  </ol>
);

/** The notices and the hint above the order form. */
export function OrdersHeader({ match, context }: Props) {
  if (!match.isAwaited || match.host) return null;
  const notice = getSeatNotice(match);
  return (
    <>
      {!context.draftState.orders.length && <MissedTurnNotice match={match} />}
      <Hint warId={match.war.id} context={context} />
      {notice && <p class="notice warn">{notice}</p>}
    </>
  );
}

/** The submitted orders, the bonuses and the commitment below the order form. */
export function OrdersFooter({ match, context: { boardContext, draftState } }: Props) {
  const { war, ownSeat, submittedOrders, isAwaited } = match;
  if (match.host) return null;
  const notice = getSeatNotice(match);
  return (
    <>
      {isAwaited && draftState.choices?.weather_may_change && (
        <p class="small muted">
          Income and odds assume today’s news. If the turn rolls after midnight, the new day’s news applies, and your
          orders may find less to spend.
        </p>
      )}
      {notice && !isAwaited && <p class="notice">{notice}</p>}
      {submittedOrders && (
        <div>
          <h2>{submittedOrders.length ? "Your orders are locked in" : "You have passed this turn"}</h2>
          <SubmittedOrderList boardContext={boardContext} orders={submittedOrders} />
        </div>
      )}
      {match.isPlaying && <Bonuses terms={boardContext.view.terms} due={ownSeat?.bonuses ?? []} turn={war.turn} />}
      <p class="small muted">
        <a href={`/sandbox/#${war.id}/${war.step}`}>The sandbox</a> tries any orders from this position.
      </p>
      <DiceCommitment war={war} />
    </>
  );
}

export function SubmittedNotice({ match }: { match: MatchStore<Conquest> }) {
  const others = match.war.awaited.filter((seat) => seat !== match.seat).map(match.getSeatName);
  const statusText = match.isEveryoneAway ? "The war rests while everyone is away." : "The dice are rolling…";
  return (
    <p role="status">
      <b class="good">✓ Locked in.</b> {others.length ? `Waiting for ${others.join(", ")}.` : statusText}
    </p>
  );
}
