import { useState } from "preact/hooks";
import { capitalizeWord, formatCount } from "../../lib/format";
import { type Conditions, ConditionsForm } from "./conditions-form";
import type { OrderContext } from "./context";
import { confirmPactOrder } from "./diplomacy";
import { formatResources, glossary, RealmName } from "./labels";

const GIFTS = ["coins", "beans", "riel"] as const;

function GiftForm({ context, to }: { context: OrderContext; to: number }) {
  const { actions } = context.match;
  async function sendGift(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const [coins = 0, beans = 0, riel = 0] = GIFTS.map((name) => Number(new FormData(form).get(name)));
    await actions.sendAction([{ type: "gift", to, coins, beans, riel }]);
    // An unconfirmed gift is resent automatically, so only a refused one stays in the form.
    if (actions.isPending || !actions.error) form.reset();
  }
  return (
    <form class="gift" onSubmit={sendGift}>
      {GIFTS.map((name) => (
        <label key={name} class="field">
          <span>{capitalizeWord(name)}</span>
          <input name={name} type="number" inputMode="numeric" min="0" max="1000000" placeholder="0" />
        </label>
      ))}
      <button type="submit" disabled={actions.isPending}>
        Give
      </button>
    </form>
  );
}

/** One Realm's public facts, and what can be offered to it. */
export function DiplomacyForm({ context, realm }: { context: OrderContext; realm: number }) {
  const { view, draft } = context;
  const [phases, setPhases] = useState(0);
  const [conditions, setConditions] = useState<Conditions | null>(null);
  const { output = {}, strongholds = 0 } = view.realms[realm] ?? {};
  const proposals = (draft.choices?.parleys ?? [])
    .filter(({ type, terms }) => type === "propose" && realm !== view.own?.realm && terms.realms.includes(realm))
    .map(({ terms }) => terms);
  const alliance = proposals.find(({ kind }) => kind === "alliance");
  return (
    <details class="diplomacy-form">
      <summary>
        <RealmName context={context} realm={realm} />
      </summary>
      <div class="stack">
        <p class="small muted">
          Yields {formatResources(output)} a phase, and holds {formatCount(strongholds, "Stronghold")}.
        </p>
        {alliance && view.discovery && (
          <ConditionsForm context={context} partner={realm} conditions={conditions} onChange={setConditions} />
        )}
        {alliance && (
          <div class="row chips">
            <select aria-label="Term" onChange={({ currentTarget }) => setPhases(currentTarget.selectedIndex)}>
              <option>Open</option>
              {Array.from({ length: glossary.longest_bond }, (_, index) => (
                <option key={index}>Bound, {formatCount(index + 1, "phase")}</option>
              ))}
            </select>
            <button
              type="button"
              onClick={() =>
                confirmPactOrder(context, "propose", {
                  ...alliance,
                  phases: phases || null,
                  ...(conditions && { conditions }),
                })
              }
            >
              Offer alliance
            </button>
          </div>
        )}
        <div class="row chips">
          {proposals.map(
            (terms) =>
              terms.kind === "vassalage" && (
                <button
                  key={terms.realms[0]}
                  type="button"
                  class="small"
                  onClick={() => confirmPactOrder(context, "propose", terms)}
                >
                  {terms.realms[0] === realm ? "Demand homage" : "Offer to be their Vassal"}
                </button>
              ),
          )}
        </div>
        {draft.choices?.may_give_to.includes(realm) && <GiftForm context={context} to={realm} />}
      </div>
    </details>
  );
}
