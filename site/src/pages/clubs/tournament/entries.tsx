import { callApi } from "../../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { formatCount } from "../../../lib/format";
import { generateSalt } from "../../../lib/salt";
import { formatLocalTime } from "../../../lib/time";
import { ConfirmButton, Section } from "../components";
import { PAGE_ID } from "../use-resource";
import { updateDrawRecord } from "./draw-record";
import { getName, getWinningPerson, type Tournament, type TournamentProps } from "./types";

const request = { path: { tournament_id: PAGE_ID }, idempotent: true };
const leaveTournament = () => callApi("post", "/api/tournaments/{tournament_id}/leave", request);

const findOwnEntry = ({ entrants, you }: Tournament) => entrants.find(({ person }) => person === you);

async function joinTournament() {
  const salt = generateSalt();
  const joined = await callApi("post", "/api/tournaments/{tournament_id}/join", { ...request, body: { salt } });
  // A player who already joined in another tab keeps the salt that they sent there.
  if (joined.dice.salts.includes(salt)) updateDrawRecord(joined, { salt });
  return joined;
}

/** The list of entrants, with the buttons to enter and to start. */
export function Entries({ tournament, setTournament }: TournamentProps) {
  const { entrants, you, min_entrants: minCount } = tournament;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const isEntered = !!findOwnEntry(tournament);
  const missingCount = minCount - entrants.length;

  async function toggleEntry() {
    const changed = await (isEntered ? leaveTournament() : joinTournament());
    if (isEntered) updateDrawRecord(changed, { salt: undefined });
    setTournament(changed);
  }

  return (
    <Section title="Entries are open">
      <p>
        {missingCount > 0 && `It needs ${formatCount(missingCount, "more player")}. `}
        <bdi>{getName(tournament, tournament.organiser)}</bdi> or an admin starts it, and from then on it runs itself.
        {you === null && " Join the club to enter."}
      </p>
      <div class="row">
        {you !== null && (
          <button
            type="button"
            class={isEntered ? "" : "primary"}
            disabled={isBusy}
            onClick={() => runAction(toggleEntry)}
          >
            {isEntered ? "Withdraw my entry" : "Enter the tournament"}
          </button>
        )}
        {tournament.may_organise && missingCount <= 0 && (
          <ConfirmButton
            label="Start the tournament"
            class={isEntered ? "primary" : ""}
            consequence={`${formatCount(entrants.length, "player")} have entered${isEntered ? "" : ", not including you"}. The entries close, and the first round’s wars begin at once.`}
            onConfirm={() => callApi("post", "/api/tournaments/{tournament_id}/start", request).then(setTournament)}
          />
        )}
      </div>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <ol class="entrant-list" aria-label="Entrants">
        {entrants.map(({ person }) => (
          <li key={person}>
            <bdi>{getName(tournament, person)}</bdi> {person === you && <span class="tag">you</span>}
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** The current round's deadline, and what the user has to do in it. */
export function OwnFixture({ tournament }: TournamentProps) {
  const { rounds, you } = tournament;
  const round = rounds.at(-1);
  if (!round) return null;
  const entry = findOwnEntry(tournament);
  const fixture = round.fixtures.find(({ people }) => people.includes(you ?? -1));
  const opponents = fixture?.people.filter((person) => person !== you).map((person) => getName(tournament, person));
  const pendingCount = round.fixtures.filter(({ result }) => !result).length;
  const isKnockout = tournament.format === "knockout";
  const hasLost = !fixture || getWinningPerson(fixture) !== you;

  function describeStatus() {
    if (entry?.withdrawn) return "You have withdrawn.";
    if (fixture && !fixture.result) return `You play ${opponents?.join(" and ")}.`;
    if (fixture?.result?.basis === "bye") return "You have a bye this round.";
    if (!entry) return "";
    if (!isKnockout) return "You have nothing to play until the next round.";
    return hasLost ? "You are out of the tournament." : "You are through to the next round.";
  }

  return (
    <div class="card stack spotlight">
      <p class="overline">{round.name}</p>
      {describeStatus() && <h2>{describeStatus()}</h2>}
      <p>
        This round has {formatCount(pendingCount, "war")} left, and ends by {formatLocalTime(round.deadline)}.
      </p>
      {fixture && !fixture.result && !entry?.withdrawn && (
        <p>
          {fixture.war ? (
            <a class="button primary" href={`/wars/${fixture.war}/`}>
              Go to your war
            </a>
          ) : (
            <span class="muted">Your war is being opened…</span>
          )}
        </p>
      )}
    </div>
  );
}

export function WithdrawButton({ tournament, setTournament }: TournamentProps) {
  const entry = findOwnEntry(tournament);
  const isInRound = tournament.rounds.at(-1)?.fixtures.some(({ people }) => people.includes(tournament.you ?? -1));
  if (!entry || entry.withdrawn || !isInRound) return null;
  return (
    <ConfirmButton
      label="Withdraw from the tournament"
      class="small danger"
      consequence="You resign your current war and forfeit the rest. This cannot be undone."
      onConfirm={() => leaveTournament().then(setTournament)}
    />
  );
}
