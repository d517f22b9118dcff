import { callApi } from "../lib/api";
import { getPlayerId } from "../lib/player";
import { subscribe, type UpdateMessage } from "../lib/subscription";
import { getServerTime } from "../lib/time";
import { recordCommitment } from "./fairness-log";
import type { MoveSync } from "./move-sync";
import { prefetchedPage, prefetchSeatData } from "./prefetch";
import type { MatchState } from "./state";
import type { OwnSeat, War } from "./types";
import { loadWarDocument } from "./war-document";

const POLL_INTERVAL_MS = 5000;

const getSeatingKey = ({ status, ends_at, seats }: War) =>
  JSON.stringify([status, ends_at, seats.map((seat) => ({ ...seat, receipt: null }))]);

/** Returns the index of the user's seat, or -1. */
export const findOwnSeatIndex = ({ seats }: War) =>
  seats.findIndex((seat) => (seat.relay?.members ?? [seat]).some(({ player }) => player && player === getPlayerId()));

/** Builds the response that the API would give to a user with no seat. */
export const buildSpectatorSeat = ({ id, turn }: War): OwnSeat => ({
  war: id,
  version: 0,
  turn,
  seat: null,
  invitation: null,
  report: null,
  bonuses: [],
  weeks_to_spare: 0,
  may_call_off: false,
  may_propose: [],
  max_pause_minutes: 0,
  proposals: [],
  takeover_invitations: {},
});

/** Advances `ownSeat` to a new turn without an API call, unless it has bonuses, which the server may have paid. */
const advanceOwnSeat = ({ turn, version }: War, ownSeat: OwnSeat): OwnSeat =>
  turn > ownSeat.turn && !ownSeat.bonuses.length ? { ...ownSeat, turn, version, report: null } : ownSeat;

/** Keeps a `MatchState` up to date with the server, by socket and by polling. */
export class MatchSync {
  #fetchedSeatingKey = "";
  /** Set by `mountMatch`, for a game with actions. */
  declare moves?: MoveSync;
  #subscription?: ReturnType<typeof subscribe>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly match: MatchState) {}

  /** Resolves after the first refresh. */
  start() {
    const firstRefresh = this.refresh();
    this.resubscribe();
    setInterval(() => (this.match.isOffline || this.#isOverdue) && this.refresh(), POLL_INTERVAL_MS);
    return firstRefresh;
  }

  /** Call again after sign-up: the server identifies a socket's player only on connection. */
  resubscribe() {
    this.#subscription?.unsubscribe();
    this.#subscription = subscribe(
      this.match.war.id,
      (update) => {
        if (this.moves?.consumeMessage(update)) return;
        const isChat = "talk" in update || update.messages;
        if (update.resumed || isChat) this.match.updateState({ chatUpdate: update, isSocketDown: false });
        if (!isChat) this.refresh(!!(update.private || (update.resumed && this.#mayMissPrivateUpdate())), update);
      },
      () => this.match.updateState({ isSocketDown: true }),
    );
  }

  /** Fetches the latest state. Calls are serialized, so that a slow response cannot overwrite a later one. */
  refresh(includePrivate = false, update: UpdateMessage = {}) {
    return this.enqueueTask(() => this.#fetchUpdates(includePrivate, update)).catch(() =>
      this.match.updateState({ isUnreachable: true }),
    );
  }

  /** Runs `task` after every earlier one has settled. */
  enqueueTask<Result>(task: () => Promise<Result>) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  expectUpdate() {
    this.#subscription?.expectUpdate();
  }

  /** Just after the page loads, only a secret action or a shared seat can have changed without `war.json`. */
  #mayMissPrivateUpdate() {
    const { config, war } = this.match;
    return !prefetchedPage || config.hasPrivateView || war.seats[findOwnSeatIndex(war)]?.relay;
  }

  get #isOverdue() {
    const { war, isEveryoneAway } = this.match;
    return !!war.deadline && war.deadline < getServerTime() && !isEveryoneAway;
  }

  async #fetchUpdates(includePrivate: boolean, update: UpdateMessage) {
    const { war: current, path } = this.match;
    const prefetched = this.match.ownSeat || findOwnSeatIndex(current) < 0 ? null : prefetchSeatData(this.match);
    const war = await loadWarDocument(current, update);
    if (war.epoch === current.epoch ? war.version < current.version : war.epoch < current.epoch) return;
    // The board is in the page's HTML, which at a start or a restore is published before the war document.
    if (war.epoch > current.epoch || (current.step < 0 && war.step >= 0)) {
      // A reload restores the scroll position, and a waiting table is longer than the board.
      scrollTo(0, 0);
      return location.reload();
    }
    recordCommitment(war);
    const isFirstLoad = !this.match.ownSeat;
    this.moves?.applyPendingUpdate(war);
    this.match.updateState({
      war,
      ownSeat: this.match.ownSeat && advanceOwnSeat(war, this.match.ownSeat),
      isUnreachable: false,
    });
    const page = prefetched && (await prefetched);
    const view = page?.view && page.view.step >= war.step ? page.view : undefined;
    const isSeated = findOwnSeatIndex(war) >= 0;
    if (isFirstLoad && !isSeated) this.match.setOwnSeat(buildSpectatorSeat(war));
    if (this.match.seat === null ? isSeated : includePrivate || this.#isSeatStale(war)) {
      const ownSeat = page?.seat;
      // Without its private view, the seat would request choices for the public one first.
      if (view) this.match.privateView = view.view;
      const isCurrent = ownSeat && ownSeat.version >= war.version;
      this.match.setOwnSeat(isCurrent ? ownSeat : await callApi("get", "/api/wars/{war_id}/seat", { path }));
      this.#fetchedSeatingKey = getSeatingKey(war);
    }
    await this.moves?.refreshLog(isFirstLoad || includePrivate, view);
  }

  /** False for the most frequent changes, a new turn or another seat's submission, which need no API call. */
  #isSeatStale(war: War) {
    if (this.match.ownSeat && this.match.ownSeat.turn < war.turn) return true;
    const receipt = war.seats[this.match.seat ?? -1]?.receipt;
    return (
      getSeatingKey(war) !== this.#fetchedSeatingKey ||
      (receipt ?? null) !== (this.match.ownSeat?.report?.receipt ?? null)
    );
  }
}
