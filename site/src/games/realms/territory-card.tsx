import { capitalizeWord, formatCount } from "../../lib/format";
import { Commands } from "./commands";
import type { OrderContext } from "./context";
import { ForceBadge, formatResources, formatStrength, getTerritoryName, RealmName } from "./labels";
import { Purchases } from "./purchases";

/** One territory's contents, its Strength after the user's orders, and every order that targets it. */
export function TerritoryCard({ context, id }: { context: OrderContext; id: string }) {
  const { view, draft } = context;
  const land = view.lands[id];
  if (!land) return null;
  const forecast = draft.choices?.forecasts[id];
  const forces = Object.entries(view.forces).filter(([, force]) => force.at === id);
  const facts = [
    `Yields ${formatResources(land.output)}`,
    land.strongholds && formatCount(land.strongholds, "Stronghold"),
    land.improvement && capitalizeWord(land.improvement),
    land.gateway && "Gateway, which borders every other Gateway",
    land.pillaged && "Pillaged",
    view.discovery?.rumors.includes(id) && "A rumour: a Force standing here may Investigate",
    id === "Crown" && "Worth 3 points",
    id === "Crown" && view.treasure && "Treasure for its first conqueror",
    ...forces.map(([name, force]) => force.invasion_strength > 1 && `${name.toUpperCase()} counts double in a contest`),
  ];
  return (
    <section class="territory stack" aria-label={getTerritoryName(id)}>
      <header>
        <h2>{getTerritoryName(id)}</h2>
        <span class="owner small">
          {land.owner === null ? "Unowned" : <RealmName context={context} realm={land.owner} />}
        </span>
        <button
          type="button"
          class="small quiet"
          aria-label="Close this territory"
          onClick={() => context.selectTerritory(null)}
        >
          ✕
        </button>
      </header>
      {forecast && (
        <p class="forecast" role="status">
          <b class={forecast.strength > 0 ? "" : "open"}>{formatStrength(forecast.strength)}</b>
          <span>
            <strong>Strength {formatStrength(forecast.strength)}</strong>
            {forecast.sum && ` (${forecast.sum})`}. {forecast.advice}
          </span>
        </p>
      )}
      {draft.choices && <Commands context={context} choices={draft.choices} id={id} />}
      {draft.choices && <Purchases context={context} choices={draft.choices} id={id} />}
      <p class="small muted">
        {forces.map(([name]) => (
          <ForceBadge key={name} context={context} force={name} />
        ))}
        {facts.filter(Boolean).join(" · ")}
      </p>
    </section>
  );
}
