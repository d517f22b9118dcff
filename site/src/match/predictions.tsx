import "./predictions.lazy.css";
import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../lib/api";
import { ErrorMessage } from "../lib/async-action";
import { showConfirmDialog } from "../lib/dialog";
import { formatCount } from "../lib/format";
import { getErrorMessage } from "../lib/http";
import { describePrediction } from "../lib/prediction-text";
import { GeneralName } from "./general-name";
import type { MatchStore } from "./store";

const countPredictions = ({ war }: MatchStore) =>
  war.seats.reduce((sum, seat) => sum + (seat.prediction_count ?? 0), 0);

function PredictionList({ match }: { match: MatchStore }) {
  const { war, path } = match;
  const total = countPredictions(match);
  const [response, setResponse] = useState<Schemas["PredictionResponse"]>();
  const [errorMessage, setErrorMessage] = useState("");
  useEffect(() => {
    if (match.seat !== null) return;
    let isCurrent = true;
    callApi("get", "/api/wars/{war_id}/prediction", { path, anonymous: true }).then(
      (latest) => {
        if (!isCurrent) return;
        setErrorMessage("");
        // A read that started before the user's own prediction must not replace it.
        setResponse((previous) => (previous?.prediction && !latest.prediction ? previous : latest));
      },
      (error) => isCurrent && setErrorMessage(getErrorMessage(error)),
    );
    return () => {
      isCurrent = false;
    };
  }, [total, war.turn, war.status]);
  const confirmPrediction = (seat: number, maxPoints: number) =>
    showConfirmDialog({
      title: `Predict that ${match.getSeatName(seat)} wins?`,
      body: [`You get one prediction in this war, and cannot change it. It is worth up to ${maxPoints} points.`],
      confirmLabel: "Predict",
      onConfirm: async () =>
        setResponse(await callApi("post", "/api/wars/{war_id}/prediction", { path, body: { seat }, idempotent: true })),
    });
  const own = response?.prediction;
  return (
    <>
      {own && (
        <p role="status">
          You predicted <GeneralName match={match} seat={own.seat} />. {describePrediction(own)}
        </p>
      )}
      <ul class="plain" aria-label="Predictions by general">
        {war.seats.map(({ name, prediction_count: count = 0 }, seat) => {
          const offer = response?.offers.find((candidate) => candidate.seat === seat);
          return (
            <li key={seat}>
              <GeneralName match={match} seat={seat} />
              <meter value={count} max={Math.max(1, total)} aria-label={`Share for ${name}`} />
              <b>{count}</b>
              {offer && (
                <button
                  type="button"
                  aria-label={`Predict ${name}: up to ${offer.max_points} pts`}
                  onClick={() => confirmPrediction(seat, offer.max_points)}
                >
                  {offer.max_points} pts
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <p class="small muted">
        For points, not money. Early and bold predictions earn most. <a href="/rules/#predictions">The scoring</a>
      </p>
    </>
  );
}

/** The spectators' predictions. It is collapsed at first, so that watching a war makes no API request. */
export function Predictions({ match }: { match: MatchStore }) {
  const { war } = match;
  const [isOpen, setIsOpen] = useState(false);
  const total = countPredictions(match);
  const isOffered = war.status === "live" && !!match.ownSeat && match.seat === null;
  if (war.terms.private || !(total || isOffered)) return null;
  return (
    <details class="notice predictions" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <b>{isOffered ? "Who will win?" : "The crowd"}</b> {total ? formatCount(total, "prediction") : "Predict it"}
      </summary>
      {isOpen && <PredictionList match={match} />}
    </details>
  );
}
