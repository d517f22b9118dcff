import { EventLog } from "../match/event-log";
import { GeneralName } from "../match/general-name";
import type { SandboxSession } from "./session";

/** Every event of the user's last move and of the bots' replies, with nothing hidden. */
export function Ledger({ session }: { session: SandboxSession }) {
  const { path } = session;
  const firstIndex = path.map(({ isAutomatic }) => !isAutomatic).lastIndexOf(true);
  const steps = path
    .slice(firstIndex)
    .flatMap(({ steps }) => steps)
    .filter(({ log }) => log.sections.length);
  if (!steps.length) return <p class="muted">The ledger of the last move appears here.</p>;
  return (
    <div class="sandbox-ledger stack">
      {steps.map(({ turn, actor, log }, index) => (
        <div key={index}>
          <p class="overline">
            {session.formatTurnName(turn)} {actor !== null && <GeneralName match={session} seat={actor} />}
          </p>
          <EventLog match={session} log={log} />
        </div>
      ))}
    </div>
  );
}
