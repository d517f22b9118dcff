import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { callApi } from "../lib/api";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";
import { getTeamLetter } from "../lib/format";
import { ProfileLink, ProfileLinks } from "../lib/profile-link";
import { generateSalt } from "../lib/salt";
import { ClubLink } from "./club-link";
import { CreditNotice } from "./credit-notice";
import { recordSetupSalt } from "./fairness-log";
import { Predictions } from "./predictions";
import { type ScoreRow, ScoreTable } from "./score-table";
import { isSeatShared } from "./shared-seat";
import type { MatchStore } from "./store";
import { useCurrentError } from "./use-current-error";

/** The server's wording, under a heading that addresses a winner directly. */
function Verdict({ match: { war, seat } }: { match: MatchStore }) {
  if (!war.result) return null;
  const { winners, is_draw, verdict, reason, summary } = war.result;
  const won = seat !== null && winners.includes(seat) && !is_draw;
  const winningTeams = new Set(war.standings.flatMap(({ rank, team }) => (rank === 1 ? (team ?? []) : [])));
  const sharedVerdict = winningTeams.size === 1 ? "Your team wins" : "You share the victory";
  return (
    <div>
      <h2 class="verdict">{won ? (winners.length > 1 ? sharedVerdict : "You win") : verdict}</h2>
      <p class="muted">{won ? summary : reason}</p>
    </div>
  );
}

function Scores({ match }: { match: MatchStore }) {
  const { standings, seats } = match.war;
  const rows = standings.flatMap(({ seat, rank, holdings, points, behind_on, team, team_points }): ScoreRow[] => {
    const row = {
      key: seat,
      rank,
      name: seats[seat] && <ProfileLink {...seats[seat]} />,
      behindOn: behind_on,
      holdings,
      points,
    };
    if (team == null) return [row];
    const members = standings.filter((other) => other.team === team);
    const teamRow: ScoreRow = {
      ...row,
      key: `team ${team}`,
      kind: "team",
      name: `Team ${getTeamLetter(team)}`,
      holdings: members.reduce((sum, member) => sum + member.holdings, 0),
      points: team_points ?? 0,
    };
    return [...(members[0]?.seat === seat ? [teamRow] : []), { ...row, kind: "member", behindOn: null }];
  });
  return <ScoreTable label="Final scores" holdings={match.config.holdingsLabel} rows={rows} />;
}

export interface CustomResult {
  scores: ComponentChildren;
}

export function Result({ match, custom }: { match: MatchStore; custom?: CustomResult }) {
  const { war, path } = match;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const currentError = useCurrentError(errorMessage, match);
  // The rematch is private, so its id is in the seat's data and not in war.json.
  useEffect(() => void (war.rematch_started && match.refresh(true)), [war.rematch_started]);
  // A member joins the rematch through their seat, which they can do after it has started.
  const isShared = isSeatShared(match);
  async function startRematch() {
    const salt = generateSalt();
    const next = await callApi("post", "/api/wars/{war_id}/rematch", { path, body: { salt }, idempotent: true });
    // A player who has already joined the rematch keeps the salt that they sent then.
    if (!war.rematch_offered && !war.rematch_started) recordSetupSalt(next.war, salt);
    location.assign(`/wars/${next.war}/`);
  }
  return (
    <>
      <Verdict match={match} />
      <ClubLink match={match} />
      <CreditNotice match={match} />
      {custom?.scores ?? <Scores match={match} />}
      {custom && <ProfileLinks seats={war.seats} />}
      <Predictions match={match} />
      {war.held_up_by.length > 0 && (
        <p class="notice warn">
          For keeping the last turn waiting 72 hours, ranked last for season credit and given no win there:{" "}
          {war.held_up_by.map(match.getSeatName).join(", ")}.
        </p>
      )}
      <div class="row">
        {war.rematch_started && !isShared && match.ownSeat?.rematch && (
          <a class="button primary" href={`/wars/${match.ownSeat.rematch}/`}>
            Go to the rematch
          </a>
        )}
        {match.seat !== null && (isShared || !war.rematch_started) && (
          <button type="button" class="primary" disabled={isBusy} onClick={() => runAction(startRematch)}>
            {war.rematch_offered || war.rematch_started ? "Join the rematch" : "Rematch"}
          </button>
        )}
        <a class="button" href={`/wars/${war.id}/dispatches/`}>
          The war in review
        </a>
      </div>
      <ErrorMessage>{currentError}</ErrorMessage>
    </>
  );
}
