import { useEffect, useState } from "preact/hooks";
import { ActionList, CollapsibleActions, excludeActions, filterByType, getTerritoryId } from "./action-list";
import { NationName } from "./colors";
import { formatNationNote, rankNations } from "./scores";
import type { ActionChoice, Board, MapSelection, Nation, NationsMatch } from "./types";
import type { DraftState } from "./use-draft";

/** Every open offer, the latest replies, and the nation's ties. */
export function Inbox({ board, draftState }: { board: Board; draftState: DraftState }) {
  const { inbox = [], digest = [], deeds: actions = [], nation } = draftState.choices ?? {};
  const ownNation = board.nations[nation ?? -1];
  const ties = ownNation && formatTies(board, ownNation);
  return (
    <>
      {inbox.map(({ text, answers }) => (
        <div key={text} class="card stack">
          <p>{text}</p>
          <ActionList draftState={draftState} actions={answers} />
        </div>
      ))}
      <div role="status" class="stack">
        {digest.map(({ text, reply: isReply }, index) => isReply && <p key={index}>{text}</p>)}
      </div>
      {!inbox.length && <p class="muted">No offer is open. To make one, pick a neighbour under Nations.</p>}
      {ties && <p>{ties}</p>}
      <ActionList draftState={draftState} actions={filterByType(actions, "leave_alliance", "end_tie", "vote_to_end")} />
    </>
  );
}

interface NationListProps {
  match: NationsMatch;
  board: Board;
  draftState: DraftState;
  onSelect(selection: MapSelection): void;
}

/** The nations by rank, each with its diplomatic actions. */
export function NationList({ match, board, draftState, onSelect }: NationListProps) {
  const [expandedNation, setExpandedNation] = useState<number>();
  useEffect(() => {
    const row = document.querySelector<HTMLElement>('.nation-list [aria-expanded="true"]');
    row?.closest(".panel")?.scrollTo(0, row.offsetTop);
  }, [expandedNation]);
  return (
    <ul class="nation-list plain">
      {rankNations(board).map(([nation, row]) => (
        <li key={nation}>
          <button
            type="button"
            class="quiet"
            aria-expanded={expandedNation === nation}
            onClick={() => setExpandedNation(expandedNation === nation ? undefined : nation)}
          >
            <span class="muted">{row.rank}</span>
            <NationName row={row} />
            <small class="muted">{formatNationNote(match, row)}</small>
            <b>{row.rank ? row.points : row.territories}</b>
          </button>
          {expandedNation === nation && (
            <div class="stack">
              <p class="small">
                Territories: {row.territories}. Savings: {row.savings}. {formatTies(board, row)}{" "}
                {row.capital !== null && (
                  <button type="button" class="small" onClick={() => onSelect({ territory: row.capital ?? -1 })}>
                    Show the capital
                  </button>
                )}
              </p>
              {row === board.nations.at(-1) ? (
                <AlienDeals nation={nation} draftState={draftState} />
              ) : (
                <DiplomacyActions nation={nation} draftState={draftState} />
              )}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The actions that target the aliens, whose index is `nation`. */
function AlienDeals({ nation, draftState }: { nation: number; draftState: DraftState }) {
  const actions = (draftState.choices?.deeds ?? []).filter(({ order }) => "nation" in order && order.nation === nation);
  const landOffers = actions.filter((action) => getTerritoryId(action) !== undefined);
  return (
    <>
      <ActionList draftState={draftState} actions={excludeActions(actions, landOffers)} />
      <CollapsibleActions title="Land for a truce" draftState={draftState} actions={landOffers} />
    </>
  );
}

/** The diplomatic actions that target `nation`. */
export function DiplomacyActions({
  nation,
  draftState,
  except = [],
}: {
  nation: number;
  draftState: DraftState;
  except?: ActionChoice[];
}) {
  const actions = excludeActions(draftState.choices?.deeds ?? [], except).filter(
    (action) => "nation" in action.order && action.order.nation === nation && getTerritoryId(action) === undefined,
  );
  const uncommonActions = actions.filter(
    ({ order, affordable }) =>
      order.type === "give" ||
      order.type === "surrender" ||
      (order.type === "offer" && (order.kind === "service" || (!affordable && order.kind !== "alliance"))),
  );
  return (
    <>
      <ActionList draftState={draftState} actions={excludeActions(actions, uncommonActions)} />
      <CollapsibleActions title="More dealings" draftState={draftState} actions={uncommonActions} />
    </>
  );
}

function formatTies({ nations }: Board, row: Nation) {
  const formatNames = (rows: (Nation | undefined)[]) =>
    new Intl.ListFormat("en").format(rows.map((item) => `the ${item?.name}`));
  const subjects = nations.filter(({ master }) => master !== null && nations[master] === row);
  return [
    row.allies.length > 0 && `Allied with ${formatNames(row.allies.map((ally) => nations[ally]))}.`,
    row.master !== null && `A ${row.tie} of ${formatNames([nations[row.master]])}.`,
    row.truce_until && `A truce with the Hozzlerns lasts through round ${row.truce_until}.`,
    subjects.length > 0 && `Master of ${formatNames(subjects)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
