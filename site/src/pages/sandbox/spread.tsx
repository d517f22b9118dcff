import { useState } from "preact/hooks";
import type { Schemas } from "../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { GeneralName } from "../../match/general-name";
import { generateDice } from "../../sandbox/api";
import type { SandboxSession } from "../../sandbox/session";
import type { Move, Scenario } from "../../sandbox/types";
import { Modal } from "./modal";

type Spread = Schemas["SandboxSpread"];
type Counts = Schemas["OutcomeCount"][];

const formatShare = (count: number, { run_count }: Spread) => `${(100 * count) / run_count}%`;

function PointsHistogram({ counts, spread }: { counts: Counts; spread: Spread }) {
  const maxCount = Math.max(...counts.map(({ count }) => count));
  return (
    <ol class="histogram plain">
      {counts.map(({ value, count }) => (
        <li key={value}>
          <small>{formatShare(count, spread)}</small>
          <span style={{ height: `${(2.5 * count) / maxCount}rem` }} />
          <b>{value}</b>
        </li>
      ))}
    </ol>
  );
}

function SpreadReport({ session, spread }: { session: SandboxSession; spread: Spread }) {
  const locations = Object.entries(spread.owners);
  const getMean = (counts: Counts) =>
    counts.reduce((sum, { value, count }) => sum + (value ?? 0) * count, 0) / spread.run_count;
  return (
    <>
      <h3>Who holds it afterwards</h3>
      {!locations.length && <p class="muted">Nothing changes hands, whatever the dice.</p>}
      {locations.map(([id, counts]) => (
        <div key={id} class="location-spread">
          <p class="row spread">
            <b>{session.api.locationNames[id] ?? id}</b>
            <span class="shares small">
              {counts.map(({ value, count }) => (
                <span key={value}>
                  {value === null ? "Neutral" : <GeneralName match={session} seat={value} />}{" "}
                  {formatShare(count, spread)}
                </span>
              ))}
            </span>
          </p>
          <div class="share-bar">
            {counts.map(({ value, count }) => (
              <span
                key={value}
                class={value === null ? "" : `seat-${session.getSide(value)}`}
                style={{ flex: count }}
              />
            ))}
          </div>
        </div>
      ))}
      <h3>Points afterwards</h3>
      {spread.points.map((counts, seat) => (
        <div key={seat} class={`seat-${session.getSide(seat)}`}>
          <p>
            <GeneralName match={session} seat={seat} />{" "}
            <span class="muted">
              {counts.length > 1 ? `${getMean(counts).toFixed(1)} on average` : `always ${counts[0]?.value}`}
            </span>
          </p>
          {counts.length > 1 && <PointsHistogram counts={counts} spread={spread} />}
        </div>
      ))}
    </>
  );
}

interface Props {
  session: SandboxSession;
  scenario: Scenario;
  getMove(): Move;
  children: string;
}

/** Resolves one move with many different dice, and shows how often each outcome occurred. */
export function SpreadButton({ session, scenario, getMove, children }: Props) {
  const [spread, setSpread] = useState<Spread>();
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const fetchSpread = async () =>
    setSpread(await session.api.fetchSpread(scenario, { ...getMove(), dice: generateDice() }));
  return (
    <>
      <button type="button" class="small" disabled={isBusy} onClick={() => runAction(fetchSpread)}>
        {children}
      </button>
      {errorMessage && <ErrorMessage>{errorMessage}</ErrorMessage>}
      {spread && (
        <Modal title={`${spread.run_count} resolutions`} onClose={() => setSpread(undefined)}>
          <SpreadReport session={session} spread={spread} />
        </Modal>
      )}
    </>
  );
}
