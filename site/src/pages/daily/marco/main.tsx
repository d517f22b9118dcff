import { useState } from "preact/hooks";
import { callApi } from "../../../lib/api";
import { BonusList } from "../../../match/bonuses";
import { type DailyGameProps, mountGame, NextGames, SampleNotice, Share, Streak } from "../page";
import { ClueCard, GuessCard, KnownFacts } from "./cards";
import { buildCityDisplays, findNextStep, listCandidateCities, type MarcoPuzzle } from "./state";
import "./marco.css";
import { WorldMap } from "./world-map";

/** After a miss by more than this distance the map zooms out, since the answer is out of view. */
const NEAR_KM = 2000;
const STATE_SUFFIXES = { open: "", found: " ✓", lost: " ✕" };

function StepTabs({ puzzle, step, onSelect }: { puzzle: MarcoPuzzle; step: number; onSelect(step: number): void }) {
  const labels = [...puzzle.clues.map(({ state }, index) => `${index + 1}${STATE_SUFFIXES[state]}`), "Marco"];
  return (
    <nav class="tabs" aria-label="Clues">
      {labels.map((label, index) => (
        <button
          key={index}
          type="button"
          aria-label={puzzle.clues[index] && `Clue ${index + 1}, ${puzzle.clues[index].state}`}
          aria-current={index === step ? "step" : undefined}
          onClick={() => onSelect(index)}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}

/** Shows the selected city, and selects one without the map. */
function CityList({
  puzzle,
  selected,
  onSelect,
}: {
  puzzle: MarcoPuzzle;
  selected: string;
  onSelect(city: string): void;
}) {
  const cities = Object.entries(puzzle.cities).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  return (
    <select aria-label="City" value={selected} onChange={(event) => onSelect(event.currentTarget.value)}>
      <option value="">Tap a city on the map</option>
      {cities.map(([id, { name, country }]) => (
        <option key={id} value={id}>
          {name}, {country}
        </option>
      ))}
    </select>
  );
}

function WheresMarco({ games, isBusy, sendMove }: DailyGameProps) {
  const { day, marco: puzzle, bonuses } = games;
  const [step, setStep] = useState(findNextStep(puzzle));
  const [choice, setChoice] = useState("");
  const clue = puzzle.clues[step];
  const isOpen = clue ? clue.state === "open" : !puzzle.guess;
  const city = isOpen && !clue?.misses.some((miss) => miss.city === choice) ? choice : "";
  const next = findNextStep(puzzle, step);

  function goToStep(to: number) {
    setStep(to);
    setChoice("");
  }
  const submitAnswer = () =>
    sendMove(() =>
      clue
        ? callApi("post", "/api/daily/marco/tries", { body: { day, clue: step, city }, idempotent: true })
        : callApi("post", "/api/daily/marco/guess", { body: { day, city }, idempotent: true }),
    );

  const candidates = listCandidateCities(puzzle);
  const relevantCity = clue
    ? (clue.city ?? clue.misses.find((miss) => miss.km < NEAR_KM)?.city)
    : candidates.length === 1 && candidates[0];
  const visibleCities = [city || relevantCity || ""].filter(Boolean);
  const nextLabel = puzzle.clues[next] ? "Next clue" : puzzle.guess ? "See your result" : "Now find Marco";
  return (
    <div class="marco-game">
      <StepTabs puzzle={puzzle} step={step} onSelect={goToStep} />
      <div class="current-clue" aria-live="polite">
        {clue ? (
          <ClueCard puzzle={puzzle} clue={clue} />
        ) : (
          <GuessCard
            puzzle={puzzle}
            isCorrect={bonuses.marco.state === "earned"}
            selected={city}
            onSelect={setChoice}
          />
        )}
      </div>
      <WorldMap
        mapUrl={puzzle.map}
        provinces={buildCityDisplays(puzzle, clue, city)}
        visibleCities={visibleCities}
        onTap={setChoice}
      />
      <div class="answer">
        {isOpen && <CityList puzzle={puzzle} selected={city} onSelect={setChoice} />}
        {(isOpen || next !== step) && (
          <button
            type="button"
            class="primary"
            disabled={isBusy || (isOpen && !city)}
            onClick={isOpen ? submitAnswer : () => goToStep(next)}
          >
            {isOpen ? (clue ? "Try it" : "He is here") : nextLabel}
          </button>
        )}
      </div>
      <div class="stack notes">
        {puzzle.share && <Share result={puzzle.share} />}
        <KnownFacts puzzle={puzzle} />
        <BonusList bonuses={bonuses} hasLinks={!!puzzle.share} />
        <Streak prize={bonuses.marco} />
        {puzzle.share && <NextGames games={games} />}
        {puzzle.invented && <SampleNotice />}
      </div>
    </div>
  );
}

mountGame(WheresMarco);
