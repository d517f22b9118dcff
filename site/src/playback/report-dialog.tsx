import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";
import { createElement } from "../lib/dom";
import type { Step } from "../match/types";
import { BattleReport } from "./battle-report";
import type { PlaybackContext } from "./context";
import { preferences, updatePreferences } from "./preferences";
import { playSound } from "./sounds";
import { getClipBattle } from "./timeline";

type TurnSteps = [Step, ...Step[]];

/** Groups `steps` by turn, newest first. An open turn in which nothing has happened yet is omitted. */
function groupByTurn(steps: Step[]) {
  const turns: TurnSteps[] = [];
  for (const step of steps) {
    if (turns[0]?.[0].turn === step.turn) turns[0].push(step);
    else turns.unshift([step]);
  }
  return turns.filter((turn) => turn.some(({ closes, log }) => closes || log?.scenes?.length));
}

const PreferenceSwitch = ({ name, label }: { name: "hasSound" | "hasVibration"; label: string }) => (
  <label>
    <input
      type="checkbox"
      defaultChecked={preferences[name]}
      onChange={({ currentTarget }) => {
        updatePreferences({ [name]: currentTarget.checked });
        playSound("capture");
      }}
    />
    {label}
  </label>
);

function Report({ controller, onClose }: { controller: PlaybackContext; onClose(): void }) {
  const { match, player, steps: cache } = controller;
  const [steps, setSteps] = useState<Step[]>();
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const loadTurnBefore = (end: number) =>
    runAction(async () =>
      setSteps([...(await cache.fetchRange(await cache.findTurnStart(end - 1, 1), end - 1)), ...(steps ?? [])]),
    );
  const [lastNumber] = useState(player.clip?.stepNumber ?? match.replayStep?.number ?? match.war.step);
  const firstNumber = steps?.[0]?.number ?? lastNumber + 1;
  useEffect(() => void loadTurnBefore(firstNumber), []);
  function playTurn(turn: TurnSteps) {
    onClose();
    controller.playSteps(turn[0].number, turn[0].number + turn.length - 1);
  }
  const turns = groupByTurn(steps ?? []);
  return (
    <>
      <header class="row spread">
        <h2>Battles and orders</h2>
        <button type="button" class="small" onClick={onClose}>
          Close
        </button>
      </header>
      {turns.map((turn) => (
        <section key={turn[0].turn}>
          <div class="row spread">
            <h3>
              {match.formatTurnName(turn[0].turn)}
              {!turn.at(-1)?.closes && " so far"}
            </h3>
            {turn.some(({ log }) => log?.scenes?.length) && (
              <button type="button" class="small" onClick={() => playTurn(turn)}>
                Watch again
              </button>
            )}
          </div>
          <BattleReport
            match={match}
            seat={match.seat}
            logs={turn.flatMap(({ log }) => log ?? [])}
            selectedBattle={player.clip && getClipBattle(player.clip)}
          />
        </section>
      ))}
      {!turns.length && !errorMessage && <p class="muted">{steps ? "Nothing has happened yet." : "Loading…"}</p>}
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <footer class="row">
        {firstNumber > 1 && (steps || errorMessage) && (
          <button type="button" class="small" disabled={isBusy} onClick={() => loadTurnBefore(firstNumber)}>
            {errorMessage ? "Try again" : "Earlier"}
          </button>
        )}
        <PreferenceSwitch name="hasSound" label="Sound" />
        {"vibrate" in navigator && <PreferenceSwitch name="hasVibration" label="Vibration" />}
      </footer>
    </>
  );
}

/** Opens the report of the turn that the board shows. */
export function openBattleReport(controller: PlaybackContext) {
  if (document.querySelector(".report-dialog")) return;
  const dialog = createElement("dialog", { className: "report-dialog", ariaLabel: "Battles and orders" });
  dialog.onclose = () => {
    render(null, dialog);
    dialog.remove();
    controller.player.notifyListeners();
  };
  render(<Report controller={controller} onClose={() => dialog.close()} />, dialog);
  document.body.append(dialog);
  dialog.showModal();
}
