import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../lib/api";
import { formatCount } from "../../lib/format";
import { fetchJson } from "../../lib/http";
import { GeneralName } from "../../match/general-name";
import type { MatchStore } from "../../match/store";
import { Resources } from "./components";
import { getGlossaryEntry, listAgentsAndAssets } from "./labels";
import type { BoardContext } from "./types";

type Adjacency = Pick<Schemas["Map"], "borders" | "straits">;

function listNeighborNames(id: string, { borders, straits }: Adjacency, names: BoardContext["names"]) {
  return borders
    .filter((pair) => pair.includes(id))
    .map(([a, b]) => {
      const bySea = straits.some(({ between }) => between.includes(a) && between.includes(b));
      return `${names[a === id ? b : a]}${bySea ? " (by sea)" : ""}`;
    });
}

interface Props {
  boardContext: BoardContext;
  match: MatchStore;
  onPick(province: string): void;
}

/** The whole board as text, grouped by owner, so that the game is playable with a screen reader. */
export function ProvinceList({ boardContext, match, onPick }: Props) {
  const { view, names, glossary, seat } = boardContext;
  const [adjacency, setAdjacency] = useState<Adjacency | null>();
  useEffect(() => {
    if (match.host) return setAdjacency(match.host.map);
    fetchJson<Adjacency>(`/wars/${match.war.id}/map.json`).then(setAdjacency, () => setAdjacency(null));
  }, []);
  const owners = [...view.generals.keys(), null].sort((a, b) => Number(b === seat) - Number(a === seat));
  return (
    <>
      {adjacency === null && (
        <p class="notice warn">The borders could not be loaded. Open this panel again to retry.</p>
      )}
      {owners.map((owner) => {
        const ownedProvinces = Object.entries(view.provinces).filter(([, province]) => province.owner === owner);
        const general = view.generals[owner ?? -1];
        if (!ownedProvinces.length) return null;
        return (
          <div key={owner}>
            <div class="row spread divided">
              <h2>{owner === null ? "Neutral" : <GeneralName match={boardContext} seat={owner} />}</h2>
              {general && <Resources amounts={general} />}
            </div>
            {general && (
              <p class="small muted">
                {general.score.points} points: {general.score.province_points} for provinces,{" "}
                {general.score.capital_points} for capitals, {general.score.hoard_points} for savings.
                {owner === view.initiative && " Holds the initiative."}
                {general.probes.map((rival) => ` Has probed ${boardContext.getSeatName(rival)}: 1/2.`)}
              </p>
            )}
            <ul class="plain">
              {ownedProvinces.map(([id, province]) => (
                <li key={id} class="option">
                  <div class="row">
                    <button type="button" class="small" onClick={() => onPick(id)}>
                      {names[id]}
                    </button>
                    {view.generals.some(({ capital }) => capital === id) && <span class="tag">★ capital</span>}
                    <span class="order-title">
                      {[
                        formatCount(province.units.soldier ?? 0, "soldier"),
                        ...listAgentsAndAssets(province).map(
                          ([piece, count]) =>
                            `${getGlossaryEntry(glossary, piece).name.toLowerCase()}${count > 1 ? ` ×${count}` : ""}`,
                        ),
                      ].join(", ")}
                    </span>
                    <Resources amounts={province} />
                  </div>
                  {adjacency && <p class="muted">Borders {listNeighborNames(id, adjacency, names).join(", ")}.</p>}
                </li>
              ))}
            </ul>
          </div>
        );
      })}
    </>
  );
}
