import { useEffect, useRef, useState } from "preact/hooks";
import { formatOrdinal } from "../../../lib/ordinal";
import { Section } from "../components";
import { type Fixture, getName, type TournamentProps } from "./types";

const BASIS_LABELS = {
  played: "Finished",
  deadline: "At the deadline",
  bye: "Bye",
  walkover: "Walkover",
  unplayed: "Never began",
  corrected: "By the organiser",
};
/** A bracket initially shows its last rounds only, from the latest that has at most this many fixtures. */
const MAX_INITIAL_FIXTURE_COUNT = 8;

function describeOutcome({ result, entrants, winner }: Fixture, index: number) {
  if (!result || entrants.length === 1) return "";
  if (result.forfeits[index]) return "forfeit";
  const rank = result.ranks[index] ?? 0;
  if (entrants.length > 2) return formatOrdinal(rank);
  if (result.ranks[0] === result.ranks[1]) return winner === entrants[index] ? "tie-break" : "tied";
  return rank === 1 ? "won" : "";
}

type FixtureProps = TournamentProps & { roundIndex: number; fixtureIndex: number };

/** A fixture of a knockout round that has not opened, with the entrants who have already advanced to it. */
function UndecidedFixture({ tournament, roundIndex, fixtureIndex }: FixtureProps) {
  const previousFixtures = tournament.rounds[roundIndex - 1]?.fixtures.slice(2 * fixtureIndex, 2 * fixtureIndex + 2);
  const advancing = (previousFixtures ?? [])
    .flatMap(({ winner }) => tournament.entrants[winner ?? -1] ?? [])
    .filter(({ withdrawn }) => !withdrawn);
  return (
    <div class="fixture undecided">
      {advancing.map(({ person }) => (
        <div key={person} class="fixture-player">
          <bdi>{getName(tournament, person)}</bdi>
        </div>
      ))}
      {advancing.length < 2 && <div class="muted small">To be decided</div>}
    </div>
  );
}

function FixtureCard(props: FixtureProps) {
  const { tournament, roundIndex, fixtureIndex } = props;
  const fixture = tournament.rounds[roundIndex]?.fixtures[fixtureIndex];
  if (!fixture) return <UndecidedFixture {...props} />;
  const { entrants, people, result, war, winner } = fixture;
  const isOwn = people.includes(tournament.you ?? -1);
  const status = result ? BASIS_LABELS[result.basis] : "Being played";
  const canCorrect = tournament.may_organise && entrants.length > 1 && tournament.status !== "cancelled";
  const openCorrection = async () => (await import("./dialogs")).showCorrectionDialog(props, roundIndex, fixtureIndex);
  return (
    <div class={`fixture${isOwn ? " own" : ""}`}>
      {people.map((person, index) => (
        <div
          key={person}
          class={`fixture-player${winner === null ? "" : entrants[index] === winner ? " winner" : " muted"}`}
        >
          <bdi title={getName(tournament, person)}>{getName(tournament, person)}</bdi>
          <span class="small">{describeOutcome(fixture, index)}</span>
        </div>
      ))}
      <div class="fixture-footer small muted">
        {war ? <a href={`/wars/${war}/`}>{result ? status : isOwn ? "Play" : "Watch"}</a> : <span>{status}</span>}
        {canCorrect && (
          <button type="button" class="quiet" onClick={openCorrection}>
            {result ? "Edit result" : "Set result"}
          </button>
        )}
      </div>
    </div>
  );
}

export function Bracket(props: TournamentProps) {
  const { rounds, round_count: roundCount } = props.tournament;
  const [showsAll, setShowsAll] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const columns = Array.from({ length: roundCount ?? 0 }, (_, index) => ({
    index,
    fixtureCount: 2 ** ((roundCount ?? 0) - 1 - index),
  }));
  const shown = columns.filter(
    ({ index, fixtureCount }) => showsAll || fixtureCount <= MAX_INITIAL_FIXTURE_COUNT || index >= rounds.length - 1,
  );
  // On a narrow screen, the current round would otherwise be out of view.
  useEffect(() => {
    const current = scroller.current?.querySelector<HTMLElement>("[data-current=true]");
    if (current) scroller.current?.scrollTo({ left: current.offsetLeft });
  }, [rounds.length]);
  const expandButton = shown.length < columns.length && (
    <button type="button" class="small" onClick={() => setShowsAll(true)}>
      Show earlier rounds
    </button>
  );
  return (
    <Section title="Bracket" action={expandButton}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="bracket" tabIndex={0} ref={scroller}>
        {shown.map(({ index, fixtureCount }) => (
          <div key={index} class="bracket-round" data-current={index === rounds.length - 1}>
            <h3>{props.tournament.round_names[index]}</h3>
            {Array.from({ length: fixtureCount }, (_, fixtureIndex) => (
              <div class="bracket-slot">
                <FixtureCard {...props} roundIndex={index} fixtureIndex={fixtureIndex} />
              </div>
            ))}
          </div>
        ))}
      </div>
    </Section>
  );
}

/** Each round's report, latest first, with its fixtures unless the bracket shows them. */
export function Rounds(props: TournamentProps) {
  const { rounds, format, round_count: roundCount } = props.tournament;
  const isKnockout = format === "knockout";
  const listed = [...rounds.entries()].filter(([, { report }]) => report || !isKnockout).reverse();
  if (!listed.length) return null;
  return (
    <Section title={isKnockout ? "Marco’s reports" : "Fixtures and reports"}>
      {listed.map(([roundIndex, { name, report, fixtures }], position) => (
        <details key={roundIndex} class="round" open={isKnockout || position < 2}>
          <summary>{isKnockout ? name : `${name} of ${roundCount}`}</summary>
          {report && <p class="report">{isKnockout ? report : `${report} — Marco`}</p>}
          {!isKnockout && (
            <div class="fixture-grid">
              {fixtures.map((_, fixtureIndex) => (
                <FixtureCard {...props} roundIndex={roundIndex} fixtureIndex={fixtureIndex} />
              ))}
            </div>
          )}
        </details>
      ))}
    </Section>
  );
}
