import { LogText } from "../../match/log-text";
import type { Step } from "../../match/types";
import { useRecentSteps } from "../../match/use-recent-steps";
import type { Cube, CubeMatch } from "./types";

/** A step's log has one line per event. Of consecutive moves, only the last is listed. */
const listLines = ({ log, events }: Step<Cube>) =>
  (log?.sections[0]?.lines ?? []).filter(
    (_, index) => !(events[index]?.type === "stepped" && events[index + 1]?.type === "stepped"),
  );

/** Lists the events of the last round of play, each as a button that shows its location. */
export function RecentEvents({ match, onShow }: { match: CubeMatch; onShow(location: string): void }) {
  const { stage, order, offers } = match.view;
  // A draw offer is a step of its own.
  const steps = useRecentSteps(match, stage === "play" ? order.length + offers.length : 0);
  const lines = steps.filter(({ turn }) => turn > 1).flatMap(listLines);
  return (
    <ul class="plain options log">
      {lines.map(({ text, details = [], locations: [location] = [] }, index) => {
        const fullText = [...text, ...details.flatMap((detail) => [" ", ...detail.text])];
        const line = (
          <span>
            <LogText match={match} text={fullText} nameClass="general" />
          </span>
        );
        return (
          <li key={index}>
            {location ? (
              <button type="button" class="quiet" onClick={() => onShow(location)}>
                {line}
              </button>
            ) : (
              line
            )}
          </li>
        );
      })}
    </ul>
  );
}
