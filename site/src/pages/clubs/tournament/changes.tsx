import type { Schemas } from "../../../lib/api";
import { formatLocalTime } from "../../../lib/time";
import { Section } from "../components";
import { getName, type Tournament, type TournamentProps } from "./types";

function describeChange(tournament: Tournament, { kind, round, people = [], deadline }: Schemas["Intervention"]) {
  const names = people.map((person) => getName(tournament, person));
  const roundName = tournament.rounds[round - 1]?.name;
  return {
    extended: `moved the deadline to ${formatLocalTime(deadline ?? 0)} (${roundName})`,
    replaced: `replaced ${names[0]} with ${names[1]} (${roundName})`,
    corrected: `set a result, in the order ${names.join(", ")} (${roundName})`,
    cancelled: "cancelled the tournament",
  }[kind];
}

export function Changes({ tournament }: TournamentProps) {
  if (!tournament.changes.length) return null;
  return (
    <Section title="Changes by the organiser">
      <ul class="plain entries">
        {tournament.changes.map((change) => (
          <li>
            <div>
              <bdi>{getName(tournament, change.by)}</bdi> {describeChange(tournament, change)}.
              <div class="small muted">
                {formatLocalTime(change.at)}
                {change.reason && " · "}
                <bdi>{change.reason}</bdi>
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
