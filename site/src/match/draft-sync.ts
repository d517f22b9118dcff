import { callApi } from "../lib/api";
import { ApiError, getErrorMessage } from "../lib/http";
import { isRejection, RETRY_INTERVAL_MS } from "../lib/outbox";
import { generateSalt } from "../lib/salt";
import { readStorage, writeStorage } from "../lib/storage";
import type { DraftBinding, DraftChannel, SaveDraftRequest, ServerDraft } from "./draft-types";
import { readFairnessRecord, updateFairnessRecord } from "./fairness-log";
import type { MatchStore } from "./store";

/** An edit that no preview has saved within this time is saved by a request of its own. */
const SAVE_DELAY_MS = 1000;
/** The switch's last value in this browser, which is the default for a war without a saved draft. */
const SWITCH_STORAGE_KEY = "submit-at-deadline";
const MAX_UNCONFIRMED_COUNT = 20;
const ROUTE = "/api/wars/{war_id}/draft";

/** Keeps the browser's draft and the server's equal, and reports a conflict if both have changed. */
export class DraftSync implements DraftChannel {
  /** The latest response, which may be for an earlier turn. */
  latest?: ServerDraft;
  /** Set until the user chooses between this and the local draft. */
  conflict?: ServerDraft;
  /** The version that was last loaded from another device, for a notice. */
  adoptedVersion = "";
  errorMessage = "";
  private requestedSwitch?: boolean;
  private isSaving = false;
  /** Incremented around each write. A read that overlapped a write may be outdated, and is ignored. */
  private generation = 0;
  private timer = 0;
  /** What `timer` was set for, so that a render does not postpone it and a refused request is not repeated. */
  private scheduledKey = "";

  constructor(
    private readonly match: MatchStore,
    public binding: DraftBinding,
  ) {
    const handleVisibilityChange = () =>
      this.binding.isOpen && (this.needsSave ? this.flush() : document.hidden || this.load());
    document.addEventListener("visibilitychange", handleVisibilityChange);
    addEventListener("focus", handleVisibilityChange);
  }

  get current() {
    return this.latest?.turn === this.match.war.turn ? this.latest : undefined;
  }

  get submitsAtDeadline() {
    const { latest } = this;
    return this.requestedSwitch ?? (latest?.has_saved ? latest.submit_at_deadline : !!readStorage(SWITCH_STORAGE_KEY));
  }

  get needsSave() {
    return this.requestedSwitch !== undefined || this.isEdited(this.binding.getOrders());
  }

  /** Call after every render. */
  update() {
    const { match, binding } = this;
    if (match.actions.isPending) this.generation++;
    if (this.conflict && (!binding.isOpen || this.conflict.turn !== match.war.turn)) this.conflict = undefined;
    const { earlyDraft } = match;
    match.earlyDraft = undefined;
    if (earlyDraft && !this.generation) this.receive(earlyDraft);
    const key = JSON.stringify([
      binding.getOrders(),
      this.requestedSwitch,
      this.latest?.version,
      match.war.turn,
      this.canSave,
    ]);
    if (key !== this.scheduledKey) this.scheduleFlush(SAVE_DELAY_MS);
    this.scheduledKey = key;
  }

  sendPreview<Response extends { draft: ServerDraft }>(
    send: (save?: SaveDraftRequest) => Promise<Response>,
    draftOrders: unknown[] | null,
  ) {
    return draftOrders && this.isEdited(draftOrders) && this.canSave && this.current
      ? this.sendSave(draftOrders, send)
      : this.sendRead(send);
  }

  load() {
    const { path } = this.match;
    this.match.prefetchedChoices = undefined;
    return this.sendRead(async () => ({ draft: await callApi("get", ROUTE, { path }) })).catch((error) =>
      this.handleError(error),
    );
  }

  setSwitch(isOn: boolean) {
    this.requestedSwitch = isOn;
    writeStorage(SWITCH_STORAGE_KEY, isOn);
    this.flush();
    this.match.notifyChange();
  }

  resolveConflict(keepsLocal: boolean) {
    const { conflict } = this;
    if (!conflict) return;
    this.conflict = undefined;
    // No draft serializes to the empty string, so the local one counts as edited.
    if (keepsLocal) this.binding.draft.setSyncState({ version: conflict.version, ordersJson: "" });
    else this.adopt(conflict);
    this.flush();
    this.match.notifyChange();
  }

  private get canSave() {
    return this.binding.isOpen && !this.isSaving && !this.conflict && !this.match.actions.isPending;
  }

  private isEdited(orders: unknown[]) {
    return JSON.stringify(orders) !== (this.binding.draft.syncState.ordersJson ?? "[]");
  }

  private scheduleFlush(delayMs: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), delayMs);
  }

  private async flush() {
    if (!this.canSave) return;
    if (!this.current) return this.load();
    if (!this.needsSave) return;
    const { path } = this.match;
    try {
      await this.sendSave(this.binding.getOrders(), async (body) => ({
        draft: await callApi("put", ROUTE, { path, body, idempotent: true }),
      }));
    } catch (error) {
      if (error instanceof ApiError && error.code === "draft_conflict") await this.load();
      else this.handleError(error);
    }
  }

  private handleError(error: unknown) {
    this.errorMessage = getErrorMessage(error);
    this.match.notifyChange();
    if (isRejection(error)) clearTimeout(this.timer);
    else this.scheduleFlush(RETRY_INTERVAL_MS);
  }

  private async sendRead<Response extends { draft: ServerDraft }>(send: () => Promise<Response>) {
    const { generation } = this;
    const response = await send();
    if (generation === this.generation && !this.isSaving) this.receive(response.draft);
    return response;
  }

  private async sendSave<Response extends { draft: ServerDraft }>(
    orders: unknown[],
    send: (save: SaveDraftRequest) => Promise<Response>,
  ) {
    const { draft } = this.binding;
    const { syncState } = draft;
    const { current } = this;
    const salt = generateSalt();
    const save = {
      turn: this.match.war.turn,
      salt,
      // A program's draft can hold orders that the page cannot edit, and the switch alone must not drop them.
      orders: this.isEdited(orders) || current?.version !== syncState.version ? orders : current?.orders,
      submit_at_deadline: this.submitsAtDeadline,
      // The empty string matches no version, so a draft that this copy has not seen is never replaced.
      base_version: syncState.version ?? (current?.salt === null ? current.version : ""),
    };
    const unconfirmed = [...(syncState.unconfirmed ?? []), [salt, JSON.stringify(orders)] as [string, string]];
    draft.setSyncState({ ...syncState, unconfirmed: unconfirmed.slice(-MAX_UNCONFIRMED_COUNT) });
    this.isSaving = true;
    this.match.prefetchedChoices = undefined;
    const generation = ++this.generation;
    try {
      const response = await send(save);
      if (generation === this.generation) this.receive(response.draft);
      return response;
    } finally {
      this.isSaving = false;
      this.generation++;
      this.scheduleFlush(SAVE_DELAY_MS);
      this.match.notifyChange();
    }
  }

  private receive(server: ServerDraft) {
    const { match } = this;
    if (match.actions.isPending) return;
    this.latest = server;
    this.errorMessage = "";
    if (server.turn === match.war.turn && this.binding.isOpen) this.reconcile(server);
    if (server.salt && server.submit_at_deadline === this.requestedSwitch) this.requestedSwitch = undefined;
    if (server.salt && server.submit_at_deadline) {
      const draft = { salt: server.salt, orders: server.orders as unknown[] };
      updateFairnessRecord({ ...match.war, turn: server.turn }, { seat: match.seat, draft });
    }
    match.notifyChange();
  }

  private reconcile(server: ServerDraft) {
    const { draft, getOrders } = this.binding;
    const { version, unconfirmed } = draft.syncState;
    const sentJson = unconfirmed?.find(([salt]) => salt === server.salt)?.[1];
    if (server.version === version || (!server.salt && !version)) return;
    this.conflict = undefined;
    if (sentJson) draft.setSyncState({ version: server.version, ordersJson: sentJson });
    else if (!server.salt && this.wasLastActionSentHere(server)) draft.setSyncState({ version: server.version });
    else if (!this.isEdited(getOrders())) this.adopt(server);
    else this.conflict = server;
  }

  /** An action from this browser discards the server's draft, but what remains in the local one is still intended. */
  private wasLastActionSentHere({ last_action_salt: salt }: ServerDraft) {
    return !!salt && salt in (readFairnessRecord(this.match.war).actSalts ?? {});
  }

  /** The replaced orders stay in the undo history. */
  private adopt(server: ServerDraft) {
    const { draft, getOrders, setOrders } = this.binding;
    const previousJson = JSON.stringify(getOrders());
    setOrders(server.orders as never[]);
    const ordersJson = JSON.stringify(getOrders());
    if (ordersJson !== previousJson) this.adoptedVersion = server.version;
    draft.setSyncState({ version: server.version, ordersJson });
  }
}
