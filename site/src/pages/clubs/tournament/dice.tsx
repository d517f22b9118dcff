import { useEffect, useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { readDrawRecord, updateDrawRecord } from "./draw-record";
import { getEntrantName, type TournamentProps } from "./types";

export function DiceCheck({ tournament }: TournamentProps) {
  const { commitment, secret, draw } = tournament.dice;
  const [claims, setClaims] = useState<[string, boolean][]>([]);
  const { errorMessage, runAction } = useAsyncAction();
  useEffect(() => {
    if (!secret && !readDrawRecord(tournament).commitment) updateDrawRecord(tournament, { commitment });
  }, [commitment]);
  const checkDraw = async () => setClaims((await import("./draw-check")).checkDraw(tournament));
  return (
    <details>
      <summary>{secret ? "The draw and its dice" : "The dice are sealed"}</summary>
      <div class="stack narrow small">
        <p>
          <code>{commitment}</code> is the hash of the secret behind every pairing and seat. It was fixed before anyone
          entered, and each entrant’s browser adds a salt.
        </p>
        {secret && (
          <>
            <p>
              The secret is <code>{secret}</code>. It drew this order:{" "}
              {draw.map((entrant) => getEntrantName(tournament, entrant)).join(", ")}.
            </p>
            <button type="button" class="small" onClick={() => runAction(checkDraw)}>
              Check the draw
            </button>
          </>
        )}
        <ErrorMessage>{errorMessage}</ErrorMessage>
        <ul class="plain" aria-live="polite">
          {claims.map(([claim, holds]) => (
            <li class={holds ? "good" : "error"}>{`${holds ? "✓" : "✗ Not so:"} ${claim}`}</li>
          ))}
        </ul>
      </div>
    </details>
  );
}
