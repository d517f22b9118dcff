import { Fragment } from "preact";
import { formatCount } from "../../lib/format";
import { GeneralName } from "../../match/general-name";
import { formatSetValue, getStateName } from "./labels";
import { type Choices, GLOSSARY } from "./types";
import type { OrderContext } from "./use-draft";

const FIGURINES = {
  infantry: "M9 4a3 3 0 1 1 6 0 3 3 0 1 1-6 0M8 8h8l1 8h-2v8h-2.5v-7h-1v7H9v-8H7zM18 2h1.5v20H18z",
  cavalry: "M5 23v-3c0-4 4-6 6-9l-4 2-3-1-1-3 6-5 1-3 2 2c7 1 9 9 8 20z",
  cannon: "M2 12 20 4l2 5-9 4a5.5 5.5 0 1 1-9 3zM9 15a2 2 0 1 0 .01 0M15 17l8 4v2l-9-3z",
  wild: "m12 1 3.2 7.4 7.8.7-5.9 5.3 1.8 7.8L12 18l-6.9 4.2 1.8-7.8L1 9.1l7.8-.7z",
};

function Card({ card, owned }: { card: string; owned?: boolean }) {
  const figurine = GLOSSARY.states[card]?.figurine ?? "wild";
  return (
    <li class={owned ? "playing-card owned" : "playing-card"}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path fill-rule="evenodd" d={FIGURINES[figurine]} />
      </svg>
      <b>{getStateName(card)}</b>
      <span class="muted">
        {figurine}
        {owned && ` +${GLOSSARY.seal_bonus}`}
      </span>
    </li>
  );
}

export function TradeButton({ context, set }: { context: OrderContext; set: Choices["sets"][number] }) {
  return (
    <button
      type="button"
      class="trade"
      disabled={context.isBusy}
      onClick={() => context.sendOrders([{ type: "trade", cards: set.cards }])}
    >
      Trade for {formatSetValue(set)}
      <small class="muted">{set.cards.map(getStateName).join(" · ")}</small>
    </button>
  );
}

/** Every hand that is visible to the user, and the card count of the others. */
export function Cards({ context }: { context: OrderContext }) {
  const { match } = context;
  const { view } = match;
  const seats = [...view.order].sort((a, b) => Number(b === match.seat) - Number(a === match.seat));
  return (
    <>
      {seats.map((seat) => (
        <Fragment key={seat}>
          <div>
            <GeneralName match={match} seat={seat} /> {formatCount(view.generals[seat]?.cards ?? 0, "card")}
            <ul class="hand plain">
              {view.generals[seat]?.hand?.map((card) => (
                <Card key={card} card={card} owned={view.owners[card] === seat} />
              ))}
            </ul>
          </div>
          {seat === match.seat &&
            context.choices?.sets.map((set) => <TradeButton key={set.cards.join()} context={context} set={set} />)}
        </Fragment>
      ))}
      <p class="small muted">
        Take a state to earn the turn’s card.{" "}
        {Object.entries(GLOSSARY.sets).map(([set, value]) => `${set}: ${value}. `)}A card of a state that you hold adds{" "}
        {GLOSSARY.seal_bonus} there. With {GLOSSARY.full_hand} cards you must trade. The deck has {view.deck} left, and
        its seal, <code>{match.war.sealed_commitment.slice(0, 12)}…</code>, is opened when the game ends.
      </p>
    </>
  );
}
