import "../../../lib/tap-guard";
import "../clubs.css";
import "./tournament.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../../../lib/api";
import { getClubUrl } from "../../../lib/club-urls";
import { requireElement } from "../../../lib/dom";
import { formatCount } from "../../../lib/format";
import { formatPace } from "../../../lib/pace";
import { FORMAT_NAMES, LoadError, PagePlaceholder } from "../components";
import { PAGE_ID, useResource, useRevisions } from "../use-resource";
import { Changes } from "./changes";
import { DiceCheck } from "./dice";
import { Entries, OwnFixture, WithdrawButton } from "./entries";
import { Bracket, Rounds } from "./fixtures";
import { OrganiserButtons } from "./organiser";
import { Rules } from "./rules";
import { Table } from "./table";
import { getName, type Tournament } from "./types";

function describeTerms({ format, game_title: game, terms, entrants }: Tournament) {
  const tables = format === "league" ? ` at tables of up to ${terms.seats}` : "";
  return `${FORMAT_NAMES[format]}${tables} · ${game}, ${formatPace(terms.pace)} · ${formatCount(entrants.length, "player")}`;
}

function TournamentPage() {
  const [clubId, setClubId] = useState<string>();
  const revisions = useRevisions(clubId);
  const resource = useResource(
    () => callApi("get", "/api/tournaments/{tournament_id}", { path: { tournament_id: PAGE_ID }, anonymous: true }),
    [revisions.tournaments, revisions.members],
  );
  const { value: tournament, error } = resource;
  useEffect(() => {
    setClubId(tournament?.you == null ? undefined : tournament.club);
    if (tournament) document.title = `${tournament.name} · Conquest`;
  }, [tournament]);

  if (!tournament) return <PagePlaceholder noun="tournament" error={error} onRetry={resource.reload} />;
  const props = { tournament, setTournament: resource.setValue };
  const { status, champion, report, format, rounds } = tournament;
  return (
    <>
      <header class="stack">
        <p class="overline">
          <a href={getClubUrl(tournament.club)}>
            ‹ <bdi>{tournament.club_name}</bdi>
          </a>
        </p>
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="muted">{describeTerms(tournament)}</p>
      </header>
      <LoadError error={error} />
      {status === "cancelled" && <p class="notice warn">This tournament was cancelled.</p>}
      {report && (
        <div class="card stack spotlight">
          <p class="overline">{champion === null ? "No champion" : "Champion"}</p>
          {champion !== null && (
            <h2>
              ★ <bdi>{getName(tournament, champion)}</bdi>
            </h2>
          )}
          <p class="report">{report} —&nbsp;Marco</p>
        </div>
      )}
      {status === "open" && <Entries {...props} />}
      {status === "running" && <OwnFixture {...props} />}
      {rounds.length > 0 && (format === "knockout" ? <Bracket {...props} /> : <Table {...props} />)}
      {rounds.length > 0 && <Rounds {...props} />}
      <Changes {...props} />
      <OrganiserButtons {...props} />
      <section class="divided" aria-label="Rules and dice">
        <Rules {...props} />
        <DiceCheck {...props} />
      </section>
      {status === "running" && <WithdrawButton {...props} />}
    </>
  );
}

render(<TournamentPage />, requireElement("#club-root"));
