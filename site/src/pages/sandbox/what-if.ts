import type { SandboxSession } from "../../sandbox/session";
import type { BotLevel, GameName, Move, MoveNode, OrdersBySeat, Scenario } from "../../sandbox/types";

export const GAME_NAMES: GameName[] = ["conquest", "domination", "realms", "cube", "nations"];
const MAX_NODE_COUNT = 2000;

/** A `MoveNode` without its results. `parent` is the index of an earlier node. */
type SavedNode = Omit<MoveNode, "parent" | "position" | "steps"> & { parent?: number };

/** Everything that reproduces a sandbox: the content of a link and of a file. It holds no player's name. */
export interface WhatIf {
  game: GameName;
  /** The war that supplies the map and the seats' names. */
  war?: string;
  /** True if the root lacks what its author could not see in a live war. */
  is_redacted?: boolean;
  /** The move that was really played from the root. */
  given?: Move | null;
  nodes: SavedNode[];
  current: number;
  seat?: number | null;
  /** Defaults to a normal bot for every seat but `seat`. */
  bots?: Record<number, BotLevel>;
  location_names?: Record<string, string>;
}

/** A link or a file that cannot be opened. The message is for the user. */
export class InvalidWhatIfError extends Error {}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Returns each seat's orders in `move`. A sequential game's form holds only the first action. */
export function listDrafts(move: Move | null | undefined, isSealed: boolean): OrdersBySeat {
  const drafts: OrdersBySeat = {};
  const submissions = Object.entries(move?.orders ?? {}).map(([seat, orders]) => ({ seat: Number(seat), orders }));
  for (const { seat, orders } of [...(move?.actions ?? []), ...submissions].slice(0, isSealed ? undefined : 1))
    if (Array.isArray(orders)) drafts[seat] = [...(drafts[seat] ?? []), ...orders];
  return drafts;
}

export const createRootNode = (scenario: Scenario, drafts: OrdersBySeat): SavedNode => ({ scenario, turn: 0, drafts });

export function saveSession(initial: WhatIf, session: SandboxSession): WhatIf {
  const { nodes, node, seat, bots, api } = session;
  return {
    ...initial,
    nodes: nodes.map(({ parent, position, steps, ...saved }) => ({
      ...saved,
      parent: parent ? nodes.indexOf(parent) : undefined,
    })),
    current: nodes.indexOf(node),
    location_names: api.locationNames,
    seat,
    bots,
  };
}

export function buildTree({ nodes: savedNodes, current }: WhatIf) {
  const nodes: MoveNode[] = [];
  for (const { parent = -1, move, scenario, turn, isAutomatic, drafts } of savedNodes)
    nodes.push({ parent: nodes[parent] ?? null, move, scenario, turn, isAutomatic, drafts });
  return { nodes, currentIndex: current };
}

/** Checks the structure that the page relies on. The server validates the positions and the moves. */
export function parseWhatIf(value: unknown): WhatIf {
  const whatIf = (isObject(value) ? value : {}) as Partial<WhatIf>;
  const { game, war, nodes, current, seat, bots, given, location_names } = whatIf;
  const isIndex = (index: unknown, count: number) =>
    Number.isInteger(index) && Number(index) >= 0 && Number(index) < count;
  const isMove = (move: unknown) =>
    isObject(move) && Array.isArray(move.actions ?? []) && (move as Move).actions?.every(isObject) !== false;
  const isNode = (node: SavedNode, index: number) =>
    isObject(node) &&
    isObject(node.drafts) &&
    Object.values(node.drafts).every(Array.isArray) &&
    Number.isInteger(node.turn) &&
    (index ? isIndex(node.parent, index) : node.parent === undefined) &&
    (node.scenario ? isObject(node.scenario) && !node.move : index > 0 && isMove(node.move));
  const checks = {
    game: GAME_NAMES.includes(game as GameName),
    war: war === undefined || /^[0-9a-f]{20}$/.test(war),
    nodes: Array.isArray(nodes) && nodes.length <= MAX_NODE_COUNT && nodes.every(isNode),
    current: isIndex(current, nodes?.length ?? 0),
    seat: seat == null || Number.isInteger(seat),
    bots: isObject(bots ?? {}),
    given: isMove(given ?? {}),
    location_names: isObject(location_names ?? {}),
  };
  const [invalidField] = Object.entries(checks).find(([, isValid]) => !isValid) ?? [];
  if (invalidField)
    throw new InvalidWhatIfError(`This sandbox cannot be opened: its field "${invalidField}" is invalid.`);
  return whatIf as WhatIf;
}
