import "./layout.css";
import "./seats.css";
import "../lib/tap-guard";
import { type ComponentType, render } from "preact";
import { createElement, readEmbeddedJson, requireElement } from "../lib/dom";
import { formatDueTitle } from "../lib/due-count";
import { getErrorMessage } from "../lib/http";
import { lazyComponent } from "../lib/lazy-component";
import { readStorage } from "../lib/storage";
import type { MoveSync } from "./move-sync";
import { MatchStore } from "./store";
import type { GameConfig, GameTypes, War } from "./types";

const WaitingRoom = lazyComponent(async () => (await import("./waiting-room")).WaitingRoom);

/** Starts the match page. Once the war has started, `Game` is rendered after every state change. */
export function mountMatch<Game extends GameTypes>(
  Game: ComponentType<{ match: MatchStore<Game> }>,
  config: GameConfig,
  /** Required for a game with actions or with `hasPrivateView`. */
  Moves?: typeof MoveSync,
) {
  const root = requireElement("#match");
  const title = document.title;
  let updateOtherWars: (() => void) | undefined;
  const match = new MatchStore<Game>(readEmbeddedJson<War>("war"), config, renderPage);
  match.sync.moves = Moves && new Moves(match, match.sync);
  const renderError = createElement("p", { className: "notice error", role: "alert" });

  /** Never throws, so that a render error is not mistaken for a failure of the request that led to it. */
  function renderPage() {
    document.title = formatDueTitle(match.dueWarCount, match.isDue ? `Your turn · ${title}` : title);
    updateOtherWars?.();
    match.playback?.handleChange();
    try {
      render(match.war.step < 0 ? <WaitingRoom match={match} /> : <Game match={match} />, root);
      renderError.remove();
    } catch (error) {
      renderError.textContent = getErrorMessage(error);
      root.before(renderError);
      reportError(error);
    }
  }

  // Hides the result of unseen steps until the playback has loaded.
  const { classList } = document.body;
  classList.toggle("playback-pending", (readStorage<number>(`seen:${match.war.id}`) ?? Infinity) < match.war.step);
  import("../playback/controller").then(
    ({ PlaybackController }) => match.updateState({ playback: new PlaybackController(match) }),
    () => classList.remove("playback-pending"),
  );
  root.replaceChildren();
  match.start();
  // After `start` has sent its requests, so that the first render overlaps their latency.
  queueMicrotask(renderPage);
  // Both are optional: storage may be blocked, and the next page load tries again.
  import("./other-wars")
    .then(({ watchOtherWars }) => {
      updateOtherWars = watchOtherWars(match);
      updateOtherWars();
    })
    .catch(() => {});
  import("./pruning").then(({ pruneStorage }) => pruneStorage(match.war.id)).catch(() => {});
}
