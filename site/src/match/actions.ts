import { callApi } from "../lib/api";
import { type Draft, discardDraft } from "../lib/draft";
import { isRejection, Outbox, type OutboxEntry } from "../lib/outbox";
import { getPlayerId } from "../lib/player";
import { generateSalt } from "../lib/salt";
import { updateFairnessRecord } from "./fairness-log";
import type { MatchState } from "./state";
import type { MatchSync } from "./sync";
import type { GameTypes, StepEvents } from "./types";

interface Action<Orders> {
  /** An "act" is applied immediately. A "report" is an order submission, secret until the turn resolves. */
  kind: "act" | "report" | "withdraw";
  orders?: Orders;
  /** The draft that `orders` were built from. It supplies the salt, and is discarded once they are accepted. */
  draft?: Pick<Draft<unknown>, "key" | "salt">;
}

interface ActionEntry extends OutboxEntry, Omit<Action<unknown>, "draft"> {
  turn: number;
  wasAwaited: boolean;
  draftKey?: string;
}

/** Rejections caused by another tab or by the deadline, and not by the orders themselves. */
const CONFLICT_CODES = ["already_reported", "salt_reused", "wrong_turn", "too_late", "turn_closed"];
const UNCONFIRMED_MESSAGE = "Your orders are saved. They are resent automatically, and count only once.";
const SUPERSEDED_MESSAGE =
  "These orders were not sent, because earlier ones were still unconfirmed. Check the board first.";

/** Sends a seat's actions, one submission at a time, and owns the retry and the error. No method rejects. */
export class ActionSender<Game extends GameTypes> {
  readonly #outbox: Outbox<ActionEntry>;
  #rejection: { message: string; lastTurn: number } | null = null;
  #accepted: ({ salt: string } & Partial<StepEvents<Game>>) | null = null;

  constructor(
    private readonly match: MatchState,
    private readonly sync: MatchSync,
  ) {
    const storageKey = `outbox:${match.war.id}:${getPlayerId()}`;
    this.#outbox = new Outbox(storageKey, (entry) => this.#deliverEntry(entry), match.notifyChange);
  }

  get isSending() {
    return this.#outbox.isSending;
  }

  /** The outcome of a submission is still unknown. Drafts are locked meanwhile. */
  get isPending() {
    return this.#outbox.entries.length > 0;
  }

  get error() {
    if (this.#outbox.error) return `${this.#outbox.error} ${UNCONFIRMED_MESSAGE}`;
    return this.#rejection && this.match.war.turn <= this.#rejection.lastTurn ? this.#rejection.message : "";
  }

  clearError() {
    this.#rejection = null;
  }

  /** Resends whatever an earlier page load left unconfirmed. */
  async resumePending() {
    if (this.isPending) await this.#outbox.flushEntries();
  }

  sendAction(orders: Game["orders"], draft?: Action<unknown>["draft"]) {
    return this.sendActions({ kind: "act", orders, draft });
  }

  submitOrders(orders: Game["orders"], draft?: Action<unknown>["draft"]) {
    return this.sendActions({ kind: "report", orders, draft });
  }

  withdrawOrders = () => this.sendActions({ kind: "withdraw" });

  /**
   * Sends `actions` in order, and resolves to the last one's result, or to null if it was not confirmed.
   * While an earlier submission is pending, this only retries that one.
   */
  async sendActions(...actions: Action<Game["orders"]>[]) {
    const { war, isAwaited } = this.match;
    this.#rejection = this.#accepted = null;
    if (!this.isPending) {
      this.#outbox.setEntries(
        actions.map(({ draft, ...action }) => ({
          ...action,
          turn: war.turn,
          wasAwaited: isAwaited,
          salt: draft?.salt ?? generateSalt(),
          draftKey: draft?.key,
        })),
      );
    }
    const { entries } = this.#outbox;
    const serializeAction = ({ kind, orders }: Action<unknown> | ActionEntry) => JSON.stringify([kind, orders]);
    const isRequested = entries.every((entry) => actions.map(serializeAction).includes(serializeAction(entry)));
    if (!isRequested) this.#rejection = { message: SUPERSEDED_MESSAGE, lastTurn: war.turn + 1 };
    await this.#outbox.flushEntries();
    return isRequested ? this.#getResult(entries.at(-1)?.salt) : null;
  }

  #getResult(salt?: string) {
    return this.#accepted?.salt === salt ? this.#accepted : null;
  }

  async #deliverEntry(entry: ActionEntry) {
    const { match } = this;
    // The server may no longer store a salt this old, and would then reject a request that it had applied.
    if (match.war.turn > entry.turn + 1) {
      const message = `Your orders for ${match.formatTurnName(entry.turn)} were never confirmed. Check History.`;
      this.#rejection = { message, lastTurn: match.war.turn };
      return;
    }
    try {
      this.#acceptEntry(entry, await this.#postEntry(entry));
    } catch (error) {
      if (isRejection(error)) {
        const message = `Your orders for ${match.formatTurnName(entry.turn)} were not accepted. ${error.message}`;
        // A conflict often comes just before the next turn opens, and must stay long enough to be read.
        this.#rejection = {
          message,
          lastTurn: Math.max(match.war.turn, entry.turn + Number(CONFLICT_CODES.includes(error.code))),
        };
        // Another tab may have handled this rejection already, and queued a new submission.
        if (this.#outbox.entries.some(({ salt }) => salt === entry.salt)) this.#outbox.setEntries([]);
        this.sync.refresh(true);
        return;
      }
      await this.sync.refresh(true);
      const submission = match.ownSeat?.report;
      if (submission?.salt === entry.salt) {
        updateFairnessRecord(match.war, { seat: match.seat, salt: entry.salt, orders: submission.orders });
        this.#acceptEntry(entry);
      } else if (!this.#isObsolete(entry)) throw error;
    }
  }

  /** The war has moved past `entry`, so the page already shows whether it applied. */
  #isObsolete({ kind, turn, wasAwaited }: ActionEntry) {
    const { war, isAwaited } = this.match;
    return war.status !== "live" || war.turn > turn || (kind === "act" && wasAwaited && !isAwaited);
  }

  #acceptEntry({ salt, draftKey }: ActionEntry, step?: StepEvents<Game>) {
    if (draftKey) discardDraft(draftKey, salt);
    this.#accepted = { salt, ...step };
  }

  async #postEntry({ kind, turn, salt, orders }: ActionEntry): Promise<StepEvents<Game> | undefined> {
    const { match, sync } = this;
    const { path, seat } = match;
    // A secret action changes no public step, but outdates the choices and the draft that were fetched before it.
    match.prefetchedChoices = match.earlyDraft = undefined;
    const body = { turn, salt, orders };
    if (kind === "act") return sync.moves?.postAction(body);
    const war = { ...match.war, turn };
    const request = { path, body, idempotent: true };
    if (kind === "withdraw") {
      match.setOwnSeat(await callApi("post", "/api/wars/{war_id}/withdraw", { ...request, body: { turn } }));
      updateFairnessRecord(war, { salt: undefined, orders: undefined });
      return;
    }
    if (turn === match.war.turn && !match.submittedOrders) sync.expectUpdate();
    const submission = await callApi("post", "/api/wars/{war_id}/orders", request);
    updateFairnessRecord(war, { seat, salt, orders: submission.orders });
    if (match.ownSeat?.turn === turn)
      match.updateState({ ownSeat: { ...match.ownSeat, report: { ...submission, salt } } });
  }
}
