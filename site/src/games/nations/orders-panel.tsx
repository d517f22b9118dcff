import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readEmbeddedJson } from "../../lib/dom";
import { deferredComponent } from "../../lib/lazy-component";
import { readStorage, writeStorage } from "../../lib/storage";
import { Accounts, Forecast } from "./accounts";
import { ActionList, CollapsibleActions, filterByType, getPanel, getTerritoryId, WIDE_QUERY } from "./action-list";
import { Icon } from "./glyphs";
import type { MapGeometry } from "./map-geometry";
import type { ActionChoice, Choices, MapSelection, View } from "./types";
import type { DraftState } from "./use-draft";

const Suggestion = deferredComponent(async () => (await import("./suggestion")).Suggestion);

const { marks } = readEmbeddedJson<{ marks: Record<string, string> }>("glossary");
const MAX_EXPANDED_DIGEST_LENGTH = 2;
/** The territories in reach beyond this count are in a collapsed list. */
const EXPANDED_ACTION_COUNT = 5;
const HINTS_OFF_KEY = "nations:hints-off";

type SelectHandler = (selection: MapSelection) => void;

interface Props {
  view: View;
  geometry: MapGeometry | undefined;
  draftState: DraftState;
  /** False while the computer's nations move. */
  isSeatAwaited: boolean;
  onSelect: SelectHandler;
  /** Brings a territory into view, without opening its card. */
  onReveal(territory: number | undefined): void;
}

export function OrdersPanel({ view, geometry, draftState, isSeatAwaited, onSelect, onReveal }: Props) {
  const { choices } = draftState;
  const { deeds: actions = [], salvos = [], stage, hint, forecast } = choices ?? {};
  const [hintsOff, setHintsOff] = useState(() => !!readStorage(HINTS_OFF_KEY));
  const inReach = filterByType(actions, "take", "wear_down").sort(
    (a, b) => +b.affordable - +a.affordable || +a.closes_main - +b.closes_main || a.price - b.price,
  );
  const building = filterByType(actions, "revamp", "extend", "fort", "port", "spaceport", "silo");
  const affordableBuilding = building.filter(({ affordable }) => affordable);
  const cheapestBuilding = building.sort((a, b) => a.price - b.price).slice(0, EXPANDED_ACTION_COUNT);
  const affordableStrikeLabels = [...new Set(salvos.filter(({ affordable }) => affordable).map(({ label }) => label))];
  const listProps = { draftState, onGiven: (action: ActionChoice) => onReveal(getTerritoryId(action)) };
  useEffect(() => getPanel()?.scrollTo(0, 0), [stage, view.round]);
  return (
    <>
      {stage === "choosing" && <h2>{choices?.nation === null ? "Choose a nation" : "Take over another nation?"}</h2>}
      {stage !== "moving" && stage !== "choosing" && <p class="muted">{describeMover(view, choices, isSeatAwaited)}</p>}
      {hint && !hintsOff && (
        <p class="notice hint">
          <TerritoryLink territory={hint.place} onSelect={onSelect}>
            {hint.text}
          </TerritoryLink>
        </p>
      )}
      <div class="order-groups">
        <CollapsibleActions
          title="Build"
          actions={affordableBuilding.length ? affordableBuilding : cheapestBuilding}
          {...listProps}
        />
        <CollapsibleActions
          title="Projects"
          actions={filterByType(actions, "research", "station", "quit_moon")}
          draftState={draftState}
        />
        <Suggestion draftState={draftState} />
      </div>
      <CollapsibleActions title="In reach" open actions={inReach.slice(0, EXPANDED_ACTION_COUNT)} {...listProps} />
      <CollapsibleActions
        title={`${inReach.length - EXPANDED_ACTION_COUNT} more in reach`}
        actions={inReach.slice(EXPANDED_ACTION_COUNT)}
        {...listProps}
      />
      {choices && <Digest choices={choices} onSelect={onSelect} />}
      {choices && stage === "moving" ? (
        <Accounts choices={choices} draftState={draftState} />
      ) : (
        <ActionList
          draftState={draftState}
          actions={filterByType(actions, "end", "choose")}
          onGiven={() => onSelect(null)}
        />
      )}
      {affordableStrikeLabels.length > 0 && (
        <p class="small">Ready to fire at the territory that you pick: {affordableStrikeLabels.join(", ")}.</p>
      )}
      {geometry && <TerritorySearch geometry={geometry} onSelect={onSelect} />}
      {forecast && <Forecast forecast={forecast} />}
      <p class="small muted">{view.outlook}</p>
      <details>
        <summary>Key to the map</summary>
        <ul class="key plain small">
          {Object.entries(marks).map(([name, meaning]) => (
            <li key={name}>
              <Icon name={name} /> {meaning}
            </li>
          ))}
        </ul>
      </details>
      <label class="row small">
        <input
          type="checkbox"
          checked={!hintsOff}
          onChange={() => {
            writeStorage(HINTS_OFF_KEY, !hintsOff);
            setHintsOff(!hintsOff);
          }}
        />
        Show hints
      </label>
    </>
  );
}

function describeMover({ board, moving }: View, choices: Choices | null, isSeatAwaited: boolean) {
  const [mover, next] = [moving, choices?.next_nation].map((nation) => board.nations[nation ?? -1]);
  if (next) return `You take over the ${next.name} as the next round begins.`;
  if (!mover && isSeatAwaited) return "Another general is choosing a nation.";
  return mover?.seats.length ? `The ${mover.name} are moving.` : "The other nations are at work.";
}

/** Text that selects `territory` when clicked, if there is one. */
function TerritoryLink({
  territory,
  onSelect,
  children,
}: {
  territory?: number | null;
  onSelect: SelectHandler;
  children: ComponentChildren;
}) {
  if (typeof territory !== "number") return <>{children}</>;
  return (
    <button type="button" class="territory-link" onClick={() => onSelect({ territory })}>
      {children}
    </button>
  );
}

function Digest({ choices: { digest, lost }, onSelect }: { choices: Choices; onSelect: SelectHandler }) {
  if (!digest.length && !lost.length) return null;
  const open = digest.length <= MAX_EXPANDED_DIGEST_LENGTH || digest.some(({ grave }) => grave) || WIDE_QUERY.matches;
  return (
    <details class="digest small" open={open}>
      <summary>
        Since your last turn
        {lost.length > 0 && `: ${lost.length} ${lost.length > 1 ? "territories" : "territory"} lost`}
      </summary>
      <ul class="plain">
        {digest.map(({ text, place: territory, grave }, index) => (
          <li key={index} class={grave ? "error" : ""}>
            <TerritoryLink territory={territory} onSelect={onSelect}>
              {text}
            </TerritoryLink>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Selects a territory by name, as an alternative to tapping the map. */
function TerritorySearch({ geometry, onSelect }: { geometry: MapGeometry; onSelect: SelectHandler }) {
  const territories = [...geometry.territories.values()];
  const collator = new Intl.Collator("en", { sensitivity: "base" });
  function handleChange({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const query = field.value.trim();
    const cell = geometry.drawing.cells.findIndex(([name]) => !collator.compare(name, query));
    field.setCustomValidity(cell < 0 && query ? `The map has no ${query}.` : "");
    if (!field.reportValidity() || cell < 0) return;
    field.value = "";
    onSelect({ territory: cell });
  }
  return (
    <label class="territory-search row small">
      Find a territory
      <input list="territories" autocomplete="off" onChange={handleChange} />
      <datalist id="territories">
        {territories.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
    </label>
  );
}
