import { useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import { capitalizeWord } from "../../lib/format";
import { getErrorMessage } from "../../lib/http";
import type { GameName } from "../../sandbox/types";
import { readFile } from "./file";
import { openWhatIf } from "./link";
import { GAME_NAMES, InvalidWhatIfError } from "./what-if";

export const formatError = (error: unknown) =>
  error instanceof InvalidWhatIfError ? error.message : getErrorMessage(error);

export function OpenFile({ defaultGame = "conquest" }: { defaultGame?: GameName }) {
  const [game, setGame] = useState(defaultGame);
  const [errorMessage, setErrorMessage] = useState("");
  async function openFile(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    setErrorMessage("");
    if (file)
      await readFile(file, game)
        .then(openWhatIf)
        .catch((error) => setErrorMessage(formatError(error)));
    input.value = "";
  }
  return (
    <div class="open-file stack">
      <label class="row small">
        Game, for a hand-written scenario
        <select value={game} onChange={({ currentTarget }) => setGame(currentTarget.value as GameName)}>
          {GAME_NAMES.map((name) => (
            <option key={name} value={name}>
              {capitalizeWord(name)}
            </option>
          ))}
        </select>
      </label>
      <input
        type="file"
        accept=".json,application/json"
        aria-label="Open a file"
        onChange={({ currentTarget }) => openFile(currentTarget)}
      />
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </div>
  );
}
