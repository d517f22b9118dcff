import { ScoreTable } from "../../match/score-table";
import { NationName } from "./colors";
import type { Board, Nation, NationsMatch, View } from "./types";

const LEADER_COUNT = 5;

/** Sorts by rank. The aliens have no rank, and come first while they are present. */
export const rankNations = ({ nations }: Board) =>
  [...nations.entries()]
    .filter(([, { status }]) => status !== "absent" && status !== "coalesced")
    .sort(([, a], [, b]) => (a.rank ?? 0) - (b.rank ?? 0));

/** Formats a nation's players and status. */
export const formatNationNote = (match: NationsMatch, { seats, status, tie, allies }: Nation) =>
  [...seats.map(match.getSeatName), status === "free" ? (tie ?? (allies.length > 0 && "allied")) : status]
    .filter(Boolean)
    .join(", ");

/** The leading nations, and every player's. */
export function Scores({ match, view, title }: { match: NationsMatch; view: View; title: string }) {
  const rankedNations = rankNations(view.board).filter(
    ([, { rank }]) => rank || !view.outcome || view.outcome === "defeat",
  );
  const rows = rankedNations.filter(([, { seats }], index) => index < LEADER_COUNT || seats.length);
  const resigned = view.outcome ? match.war.seats.filter((seat) => seat.resigned) : [];
  return (
    <>
      <ScoreTable
        class="scores"
        label={title}
        heading={`${title}, of ${rankedNations.filter(([, { rank }]) => rank).length}`}
        holdings="Land"
        rows={rows.map(([nation, row]) => ({
          key: nation,
          rank: row.rank,
          name: (
            <>
              <NationName row={row} /> <small class="muted">{formatNationNote(match, row)}</small>
            </>
          ),
          behindOn: view.outcome && row.behind_on,
          holdings: row.territories,
          points: row.points,
        }))}
      />
      {resigned.length > 0 && <p class="small muted">Resigned: {resigned.map(({ name }) => name).join(", ")}.</p>}
    </>
  );
}
