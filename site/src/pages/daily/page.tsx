/** What the three pages under /daily/ share. */
import { type ComponentType, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../lib/async-action";
import { requireElement, sanitizeUrl } from "../../lib/dom";
import { formatCount } from "../../lib/format";
import { ApiError } from "../../lib/http";
import { formatLocalTime } from "../../lib/time";
import "../../lib/tap-guard";
import "./daily.css";

export type Games = Schemas["DailyGamesResponse"];

export interface DailyGameProps {
  games: Games;
  isBusy: boolean;
  /** Sends a move, and renders the games from its response. */
  sendMove(request: () => Promise<Games>): Promise<void>;
}

export function mountGame(Game: ComponentType<DailyGameProps>) {
  const root = requireElement("#game");
  root.replaceChildren();
  render(<DailyPage Game={Game} />, root);
}

function DailyPage({ Game }: { Game: ComponentType<DailyGameProps> }) {
  const [games, setGames] = useState<Games>();
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const refresh = () => callApi("get", "/api/daily").then(setGames);
  const sendMove = (request: () => Promise<Games>) =>
    runAction(() =>
      request().then(setGames, async (error) => {
        // Midnight has passed, or another device has moved.
        if (error instanceof ApiError && error.status === 409) await refresh();
        throw error;
      }),
    );
  useEffect(() => {
    const refreshIfVisible = () => document.hidden || runAction(refresh);
    runAction(refresh);
    document.addEventListener("visibilitychange", refreshIfVisible);
  }, []);
  return (
    <>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {games && <Game key={games.day} games={games} isBusy={isBusy} sendMove={sendMove} />}
      {!games && errorMessage && (
        <button type="button" onClick={() => runAction(refresh)}>
          Try again
        </button>
      )}
    </>
  );
}

export const SampleNotice = () => (
  <p class="notice warn">These stories are from the invented sample week, and none of them happened.</p>
);

export function SourceLink({ source: { outlet, url } }: { source: Schemas["Source"] }) {
  const link = sanitizeUrl(url);
  if (!link) return <span>{outlet}</span>;
  return (
    <a href={link} target="_blank" rel="noopener noreferrer nofollow">
      Read it at {outlet || "its source"}
    </a>
  );
}

export const Streak = ({ prize: { streak, best_streak } }: { prize: Schemas["BonusView"] }) => (
  <p class="small muted">
    Streak: {formatCount(streak, "day")}. Best: {best_streak}.
  </p>
);

export const NextGames = ({ games }: { games: Games }) => (
  <p class="small muted">New games on {formatLocalTime(games.ends_at)}.</p>
);

export function Share({ result }: { result: string }) {
  const [copied, setCopied] = useState(false);
  const text = `${result}\n${location.origin}${location.pathname}`;
  // Over plain HTTP there is neither a share sheet nor a clipboard. One tap selects the text in any case.
  return (
    <div class="row spread share">
      <p>{text}</p>
      {"share" in navigator && (
        <button type="button" onClick={() => navigator.share({ text }).catch(() => {})}>
          Share
        </button>
      )}
      {navigator.clipboard && (
        <button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
