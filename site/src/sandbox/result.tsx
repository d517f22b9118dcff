import type { ComponentChildren } from "preact";
import { GeneralName } from "../match/general-name";
import { ScoreTable } from "../match/score-table";
import type { SandboxSession } from "./session";

/** The scores of a position in which the game is over. */
export function Result({ session, customScores }: { session: SandboxSession; customScores?: ComponentChildren }) {
  const rows = session.node.position.standings.map(({ seat, rank, behind_on, holdings, points }) => ({
    key: seat,
    name: <GeneralName match={session} seat={seat} />,
    behindOn: behind_on,
    rank,
    holdings,
    points,
  }));
  return (
    <>
      <h2>The game is over</h2>
      {customScores ?? <ScoreTable label="Final scores" holdings={session.config.holdingsLabel} rows={rows} />}
    </>
  );
}
