import { useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { capitalizeWord } from "../../lib/format";
import type { GameName, Scenario } from "../../sandbox/types";
import { createWhatIf } from "./file";
import { openWhatIf } from "./link";
import { formatError, OpenFile } from "./open-file";
import { GAME_NAMES } from "./what-if";

const buildProvince = (owner: number | null, soldier: number) => ({ owner, money: 8, energy: 3, units: { soldier } });

/** Conquest's boards come from the news, so its scenarios have no `setup`. */
const SAMPLE_SCENARIOS: Partial<Record<GameName, Scenario>> = {
  conquest: {
    turn: 2,
    borders: [
      ["Oslo", "Riga"],
      ["Oslo", "Berlin"],
      ["Riga", "Berlin"],
      ["Riga", "Kyiv"],
      ["Berlin", "Rome"],
      ["Kyiv", "Rome"],
      ["Kyiv", "Athens"],
      ["Rome", "Athens"],
    ],
    generals: ["Oslo", "Athens"].map((capital) => ({ capital, money: 75, energy: 30 })),
    provinces: {
      Oslo: buildProvince(0, 8),
      Riga: buildProvince(0, 5),
      Berlin: buildProvince(null, 3),
      Kyiv: buildProvince(null, 3),
      Rome: buildProvince(1, 5),
      Athens: buildProvince(1, 8),
    },
  },
};
const NEW_GAME_SCENARIO = { setup: { seats: 2 } };

/** The ways to open a position, for a URL that holds none. */
export function StartPage() {
  const [errorMessage, setErrorMessage] = useState("");
  const openSample = (game: GameName) =>
    createWhatIf(SAMPLE_SCENARIOS[game] ?? NEW_GAME_SCENARIO, game)
      .then(openWhatIf)
      .catch((error) => setErrorMessage(formatError(error)));
  return (
    <div class="stack">
      <h2>Start from an opening</h2>
      <ul class="plain sandbox-samples">
        {GAME_NAMES.map((game) => (
          <li key={game}>
            <button type="button" onClick={() => openSample(game)}>
              <picture>
                <source srcset={`/static/covers/${game}-dark.webp`} media="(prefers-color-scheme: dark)" />
                <img src={`/static/covers/${game}-light.webp`} alt="" width="520" height="390" />
              </picture>
              {capitalizeWord(game)}
            </button>
          </li>
        ))}
      </ul>
      {errorMessage && <ErrorMessage>{errorMessage}</ErrorMessage>}
      <h2>Or from a file</h2>
      <OpenFile />
    </div>
  );
}
