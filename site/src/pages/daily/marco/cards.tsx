/** The cards above the map: the current clue, or the final guess. */
import { SourceLink } from "../page";
import { type Clue, getCityName, listCandidateCities, type MarcoPuzzle } from "./state";

export function ClueCard({ puzzle, clue }: { puzzle: MarcoPuzzle; clue: Clue }) {
  const { blanked, hint, state, misses, source, fact } = clue;
  const miss = misses.at(-1);
  return (
    <>
      <h2 class="headline">{source?.title ?? <BlankedText text={blanked} />}</h2>
      {source ? (
        <p class="small">
          <strong class={state === "found" ? "good" : ""}>
            {state === "found" ? "Found:" : "It was"} {getCityName(puzzle, clue.city)}.
          </strong>{" "}
          <SourceLink source={source} />
        </p>
      ) : (
        <p class="small muted">
          {hint}.{" "}
          {state === "lost"
            ? "No tries left: the answer comes at the end."
            : miss
              ? "Last try."
              : "Tap the missing city; zoom in for more names. You have two tries."}
        </p>
      )}
      {fact && <p class="notice good">{fact.text}</p>}
      {!fact && miss && (
        <p class="notice warn">
          Not {getCityName(puzzle, miss.city)}. It is {miss.km.toLocaleString("en")} km {miss.direction} of there.
        </p>
      )}
    </>
  );
}

const BlankedText = ({ text }: { text: string }) => (
  <>
    {text
      .split(/(_{5})/)
      .map((part, index) => (index % 2 ? <span class="blank" role="img" aria-label="blank" /> : part))}
  </>
);

/** With more candidate cities than this, they are shown only on the map. */
const MAX_LISTED_CITIES = 12;

interface GuessCardProps {
  puzzle: MarcoPuzzle;
  isCorrect: boolean;
  selected: string;
  onSelect(city: string): void;
}

export function GuessCard({ puzzle, isCorrect, selected, onSelect }: GuessCardProps) {
  const candidates = listCandidateCities(puzzle);
  if (!puzzle.guess) {
    return (
      <>
        <h2 class="headline">Where is he hiding?</h2>
        <p class="small muted">
          {candidates.length === 1 ? "Only one city fits" : `${candidates.length} cities fit`} what you know. You have
          one guess.
        </p>
        {candidates.length <= MAX_LISTED_CITIES && (
          <div class="row candidate-cities">
            {candidates.map((city) => (
              <button
                key={city}
                type="button"
                class="small"
                aria-pressed={city === selected}
                onClick={() => onSelect(city)}
              >
                {getCityName(puzzle, city)}
              </button>
            ))}
          </div>
        )}
      </>
    );
  }
  const guess = getCityName(puzzle, puzzle.guess);
  return (
    <>
      <h2 class="headline">{isCorrect ? `You found Marco in ${guess}.` : `Marco is not in ${guess}.`}</h2>
      {!isCorrect && puzzle.hideout && <p>He was in {getCityName(puzzle, puzzle.hideout)}.</p>}
      {!puzzle.hideout && <p class="small muted">Finish the clues to see every answer.</p>}
    </>
  );
}

export function KnownFacts({ puzzle }: { puzzle: MarcoPuzzle }) {
  const facts = puzzle.clues.flatMap((clue) => clue.fact?.text ?? []);
  return (
    <section class="divided">
      <h2 class="overline">What you know</h2>
      {facts.length ? (
        <ul class="facts">
          {facts.map((fact) => (
            <li key={fact}>{fact}</li>
          ))}
        </ul>
      ) : (
        <p class="small muted">Nothing yet. Each clue that you find adds a fact about Marco.</p>
      )}
    </section>
  );
}
