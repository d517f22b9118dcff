import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActionList, CollapsibleActions, excludeActions, filterByType, getTerritoryId } from "./action-list";
import { NationName } from "./colors";
import { DiplomacyActions } from "./diplomacy";
import type { Territory } from "./map-geometry";
import type { ActionChoice, Board } from "./types";
import type { DraftState } from "./use-draft";

const CAPITALS = { full: "Capital", six_pointed: "Six-pointed capital", secondary: "Secondary capital" };

interface Props {
  board: Board;
  draftState: DraftState;
  onClose(): void;
}

function Card({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    card.current?.focus({ preventScroll: true });
    card.current?.parentElement?.scrollTo(0, 0);
  }, [title]);
  function closeCard() {
    card.current?.parentElement?.focus({ preventScroll: true });
    onClose();
  }
  return (
    <section
      class="selection-card stack"
      aria-label={title}
      ref={card}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && closeCard()}
    >
      <div class="row spread">
        <h2>{title}</h2>
        <button type="button" class="small quiet" aria-label={`Close ${title}`} onClick={closeCard}>
          ✕
        </button>
      </div>
      {children}
    </section>
  );
}

/** One territory's contents and every action that targets it. */
export function TerritoryCard({
  territory,
  board,
  draftState,
  onClose,
  onShowCells,
}: Props & { territory: Territory; onShowCells(shown: boolean): void }) {
  const { id } = territory;
  const { deeds: actions = [], salvos = [], hint } = draftState.choices ?? {};
  const [holder, border] = [board.holders[id], board.borders[id]];
  const [capitalOwner, capital] = board.capitals[id] ?? [];
  const renderNation = (nation = -1) => <NationName row={board.nations[nation]} />;
  const forts = board.forts[id];

  const ownNation = draftState.choices?.nation;
  const [ownRow, holderRow] = [ownNation, holder].map((nation) => board.nations[nation ?? -1]);
  const relation = ownRow?.allies.includes(holder ?? -1)
    ? ", your allies"
    : ownRow &&
      (holderRow?.master === ownNation ? `, your ${holderRow?.tie}` : ownRow.master === holder && ", your masters");
  const possessive = holder === ownNation ? "your" : "their";

  const territoryActions = actions.filter(
    (action) => getTerritoryId(action) === id || ("other" in action.order && action.order.other === id),
  );
  const hintedActions = actions.filter(
    ({ order }) => hint?.place === id && JSON.stringify(order) === JSON.stringify(hint.order),
  );
  const takeover = filterByType(actions, "choose").filter(({ order }) => "nation" in order && order.nation === holder);
  const strikes = salvos
    .filter(({ targets }) => targets.includes(id))
    .map(
      ({ weapon, warnings, ...salvo }): ActionChoice => ({
        ...salvo,
        closes_main: false,
        final: false,
        warning: warnings[id] ?? "",
        order: { type: "nuke", weapon, territory: id },
      }),
    );
  const uncommonActions = filterByType(
    territoryActions,
    "merge",
    "move_capital",
    "retract",
    "dismantle",
    "ocean_port",
    "offer",
  );
  const splits = filterByType(territoryActions, "split");

  return (
    <Card title={territory.name} onClose={onClose}>
      <p class="small">
        {territory.continent}.{" "}
        {board.fallout[id] ? (
          `Fallout until round ${board.fallout[id]}`
        ) : holder === undefined ? (
          "Empty"
        ) : holder === ownNation ? (
          "Yours"
        ) : (
          <>
            Held by the {renderNation(holder)}
            {relation}
          </>
        )}
        .
        {capital && (
          <>
            {" "}
            {CAPITALS[capital]}
            {capitalOwner !== holder && <> of the {renderNation(capitalOwner)}</>}.
          </>
        )}
        {border !== undefined && (
          <> Inside {border === holder ? `${possessive} border` : <>the border of the {renderNation(border)}</>}.</>
        )}
        {forts && (forts > 1 ? ` ${forts} forts.` : " One fort.")}
        {board.silos.includes(id) && " A silo."}
        {board.spaceports.includes(id) && " A spaceport."}
        {board.cut_off.includes(id) && ` Cut off from ${possessive} capital.`}
        {board.downwind[id] && ` Fallout reaches it in round ${board.downwind[id]}.`}
      </p>
      <ActionList
        draftState={draftState}
        actions={[...hintedActions, ...excludeActions(territoryActions, hintedActions, uncommonActions, splits)]}
      />
      <CollapsibleActions
        title="Nuclear strikes"
        open={holder !== ownNation}
        draftState={draftState}
        actions={strikes}
      />
      <CollapsibleActions title="More orders" draftState={draftState} actions={uncommonActions} />
      <CollapsibleActions title="Split it" draftState={draftState} actions={splits} onToggle={onShowCells} />
      {capitalOwner !== undefined && (capitalOwner === holder || board.nations[capitalOwner]?.status === "occupied") ? (
        <DiplomacyActions nation={capitalOwner} draftState={draftState} except={hintedActions} />
      ) : (
        <ActionList draftState={draftState} actions={takeover} />
      )}
    </Card>
  );
}

export function CraftCard({ craft, board, draftState, onClose }: Props & { craft: Board["craft"][number] }) {
  const actions =
    draftState.choices?.deeds.filter(({ order }) => "craft" in order && order.craft === craft.number) ?? [];
  return (
    <Card title={craft.hit_points === null ? "A station" : `A ship of ${craft.hit_points} HP`} onClose={onClose}>
      <p class="small">
        Held by the <NationName row={board.nations[craft.owner]} />.{craft.silos > 0 && ` Silos: ${craft.silos}.`}
        {draftState.choices?.stage === "moving" &&
          !actions.length &&
          craft.owner !== draftState.choices.nation &&
          " Only a rival with a spaceport can attack it."}
      </p>
      <ActionList draftState={draftState} actions={actions} />
    </Card>
  );
}
