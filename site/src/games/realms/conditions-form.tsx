import { capitalizeWord } from "../../lib/format";
import type { OrderContext } from "./context";
import { getRealmName, getTerritoryName, glossary, sortByName } from "./labels";
import type { Terms } from "./types";

export type Conditions = Required<NonNullable<Terms["conditions"]>>;

const NO_CONDITIONS: Conditions = { passage_only: false, tribute: null, common_enemy: null, off_limits: [] };
const DEFAULT_TRIBUTE = { coins: 10, beans: 0 };

interface Props {
  context: OrderContext;
  partner: number;
  /** Null if no condition is set. */
  conditions: Conditions | null;
  onChange(conditions: Conditions | null): void;
}

const parseRealm = (value: string) => (value ? Number(value) : null);

/** Edits the conditions of an alliance to offer to `partner`. */
export function ConditionsForm({ context, partner, conditions, onChange }: Props) {
  const { view } = context;
  const current = conditions ?? NO_CONDITIONS;
  const { tribute, off_limits: offLimits } = current;
  function updateConditions(changes: Partial<Conditions>) {
    const updated = { ...current, ...changes };
    onChange(JSON.stringify(updated) === JSON.stringify(NO_CONDITIONS) ? null : updated);
  }
  function setPayer(payer: number | null) {
    updateConditions({ tribute: payer === null ? null : { ...DEFAULT_TRIBUTE, ...tribute, payer } });
  }
  const thirdRealms = view.realms.flatMap(({ playing: isPlaying }, realm) =>
    isPlaying && realm !== partner && realm !== view.own?.realm ? [realm] : [],
  );
  const unlistedTerritories = sortByName(Object.keys(view.lands).filter((id) => !offLimits.includes(id)));
  return (
    <fieldset class="stack">
      <legend>Conditions, all optional</legend>
      <label>
        <input
          type="checkbox"
          checked={current.passage_only}
          onChange={({ currentTarget }) => updateConditions({ passage_only: currentTarget.checked })}
        />{" "}
        Passage only: no striking from the ally’s land
      </label>
      <label class="field">
        <span>Tribute each phase</span>
        <select
          value={tribute?.payer ?? ""}
          onChange={({ currentTarget }) => setPayer(parseRealm(currentTarget.value))}
        >
          <option value="">None</option>
          <option value={view.own?.realm}>We pay</option>
          <option value={partner}>They pay</option>
        </select>
      </label>
      {tribute && (
        <div class="gift">
          {(["coins", "beans"] as const).map((name) => (
            <label key={name} class="field">
              <span>{capitalizeWord(name)} due</span>
              <input
                type="number"
                inputMode="numeric"
                min="0"
                max={glossary.max_tribute}
                placeholder="0"
                value={tribute[name] || ""}
                onInput={({ currentTarget }) =>
                  updateConditions({ tribute: { ...tribute, [name]: Number(currentTarget.value) } })
                }
              />
            </label>
          ))}
        </div>
      )}
      {thirdRealms.length > 0 && (
        <label class="field">
          <span>Common enemy</span>
          <select
            value={current.common_enemy ?? ""}
            onChange={({ currentTarget }) => updateConditions({ common_enemy: parseRealm(currentTarget.value) })}
          >
            <option value="">None</option>
            {thirdRealms.map((realm) => (
              <option key={realm} value={realm}>
                {getRealmName(context, realm)}
              </option>
            ))}
          </select>
        </label>
      )}
      <label class="field">
        <span>Land off limits</span>
        <select
          value=""
          disabled={offLimits.length >= glossary.max_off_limits_count}
          onChange={({ currentTarget }) => updateConditions({ off_limits: [...offLimits, currentTarget.value] })}
        >
          <option value="">Add…</option>
          {unlistedTerritories.map((id) => (
            <option key={id} value={id}>
              {getTerritoryName(id)}
            </option>
          ))}
        </select>
      </label>
      <div class="row chips">
        {offLimits.map((id) => (
          <button
            key={id}
            type="button"
            class="small"
            aria-label={`Remove ${getTerritoryName(id)}`}
            onClick={() => updateConditions({ off_limits: offLimits.filter((other) => other !== id) })}
          >
            {getTerritoryName(id)} ✕
          </button>
        ))}
      </div>
    </fieldset>
  );
}
