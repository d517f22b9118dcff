import type { OrderContext } from "./context";
import { describeOrder, describeWithForce, ForceBadge, glossary } from "./labels";
import { getOrderForce, isDeepEqual } from "./orders";
import type { Choices, Order, View } from "./types";

export interface TerritoryProps {
  context: OrderContext;
  choices: Choices;
  id: string;
}

type Command = [label: string, order: Order];

function CommandButton({ context, command: [label, order] }: { context: OrderContext; command: Command }) {
  const { draft, view } = context;
  const draftLine = draft.lines.find(([first]) => first && isDeepEqual(first, order));
  const isSealed = view.own?.orders.some((sealedOrder) => isDeepEqual(sealedOrder, order));
  return (
    <button
      type="button"
      class="small"
      aria-label={describeWithForce(context, order)}
      title={glossary.orders[label === "Pillage" ? "pillage" : order.type]?.effect}
      aria-pressed={!!(draftLine || isSealed)}
      disabled={isSealed || draft.isSealing}
      onClick={() => (draftLine ? draft.removeLine(draftLine) : draft.addLine([order]))}
    >
      {label}
    </button>
  );
}

const isFriendly = ({ pacts, phase }: View, realm?: number, owner?: number | null) =>
  owner === realm ||
  pacts.some(({ terms, first }) => first <= phase && terms.realms.every((party) => party === realm || party === owner));

/** Returns one Force's commands for a territory, as [common, uncommon]. */
function buildCommands(
  { context: { view, draft }, choices, id }: TerritoryProps,
  force: string,
): [Command[], Command[]] {
  const { borders = [], routes = [], leaders = [] } = choices.forces[force] ?? {};
  const { at: position, realm } = view.forces[force] ?? {};
  const attack: Order = { type: "attack", force, target: id };
  if (position === id) {
    const buildStayOrder = (type: "fortify" | "disband" | "investigate"): Order => ({ type, force });
    const common: Command[] = [["Fortify", buildStayOrder("fortify")]];
    if (view.discovery?.rumors.includes(id)) common.push(["Investigate", buildStayOrder("investigate")]);
    return [
      common,
      [
        ["Pillage", attack],
        ["Disband", buildStayOrder("disband")],
      ],
    ];
  }
  const moves = routes
    .filter(({ path }) => path.at(-1) === id)
    .map(({ path, riel }): Command => [riel ? `Move, ${riel} Riel` : "Move", { type: "move", force, path }]);
  if (!borders.includes(id)) return [moves, []];
  const orders = [...(view.own?.orders ?? []), ...draft.orders];
  const isInvading = (leader: string) =>
    orders.some((order) => isDeepEqual(order, { type: "invade", force: leader, target: id }));
  const buildSupports = (leaderIds: string[]) =>
    leaderIds.map((leader): Command => [`Support ${leader.toUpperCase()}`, { type: "support", force, leader }]);
  const strikes: Command[] = [
    ["Invade", { type: "invade", force, target: id }],
    ["Attack", attack],
  ];
  const adjacentLeaders = leaders.filter((leader) => choices.forecasts[id]?.bordering.includes(leader));
  const [common, uncommon] = isFriendly(view, realm, view.lands[id]?.owner) ? [moves, strikes] : [strikes, moves];
  return [
    [...common, ...buildSupports(adjacentLeaders.filter(isInvading))],
    [...uncommon, ...buildSupports(adjacentLeaders.filter((leader) => !isInvading(leader)))],
  ];
}

function CommandRows({ context, rows }: { context: OrderContext; rows: [force: string, commands: Command[]][] }) {
  const orders = [...(context.view.own?.orders ?? []), ...context.draft.orders];
  return (
    <ul class="commands plain">
      {rows.map(([force, commands]) => {
        const otherOrder = orders.find(
          (order) => getOrderForce(order) === force && !commands.some(([, offered]) => isDeepEqual(order, offered)),
        );
        const shared = context.view.own?.ordered_by_others.includes(force);
        return (
          <li key={force}>
            <ForceBadge context={context} force={force} />
            {commands.map((command) => (
              <CommandButton key={command[0]} context={context} command={command} />
            ))}
            {otherOrder && <small class="muted">has: {describeOrder(context, otherOrder)}</small>}
            {shared && <small class="warn">ordered by the Realm that shares it</small>}
          </li>
        );
      })}
    </ul>
  );
}

export function Commands(props: TerritoryProps) {
  const { context, choices, id } = props;
  const commandsByForce = Object.keys(choices.forces).map((force) => [force, buildCommands(props, force)] as const);
  const getRows = (groupIndex: 0 | 1) =>
    commandsByForce.flatMap(([force, commands]): [string, Command[]][] =>
      commands[groupIndex].length ? [[force, commands[groupIndex]]] : [],
    );
  const standsHere = commandsByForce.some(([force]) => context.view.forces[force]?.at === id);
  if (!getRows(0).length && !getRows(1).length)
    return commandsByForce.length ? <p class="small muted">None of your Forces is in reach.</p> : null;
  return (
    <>
      {standsHere && <p class="small muted">To send a Force out, tap where it should go or strike.</p>}
      <CommandRows context={context} rows={getRows(0)} />
      {getRows(1).length > 0 && (
        <details key={id}>
          <summary>Other orders</summary>
          <CommandRows context={context} rows={getRows(1)} />
        </details>
      )}
    </>
  );
}
