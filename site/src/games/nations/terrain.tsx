import { getTintProps } from "./colors";
import type { MapGeometry } from "./map-geometry";
import type { Board } from "./types";

const RIVER_BENDS_PER_MAP_WIDTH = 130;

export const listWaterLinks = (geometry: MapGeometry, board: Board) =>
  [...geometry.drawing.waters, ...board.built_links].filter(([a, b]) => geometry.anchors[a] !== geometry.anchors[b]);

/** Groups territory IDs by nation, given a mapping from territory to nation. */
function groupByNation(nationByTerritory: Record<number, number>) {
  const groups = new Map<number, number[]>();
  for (const [territory, nation] of Object.entries(nationByTerritory))
    groups.set(nation, [...(groups.get(nation) ?? []), +territory]);
  return [...groups];
}

/** The land, who holds it, the borders and the links over water. */
export function Terrain({ geometry, board }: { geometry: MapGeometry; board: Board }) {
  const territories = [...geometry.territories.values()];
  const landPath = territories.map(({ shape }) => shape).join("");
  const buildCoastline = (name: string) =>
    geometry.buildOutline(territories.filter((territory) => territory.continent === name).map(({ id }) => id));
  const coastline = geometry.buildOutline([...geometry.territories.keys()]);
  const continents = new Set(territories.map(({ continent }) => continent));
  const nationShapes = groupByNation(board.holders).map(
    ([nation, territoryIds]) => [nation, geometry.buildOutline(territoryIds)] as const,
  );
  return (
    <>
      <rect class="sea" width="100%" height="100%" />
      <rect class="waves" width="100%" height="100%" />
      <path class="shallows" d={coastline} />
      <path class="shallows inner" d={coastline} />
      <path class="moon-backdrop" d={buildCoastline("Moon")} />
      <path class="land" d={landPath} />
      {nationShapes.map(([nation, shape]) => (
        <path key={nation} {...getTintProps(board.nations[nation], "realm")} d={shape} />
      ))}
      <path class="cut-off" d={geometry.buildOutline(board.cut_off)} />
      <path class="downwind" d={geometry.buildOutline(Object.keys(board.downwind).map(Number))} />
      <path class="fallout" d={geometry.buildOutline(Object.keys(board.fallout).map(Number))} />
      <path class="lines" d={landPath} />
      {groupByNation(board.borders).map(([nation, inside]) => (
        <g key={nation} {...getTintProps(board.nations[nation])}>
          <clipPath id={`border-${nation}`}>
            <path d={geometry.buildOutline(inside)} />
          </clipPath>
          <path class="border" d={geometry.buildOutline(inside)} clip-path={`url(#border-${nation})`} />
        </g>
      ))}
      <path class="continents" d={[...continents].map(buildCoastline).join("")} />
      <path class="nation-outlines" d={nationShapes.map(([, shape]) => shape).join("")} />
      <path
        class="rivers"
        d={geometry.drawing.rivers.map((river) => buildRiverPath(river, geometry.drawing.width)).join("")}
      />
      {listWaterLinks(geometry, board).map(([a, b, kind]) => (
        <path key={`${a} ${b}`} class={`water ${kind}`} d={buildLinkPath(geometry, a, b)} />
      ))}
    </>
  );
}

/** Returns a smooth path that meanders about the straight borders along `river`, a flat list of x and y. */
function buildRiverPath(river: number[], mapWidth: number) {
  let path = `M${river.slice(0, 2)}`;
  let side = 1;
  for (let index = 2; index < river.length; index += 2) {
    const [x = 0, y = 0, toX = 0, toY = 0] = river.slice(index - 2);
    const bendCount = Math.ceil((Math.hypot(toX - x, toY - y) * RIVER_BENDS_PER_MAP_WIDTH) / mapWidth);
    const [dx, dy] = [(toX - x) / bendCount, (toY - y) / bendCount];
    for (let bend = 0; bend < bendCount; bend++, side = -side)
      path += `q${dx / 2 + (side * dy) / 4} ${dy / 2 - (side * dx) / 4} ${dx} ${dy}`;
  }
  return path;
}

/** Returns the shortest SVG path between two cells, which may wrap around the edge of the map. */
function buildLinkPath(geometry: MapGeometry, fromCell: number, toCell: number) {
  const [a, b, { width }] = [geometry.getCellCenter(fromCell), geometry.getCellCenter(toCell), geometry.drawing];
  const wrapOffset = Math.round((b.x - a.x) / width) * width;
  return `M${a.x},${a.y} ${b.x - wrapOffset},${b.y}${wrapOffset ? `M${a.x + wrapOffset},${a.y} ${b.x},${b.y}` : ""}`;
}
