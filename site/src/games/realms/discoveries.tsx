import { capitalizeWord } from "../../lib/format";
import type { OrderContext } from "./context";
import { getRealmName, getTerritoryName, glossary } from "./labels";

/** What the viewer knows of the unknown scrolls and the hidden sites. */
export function Discoveries({ context }: { context: OrderContext }) {
  const { discovery } = context.view;
  if (!discovery) return null;
  const effects: Record<string, string | undefined> = discovery.effects;
  const unlearned = glossary.unknown_spells.filter((spell) => !effects[spell]);
  return (
    <>
      <h2>Scrolls and sites</h2>
      <ul class="order-list plain small" aria-label="Discoveries">
        {Object.entries(effects).map(([spell, effect = ""]) => (
          <li key={spell}>
            <span>
              <b>{capitalizeWord(spell)}</b> is {capitalizeWord(effect)}, which {glossary.effects[effect]}.
            </span>
          </li>
        ))}
        {unlearned.length > 0 && <li class="muted">Not yet cast: {unlearned.map(capitalizeWord).join(", ")}.</li>}
        {discovery.finds.map(({ realm, territory, kind }) => (
          <li key={`${realm} ${territory}`}>
            <span>
              <b>{getTerritoryName(territory)}</b>: <bdi>{getRealmName(context, realm)}</bdi> found{" "}
              {glossary.sites[kind]}.
              {glossary.wares[kind] && <small class="muted">{glossary.wares[kind].effect}</small>}
            </span>
          </li>
        ))}
        {discovery.rumors.length > 0 && (
          <li class="muted">
            Rumours to Investigate, marked ? on the map: {discovery.rumors.map(getTerritoryName).sort().join(", ")}.
          </li>
        )}
      </ul>
    </>
  );
}
