import type { Point } from "../../map/svg";

type Pair = [x: number, y: number];
type DrawnCell = [name: string, continent: string, anchor: number, center: Pair, rings: number[][]];

/** A map's file, as conquest_infra.data_build.nations writes it. */
export interface Drawing {
  width: number;
  height: number;
  cells: DrawnCell[];
  centres: Record<number, Pair>;
  rivers: number[][];
  waters: [number, number, string][];
}

export interface Territory extends Point {
  id: number;
  name: string;
  continent: string;
  cells: number[];
  shape: string;
}

/** One edge of a cell, and the neighboring cell unless the edge is a coast. */
interface CellEdge {
  from: string;
  to: string;
  neighbor?: number;
}

/** The territories of one game: a map's cells, grouped as its splits and merges have left them. */
export class MapGeometry {
  readonly territories = new Map<number, Territory>();
  readonly anchors: number[];
  private readonly edges: CellEdge[][];
  private readonly hitTestContext = document.createElement("canvas").getContext("2d");

  constructor(
    readonly drawing: Drawing,
    regrouped: Record<number, number>,
  ) {
    const { cells, centres } = drawing;
    this.anchors = cells.map(([, , anchor], cell) => regrouped[cell] ?? anchor);
    this.edges = buildCellEdges(cells);
    const changedIds = new Set(Object.entries(regrouped).flatMap(([cell, anchor]) => [cells[+cell]?.[2], anchor]));
    cells.forEach(([name, continent, , cellCenter], id) => {
      if (this.anchors[id] !== id) return;
      const [x, y] = (!changedIds.has(id) && centres[id]) || cellCenter;
      this.territories.set(id, { id, name, continent, x, y, cells: [], shape: "" });
    });
    this.anchors.forEach((anchor, cell) => void this.territories.get(anchor)?.cells.push(cell));
    for (const territory of this.territories.values()) territory.shape = this.buildOutline([territory.id]);
  }

  /** The closed outline of some territories, without the lines between them. */
  buildOutline(ids: number[]) {
    return this.buildCellOutline(new Set(ids.flatMap((id) => this.territories.get(id)?.cells ?? [])));
  }

  buildCellOutline(cells: Set<number>) {
    const nextCorners = new Map<string, string[]>();
    for (const { from, to, neighbor } of [...cells].flatMap((cell) => this.edges[cell] ?? [])) {
      if (neighbor === undefined || !cells.has(neighbor)) nextCorners.set(from, [...(nextCorners.get(from) ?? []), to]);
    }
    let path = "";
    for (const [start, exits] of nextCorners) {
      while (exits.length) {
        path += `M${start}`;
        for (let corner = exits.pop(); corner && corner !== start; corner = nextCorners.get(corner)?.pop())
          path += ` ${corner}`;
        path += "z";
      }
    }
    return path;
  }

  /** Returns the territories that share a land border with territory `id`, with repetitions. */
  listNeighbors(id: number) {
    const edges = this.territories.get(id)?.cells.flatMap((cell) => this.edges[cell] ?? []) ?? [];
    return edges.flatMap(({ neighbor = -1 }) => this.anchors[neighbor] ?? []).filter((anchor) => anchor !== id);
  }

  getCellCenter(cell: number): Point {
    const [x = 0, y = 0] = this.drawing.cells[cell]?.[3] ?? [];
    return { x, y };
  }

  /** Returns the territory whose markers are at a point, else the one containing it, else one within `tolerance`. */
  findTerritoryAt({ x, y }: Point, tolerance: number) {
    const getDistance = (territory: Territory) => Math.hypot(territory.x - x, territory.y - y);
    const nearest = [...this.territories.values()].sort((a, b) => getDistance(a) - getDistance(b)).slice(0, 20);
    const containing = nearest.find(({ shape }) => this.hitTestContext?.isPointInPath(new Path2D(shape), x, y));
    return (
      nearest.find((territory) => getDistance(territory) < tolerance / 2) ??
      containing ??
      nearest.find((territory) => getDistance(territory) < tolerance)
    );
  }
}

function buildCellEdges(cells: DrawnCell[]): CellEdge[][] {
  const owners = new Map<string, number>();
  const edges = cells.map(([, , , , rings], cell) =>
    rings.flatMap((ring) => {
      const corners = Array.from(
        { length: ring.length / 2 },
        (_, index) => `${ring[2 * index]},${ring[2 * index + 1]}`,
      );
      return corners.map((from, index): CellEdge => {
        const to = corners[(index + 1) % corners.length] ?? from;
        owners.set(`${from} ${to}`, cell);
        return { from, to };
      });
    }),
  );
  for (const edge of edges.flat()) edge.neighbor = owners.get(`${edge.to} ${edge.from}`);
  return edges;
}
