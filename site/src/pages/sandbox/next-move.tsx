import { formatCount } from "../../lib/format";
import { GeneralName } from "../../match/general-name";
import type { SandboxSession } from "../../sandbox/session";
import type { BotLevel, Move } from "../../sandbox/types";
import { SpreadButton } from "./spread";

const BOT_LEVELS: BotLevel[] = ["easy", "normal", "hard"];

function SeatRow({ session, seat }: { session: SandboxSession; seat: number }) {
  const draft = session.node.drafts[seat];
  const name = session.getSeatName(seat);
  function clearDraft() {
    session.setDraft(seat, null);
    session.selectSeat(session.seat);
  }
  return (
    <li>
      <GeneralName match={session} seat={seat} />
      {draft && (
        <button type="button" class="small quiet" aria-label={`Clear the orders of ${name}`} onClick={clearDraft}>
          {formatCount(draft.length, "order")} ✕
        </button>
      )}
      <select
        aria-label={`Who plays ${name}`}
        value={session.automaticBots[seat] ?? ""}
        disabled={seat === session.seat}
        onChange={({ currentTarget }) => session.setBot(seat, (currentTarget.value as BotLevel) || null)}
      >
        <option value="">You</option>
        {BOT_LEVELS.map((level) => (
          <option key={level} value={level}>
            {`${level} bot`}
          </option>
        ))}
      </select>
    </li>
  );
}

/** Returns the move in which bots choose for the selected seat and for every seat to move that has no draft. */
function buildBotMove(session: SandboxSession): Move {
  const { position, drafts } = session.node;
  const bots = Object.fromEntries(position.sides.map((_, seat) => [seat, session.bots[seat] ?? "normal"]));
  const { [session.seat]: _ownDraft, ...orders } = drafts;
  return position.takes_sealed_orders ? { bots, orders } : { bots };
}

/** Who plays each seat, and the ways to move other than the order form. `given` is the real move, at the root. */
export function NextMove({ session, given }: { session: SandboxSession; given?: Move | null }) {
  const { position } = session.node;
  if (position.end_reason) return null;
  const hasSpread = position.takes_sealed_orders && session.config.hasBattleDice;
  const playGiven = () => session.playMove({ ...given });
  return (
    <fieldset class="stack" aria-label="Next move" disabled={session.isBusy}>
      <ul class="seat-controls plain">
        {position.standings
          .filter(({ alive }) => alive)
          .sort((a, b) => a.seat - b.seat)
          .map(({ seat }) => (
            <SeatRow key={seat} session={session} seat={seat} />
          ))}
      </ul>
      {position.takes_sealed_orders && <p class="small muted">A bot answers only for a seat that has no orders.</p>}
      <div class="row">
        <p class="small muted row-caption">
          {hasSpread ? "The next move, or the odds of the drafted orders:" : "The next move:"}
        </p>
        {given && (
          <button type="button" class="small" onClick={playGiven}>
            Play the original move
          </button>
        )}
        <button type="button" class="small" onClick={() => session.playMove(buildBotMove(session))}>
          {position.playing.length ? "Let a bot move" : "Continue"}
        </button>
        {hasSpread && (
          <SpreadButton session={session} scenario={position.scenario} getMove={() => session.buildTurnMove()}>
            Resolve 200 times
          </SpreadButton>
        )}
      </div>
    </fieldset>
  );
}
