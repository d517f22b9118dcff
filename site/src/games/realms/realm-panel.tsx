import { capitalizeWord } from "../../lib/format";
import type { OrderContext } from "./context";
import { confirmPactOrder, describeConditions, formatTerms, getPactWarning, getRefusalVerb } from "./diplomacy";
import { DiplomacyForm } from "./diplomacy-form";
import { Discoveries } from "./discoveries";
import { formatPhase, formatResources, getRealmName, RealmName } from "./labels";
import { isDeepEqual } from "./orders";
import type { Order, OwnRealm, Terms } from "./types";

const isOrderAvailable = ({ draft }: OrderContext, type: string, terms: Terms) =>
  draft.choices?.parleys.some((option) => option.type === type && isDeepEqual(option.terms, terms));

const ConditionList = ({ context, terms }: { context: OrderContext; terms: Terms }) => (
  <>
    {describeConditions(context, terms).map((sentence) => (
      <small key={sentence}>{sentence}</small>
    ))}
  </>
);

function Inbox({ context, own, sendOrder }: { context: OrderContext; own: OwnRealm; sendOrder(order: Order): void }) {
  const isEmpty = !own.offers.length && !own.letters.length;
  return (
    <ul class="order-list plain" aria-label="Inbox">
      {own.offers.map(({ terms, own_seats_awaited: awaitedSeats }) => {
        const canSign = isOrderAvailable(context, "sign", terms);
        const warning = getPactWarning(context, terms);
        const awaitedNames = awaitedSeats.length
          ? awaitedSeats.map(context.match.getSeatName).join(" and ")
          : "the other Realm";
        return (
          <li key={formatTerms(context, terms)}>
            <span>
              <b>{formatTerms(context, terms)}</b>
              <ConditionList context={context} terms={terms} />
              <small class="muted">
                {canSign ? "Yours to answer." : `Waiting for ${awaitedNames}.`} It is secret until signed.
              </small>
              {warning && <small class="warn">{warning}</small>}
            </span>
            {canSign && (
              <button type="button" class="small primary" onClick={() => confirmPactOrder(context, "sign", terms)}>
                Sign
              </button>
            )}
            {isOrderAvailable(context, "refuse", terms) && (
              <button type="button" class="small" onClick={() => sendOrder({ type: "refuse", terms } as Order)}>
                {canSign ? "Refuse" : "Withdraw"}
              </button>
            )}
          </li>
        );
      })}
      {[...own.letters].reverse().map(({ phase, sender, order, note }, index) => (
        <li key={index} class="small">
          <span>
            {formatPhase(phase)}: <RealmName context={context} realm={sender} />{" "}
            {"terms" in order
              ? `${getRefusalVerb(order.terms, sender, Boolean(note))} the offer: ${formatTerms(context, order.terms)}.`
              : `gave ${formatResources(order)} to ${getRealmName(context, order.to)}.`}
            {note && <em> “{note}”</em>}
          </span>
        </li>
      ))}
      {isEmpty && <li class="muted">No offers and no gifts.</li>}
    </ul>
  );
}

function Pacts({ context }: { context: OrderContext }) {
  const { pacts, phase } = context.view;
  return (
    <ul class="order-list plain" aria-label="Pacts">
      {pacts.map(({ terms, first, last }) => (
        <li key={`${formatTerms(context, terms)} ${first}`}>
          <span>
            <b>{formatTerms(context, terms)}</b>
            <ConditionList context={context} terms={terms} />
            <small class="muted">
              {first > phase ? "Starts next phase" : "In force"}
              {last !== null && `, until the close of ${formatPhase(last)}`}.
            </small>
          </span>
          {first <= phase && isOrderAvailable(context, "end", terms) && (
            <button type="button" class="small" onClick={() => confirmPactOrder(context, "end", terms)}>
              {terms.kind === "vassalage" ? "Release" : "End"}
            </button>
          )}
        </li>
      ))}
      {!pacts.length && <li class="muted">None: every Realm is hostile to every other.</li>}
    </ul>
  );
}

/** The Court tab: the inbox, the public pacts, a diplomacy form for each Realm, and the crests. */
export function RealmPanel({ context }: { context: OrderContext }) {
  const { match, view, draft } = context;
  const sendOrder = (order: Order) => match.actions.sendAction([order]);
  const own = match.isPlaying ? view.own : null;
  return (
    <>
      {own && <h2>Inbox</h2>}
      {own && <Inbox context={context} own={own} sendOrder={sendOrder} />}
      <h2>Pacts</h2>
      <Pacts context={context} />
      <h2>The Realms</h2>
      <div>
        {view.realms.map(
          ({ playing: isPlaying }, realm) => isPlaying && <DiplomacyForm key={realm} context={context} realm={realm} />,
        )}
      </div>
      <Discoveries context={context} />
      {own && own.seats.length > 1 && (
        <>
          <h2>Crests</h2>
          <ul class="order-list plain">
            {Object.entries(own.crests).map(([crest, seat]) => {
              const pass = draft.choices?.crests.find((order) => order.crest === crest);
              return (
                <li key={crest}>
                  <span>
                    The {capitalizeWord(crest)}’s crest is with <bdi>{match.getSeatName(seat)}</bdi>.
                  </span>
                  {pass && (
                    <button type="button" class="small" onClick={() => sendOrder(pass)}>
                      {capitalizeWord(pass.type)}
                    </button>
                  )}
                </li>
              );
            })}
          </ul>
        </>
      )}
    </>
  );
}
