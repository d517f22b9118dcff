import "./replay.lazy.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ErrorMessage } from "../lib/async-action";
import { getErrorMessage } from "../lib/http";
import { fetchHistoryStep, hasPrivateHistory } from "./history-steps";
import type { MatchStore } from "./store";
import type { Step } from "./types";

/** A dragged slider calls the rate-limited API only when it pauses. */
const API_DEBOUNCE_MS = 150;

function formatCaption(match: MatchStore, { kind, turn, actor, resigned, closes }: Step) {
  if (kind === "setup") return "The opening position";
  if (resigned !== null) return `${match.formatTurnName(turn)}: ${match.getSeatName(resigned)} resigns`;
  return actor === null
    ? `${closes ? "After" : "During"} ${match.formatTurnName(turn).toLowerCase()}`
    : `${match.formatTurnName(turn)}: ${match.getSeatName(actor)}`;
}

/** While mounted, shows the selected step of the war on the board. */
export function Replay({ match, children }: { match: MatchStore; children: ComponentChildren }) {
  const { war, replayStep } = match;
  // An object, so that selecting the same step again reruns the effect and resets the board after a time-lapse.
  const [selection, setSelection] = useState<{ number?: number }>({});
  const { playback } = match;
  if (playback?.linkedStep) {
    setSelection({ number: playback.linkedStep });
    playback.linkedStep = undefined;
  }
  const [errorMessage, setErrorMessage] = useState("");
  const number = selection.number ?? war.step;
  const isPrivate = hasPrivateHistory(match);
  const fetchedStep = useRef<Step>(undefined);
  // A game's time-lapse also sets `replayStep`.
  const displayedNumber = replayStep && replayStep !== fetchedStep.current ? replayStep.number : number;
  const goToStep = (to: number) => setSelection(to >= war.step ? {} : { number: Math.max(0, to) });

  useEffect(() => {
    let isActive = true;
    setErrorMessage("");
    const loadStep = () =>
      fetchHistoryStep(match, number).then(
        (step) => {
          if (!isActive) return;
          fetchedStep.current = step;
          match.setReplayStep(step);
        },
        (error) => isActive && setErrorMessage(getErrorMessage(error)),
      );
    const timer = setTimeout(loadStep, isPrivate ? API_DEBOUNCE_MS : 0);
    return () => {
      isActive = false;
      clearTimeout(timer);
    };
  }, [selection, number, war.steps, isPrivate]);
  useEffect(() => () => match.setReplayStep(null), []);

  const caption = replayStep ? formatCaption(match, replayStep) : "Loading…";
  return (
    <>
      <div class="slider">
        <button
          type="button"
          data-repeatable
          aria-label="Step back"
          aria-disabled={displayedNumber === 0}
          onClick={() => goToStep(displayedNumber - 1)}
        >
          ‹
        </button>
        <input
          type="range"
          aria-label="Replay"
          aria-valuetext={caption}
          max={war.step}
          value={displayedNumber}
          onInput={({ currentTarget }) => goToStep(currentTarget.valueAsNumber)}
        />
        <button
          type="button"
          data-repeatable
          aria-label="Step on"
          aria-disabled={displayedNumber === war.step}
          onClick={() => goToStep(displayedNumber + 1)}
        >
          ›
        </button>
      </div>
      <div class="row spread">
        <h2>{caption}</h2>
        {replayStep && !match.host && (
          <span class="row">
            {replayStep.closes && replayStep.kind !== "setup" && (
              <a href={`/wars/${war.id}/dispatches/${replayStep.turn}/`}>The dispatch</a>
            )}
            <a href={`/sandbox/#${war.id}/${replayStep.number}`}>Try it in the sandbox</a>
          </span>
        )}
      </div>
      {playback && !!replayStep?.log?.scenes?.length && (
        <button type="button" class="small" onClick={() => playback.playSteps(replayStep.number, replayStep.number)}>
          Play it out
        </button>
      )}
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {replayStep && children}
    </>
  );
}
