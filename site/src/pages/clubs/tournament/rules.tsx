import { formatCount } from "../../../lib/format";
import type { Tournament, TournamentProps } from "./types";

const FORMAT_RULES: Record<Tournament["format"], string> = {
  knockout:
    "The winner of each war goes through. A tied war goes to whoever missed fewer turns, then to the earlier in the draw. Byes go to the first drawn.",
  round_robin:
    "Everyone meets once. A win scores 1, a tie ½, and a loss nothing. With an odd number of players, each has one bye, which scores nothing.",
  league:
    "Each war is worth up to 1 point: the share of your rivals that you finish above, with a tie as half. Tables are seated to avoid repeat meetings. A bye scores ½.",
};

export function Rules({ tournament }: TournamentProps) {
  const hours = tournament.round_seconds / 3600;
  const roundLength = hours % 24 ? formatCount(Math.round(hours), "hour") : formatCount(hours / 24, "day");
  return (
    <details open={tournament.status === "open"}>
      <summary>How it is decided</summary>
      <ul class="narrow">
        <li>{FORMAT_RULES[tournament.format]}</li>
        <li>
          A round lasts {roundLength} at most. A war still running then is scored as it stands, even if it is paused or
          someone is on vacation.
        </li>
        <li>Resigning, or holding up the last turn for 72 hours, puts you last in that war with no points.</li>
        <li>Withdrawing, leaving the club or deleting your account forfeits your remaining wars.</li>
      </ul>
    </details>
  );
}
