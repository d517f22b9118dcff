import { callApi, type Schemas } from "../lib/api";
import { fetchJson, sleep } from "../lib/http";
import type { UpdateMessage } from "../lib/subscription";
import type { Frame, Playback, PlaybackBoard } from "../playback/types";
import type { DraftChannel, SaveDraftRequest, ServerDraft } from "./draft-types";
import type { MatchHost } from "./host-types";
import type { GameConfig, GameTypes, OwnSeat, Step, StepEvents, War } from "./types";

type ChoicesResponse = Schemas["ChoicesResponse"] | null | undefined;

/** A step file exists before it is announced, but CloudFront caches an earlier 404 for one second. */
const NOT_FOUND_CACHE_MS = 1100;

/** The client-side state of one war. Calls `notifyChange` after every change. */
export class MatchState<Game extends GameTypes = GameTypes> {
  /** Null until it is known whether the user has a seat. */
  ownSeat: OwnSeat | null = null;
  /** The step that the replay shows, or null for the current state. */
  replayStep: Step<Game> | null = null;
  /** The steps since the page opened, oldest first. Only for games with `hasPrivateView`. */
  log: StepEvents<Game>[] = [];
  isSocketDown = false;
  isUnreachable = false;
  /** The latest socket message indicating that there may be new chat messages. */
  chatUpdate: UpdateMessage = {};
  /** The user's other wars that await them, the most urgent first. */
  otherDueWars: { id: string; name: string }[] = [];
  readonly path: { war_id: string };
  /** The game state as visible to the user's seat. */
  privateView: Game["view"] | null = null;
  /** What the board and the scores display during a playback. Order forms keep using `view`. */
  declare playbackFrame?: Frame<Game["view"]> | null;
  /** Set by the game's root component. */
  declare playbackBoard?: PlaybackBoard;
  /** Set once its code has loaded. */
  declare playback?: Playback;
  /** Set by `Layout`. */
  declare selectTab?: (name: string) => void;
  /** Set once its code has loaded. */
  draftSync?: DraftChannel;
  /** The server's draft from a preview that was sent before `draftSync` was set. */
  earlyDraft?: ServerDraft;
  /**
   * The choices for an empty draft at `step`, from the page load, an action's response or a socket update.
   * They include the saved draft, so every request that can return a later draft clears them.
   */
  declare prefetchedChoices?: { step: number; response: ChoicesResponse | Promise<ChoicesResponse> };
  /** Set by `watchOtherWars`. An action's response then lists the user's wars. */
  declare hasOtherWars?: boolean;
  /** That list, until `watchOtherWars` has read it. */
  declare ownWars?: Schemas["PlayerWar"][] | null;
  /** Set if the position belongs to a sandbox or a lesson, and not to a war on the server. */
  declare host?: MatchHost;

  constructor(
    public war: War,
    readonly config: GameConfig,
    readonly notifyChange: () => void,
  ) {
    this.path = { war_id: war.id };
  }

  get seat() {
    return this.ownSeat?.seat ?? null;
  }

  get isOffline() {
    return this.isSocketDown || this.isUnreachable;
  }

  /** True if every human player is away, so that the turn clock is stopped. */
  get isEveryoneAway() {
    const { seats, standings, awaited } = this.war;
    const humans = standings.filter(({ seat, alive }) => alive && !seats[seat]?.bot && !seats[seat]?.resigned);
    return !awaited.length && humans.length > 0 && humans.every(({ seat }) => seats[seat]?.away);
  }

  /** The view to render: the replay step's, else the seat's private view, else the public view. */
  get view(): Game["view"] {
    return this.replayStep?.view ?? ((this.war.status === "live" && this.privateView) || this.war.view);
  }

  /** True if the user commands a side in a live war. */
  get isPlaying() {
    const standing = this.war.standings.find(({ seat }) => seat === this.seat);
    return this.war.status === "live" && !!standing?.alive && !this.war.seats[standing.seat]?.resigned;
  }

  /** The orders that the user has submitted this turn. */
  get submittedOrders(): Game["orders"] | null {
    return (this.ownSeat?.turn === this.war.turn && this.ownSeat.report?.orders) || null;
  }

  get isAwaited() {
    return this.seat !== null && this.war.awaited.includes(this.seat) && !this.submittedOrders;
  }

  /** False while another member of a shared seat has the move. */
  get isDue() {
    return this.isAwaited && !this.ownSeat?.relay?.is_waiting;
  }

  get dueWarCount() {
    return this.otherDueWars.length + +this.isDue;
  }

  getSeatName = (seat: number) => this.war.seats[seat]?.name ?? `Seat ${seat + 1}`;

  formatTurnName = (turn: number) => this.config.formatTurnName?.(turn) ?? `Turn ${turn}`;

  getSide = (seat: number) => this.config.getSide?.(seat, this.war) ?? seat;

  /** Applies a response that describes the user's seat, unless it is older than the current one. */
  setOwnSeat(ownSeat: OwnSeat) {
    if (ownSeat.version >= (this.ownSeat?.version ?? 0)) this.updateState({ ownSeat });
  }

  fetchStep = (number: number) => {
    const fetchFile = () => fetchJson<Step<Game>>(`${this.war.steps}${number}.json`);
    return fetchFile().catch((error) =>
      error.status === 404 ? sleep(NOT_FOUND_CACHE_MS).then(fetchFile) : Promise.reject(error),
    );
  };

  setReplayStep(replayStep: Step<Game> | null) {
    this.updateState({ replayStep });
  }

  /** If `isDraft`, `orders` are the seat's whole draft, and the same request saves them. */
  async fetchChoices(orders: Game["orders"], isDraft = false): Promise<Game["choices"]> {
    if ((orders as unknown[]).length || (this.prefetchedChoices?.step ?? 0) < this.war.step)
      this.prefetchedChoices = undefined;
    const prefetched = this.prefetchedChoices;
    const send = async (save?: SaveDraftRequest) =>
      (!save && (await prefetched?.response)) ||
      callApi("post", "/api/wars/{war_id}/choices", { path: this.path, body: { orders, save }, idempotent: true });
    if (this.draftSync) return (await this.draftSync.sendPreview(send, isDraft ? (orders as unknown[]) : null)).choices;
    const { choices, draft } = await send();
    this.updateState({ earlyDraft: draft });
    return choices;
  }

  async fetchSuggestion(): Promise<Game["orders"]> {
    return (await callApi("post", "/api/wars/{war_id}/suggestion", { path: this.path })).orders;
  }

  updateState(changes: Partial<MatchState<Game>>) {
    Object.assign(this, changes);
    this.notifyChange();
  }
}
