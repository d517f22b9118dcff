import { callApi, type Schemas } from "../../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { getTournamentUrl } from "../../../lib/club-urls";
import { capitalizeWord, formatCount } from "../../../lib/format";
import { FORMAT_NAMES, LoadError, Section } from "../components";
import { useResource } from "../use-resource";
import type { ClubProps } from "./types";

function StatusTag({ summary }: { summary: Schemas["TournamentSummary"] }) {
  if (summary.status === "open") return <span class="tag prominent">entries open</span>;
  return <span class="tag">{summary.status === "running" ? `round ${summary.round}` : "finished"}</span>;
}

export function Tournaments({ club, path, revisions }: ClubProps) {
  const { value, error } = useResource(
    () => callApi("get", "/api/clubs/{club_id}/tournaments", { path }),
    [revisions.tournaments],
  );
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const openDialog = async () => (await import("./new-tournament")).openTournamentDialog(club);
  const createButton = club.you && (
    <button type="button" aria-disabled={isBusy} onClick={() => isBusy || runAction(openDialog)}>
      New tournament
    </button>
  );
  return (
    <Section title="Tournaments" action={createButton}>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <LoadError error={error} />
      {value?.tournaments.length === 0 && (
        <p class="muted">None yet. A knockout, round robin or league opens its own wars, round after round.</p>
      )}
      <ul class="plain entries">
        {value?.tournaments.map((summary) => (
          <li key={summary.id}>
            <div>
              <a href={getTournamentUrl(summary.id)}>
                <bdi>{summary.name}</bdi>
              </a>
              <div class="small muted">
                {FORMAT_NAMES[summary.format]} · {capitalizeWord(summary.game)} ·{" "}
                {formatCount(summary.entrant_count, "player")}
                {summary.champion !== null && " · won by "}
                {summary.champion !== null && <bdi>{value.people[summary.champion]?.name}</bdi>}
              </div>
            </div>
            <StatusTag summary={summary} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
