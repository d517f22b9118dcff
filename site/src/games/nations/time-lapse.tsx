import { useEffect, useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { sleep } from "../../lib/http";
import { Scores } from "./scores";
import type { NationsMatch } from "./types";

const FRAME_MS = 450;

/** Plays the whole history on the map, one round per frame, until the user moves the slider. */
export function TimeLapse({ match }: { match: NationsMatch }) {
  const [isRunning, setIsRunning] = useState(false);
  const { errorMessage, runAction } = useAsyncAction();
  useEffect(() => {
    let isActive = isRunning;
    async function playSteps() {
      for (let number = 0; isActive && number <= match.war.step; number++) {
        const step = await match.fetchStep(number);
        if (!isActive || !(step.closes || number === 0 || number === match.war.step)) continue;
        match.setReplayStep(step);
        await sleep(FRAME_MS);
        if (match.replayStep !== step) return;
      }
    }
    if (isRunning) runAction(playSteps).then(() => isActive && setIsRunning(false));
    return () => {
      isActive = false;
    };
  }, [isRunning]);
  return (
    <>
      <button type="button" onClick={() => setIsRunning(!isRunning)}>
        {isRunning ? "Stop the time-lapse" : "Play the time-lapse"}
      </button>
      {errorMessage && <ErrorMessage>{errorMessage}</ErrorMessage>}
      <Scores match={match} view={match.view} title="The leaders" />
    </>
  );
}
