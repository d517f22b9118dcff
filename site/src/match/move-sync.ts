import { callApi, type Schemas } from "../lib/api";
import type { SeatUpdate, UpdateMessage } from "../lib/subscription";
import { recordActionSalt } from "./fairness-log";
import type { MatchState } from "./state";
import type { War } from "./types";

const MAX_CATCH_UP_STEPS = 20;

/** What `MoveSync` needs from `MatchSync`. */
interface WarSync {
  enqueueTask<Result>(task: () => Promise<Result>): Promise<Result>;
  expectUpdate(): void;
  refresh(): unknown;
}

/** Keeps a seat's view, log and choices current across moves. Only a game with actions includes it in its bundle. */
export class MoveSync {
  #lastLoggedStep: number;
  /** Applied together with the war document of its step. */
  #pendingUpdate?: SeatUpdate;
  #lastSalt = "";

  constructor(
    private readonly match: MatchState,
    private readonly sync: WarSync,
  ) {
    this.#lastLoggedStep = match.war.step;
  }

  /** Applies the response, which has all that the seat needs for its next move. Returns the action's events. */
  async postAction(body: Schemas["SubmitOrdersRequest"]) {
    const { match, sync } = this;
    const { path, seat } = match;
    const war = { ...match.war, turn: body.turn };
    this.#lastSalt = body.salt;
    recordActionSalt(war, seat, body.salt);
    sync.expectUpdate();
    const { log } = await sync.enqueueTask(async () => {
      const query = match.hasOtherWars ? { with_wars: "true" } : undefined;
      const response = await callApi("post", "/api/wars/{war_id}/acts", { path, query, body, idempotent: true });
      this.#applyUpdate(response);
      match.updateState({ privateView: response.view, ownSeat: response.seat, ownWars: response.wars });
      return response;
    });
    recordActionSalt(war, seat, body.salt, log[0]?.number);
    if (match.isOffline) sync.refresh();
    return log[0];
  }

  /** True if `message` needs no refresh: a seat update, or the announcement of this page's own secret action. */
  consumeMessage({ seat_update: update, salt }: UpdateMessage) {
    this.#pendingUpdate = update ?? this.#pendingUpdate;
    return !!update || salt === this.#lastSalt;
  }

  /** Call just before `war` is rendered. */
  applyPendingUpdate({ step }: War) {
    if (this.#pendingUpdate?.step === step && step > this.#lastLoggedStep) this.#applyUpdate(this.#pendingUpdate);
  }

  /** Fetches the view and the log if they are behind the war document, or if `isForced`. */
  async refreshLog(isForced: boolean, prefetched?: Schemas["ViewResponse"]) {
    const { match } = this;
    const { war, path } = match;
    const after = this.#lastLoggedStep;
    if (!match.config.hasPrivateView || war.step < 0 || (!isForced && war.step <= after)) return;
    if (match.seat === null) {
      const numbers = Array.from({ length: war.step - after }, (_, index) => after + 1 + index);
      const steps = await Promise.all(numbers.slice(-MAX_CATCH_UP_STEPS).map(match.fetchStep));
      this.#lastLoggedStep = war.step;
      return match.updateState({ log: [...match.log, ...steps] });
    }
    const { step, view, log } =
      prefetched ?? (await callApi("get", "/api/wars/{war_id}/view", { path, query: { after: `${after}` } }));
    this.#lastLoggedStep = step;
    // Another seat's or another device's secret action changes the choices, but not the step.
    if (JSON.stringify(view) !== JSON.stringify(match.privateView)) match.prefetchedChoices = undefined;
    match.updateState({ log: [...match.log, ...log], privateView: view });
  }

  /** Does not render. If the log lacks earlier steps, it stays behind, so that the next refresh fetches them. */
  #applyUpdate({ step, after, view, log, preview }: SeatUpdate) {
    const { match } = this;
    match.prefetchedChoices = { step, response: preview };
    if (match.config.hasPrivateView) {
      if (after > this.#lastLoggedStep) return;
      match.log = [...match.log, ...log.filter(({ number }) => number > this.#lastLoggedStep)];
      match.privateView = view;
    }
    this.#lastLoggedStep = step;
  }
}
