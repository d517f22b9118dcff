import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { getErrorMessage } from "../../lib/http";
import { EventLog } from "../../match/event-log";
import { fetchHistoryStep } from "../../match/history-steps";
import type { MatchStore } from "../../match/store";
import type { Step } from "../../match/types";
import { getTerritoryName } from "./labels";
import type { RealmsMap } from "./map";
import { Arrow } from "./pieces";

interface Props {
  match: MatchStore;
  /** The number of the step that closed the phase. */
  closingStep: number;
  map: RealmsMap;
  onSelect(territory: string): void;
}

/** A closed phase's ledger and arrows. Selecting a line selects its territory. */
export function History({ match, closingStep, map, onSelect }: Props) {
  const [step, setStep] = useState<Step>();
  const [errorMessage, setErrorMessage] = useState("");
  useEffect(() => {
    fetchHistoryStep(match, closingStep).then(setStep, (error) => setErrorMessage(getErrorMessage(error)));
  }, []);
  useEffect(() => {
    const arrows = step?.log?.arrows?.map(({ source, target, side, kind }, index) => (
      <Arrow key={index} from={map.getCenter(source)} to={map.getCenter(target)} className={`${kind} seat-${side}`} />
    ));
    render(arrows, map.pastArrows);
    return () => render(null, map.pastArrows);
  }, [step]);
  return (
    <>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {step && <p class="overline">{match.formatTurnName(step.turn)}</p>}
      <EventLog
        match={match}
        log={step?.log}
        getLocationName={getTerritoryName}
        onSelect={([id]) => id && onSelect(id)}
      />
    </>
  );
}
