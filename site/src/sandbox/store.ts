import { discardDraft } from "../lib/draft";
import { ActionSender } from "../match/actions";
import { MatchStore } from "../match/store";
import { buildSpectatorSeat } from "../match/sync";
import type { GameTypes, Step, War } from "../match/types";
import type { SandboxSession } from "./session";
import { listSegment } from "./tree";
import type { LoadedNode } from "./types";

type Actions = Parameters<ActionSender<GameTypes>["sendActions"]>;

/** Plays a seat's actions and submission as one move. */
class SandboxActionSender extends ActionSender<GameTypes> {
  constructor(
    private readonly store: SandboxStore,
    private readonly session: SandboxSession,
  ) {
    super(store, store.sync);
  }

  override get isSending() {
    return this.session.isBusy;
  }

  override get isPending() {
    return this.session.isBusy;
  }

  override get error() {
    return this.session.errorMessage;
  }

  override clearError() {
    this.session.errorMessage = "";
  }

  override async sendActions(...requests: Actions) {
    const { session, store } = this;
    const { seat } = session;
    const actions = requests.filter(({ kind }) => kind === "act").map(({ orders }) => ({ seat, orders }));
    const submission = requests.find(({ kind }) => kind === "report");
    const move = submission ? session.buildTurnMove({ [seat]: submission.orders as unknown[] }) : {};
    const logLength = store.log.length;
    const isPlayed = await session.playMove({ ...move, actions }, () => {
      for (const { draft } of requests) if (draft) discardDraft(draft.key, draft.salt);
    });
    return isPlayed ? { salt: "", ...store.log[logLength] } : null;
  }
}

/** A stand-in for a war's store, which shows one seat of a session to a game's root component. */
export class SandboxStore extends MatchStore {
  override readonly actions: ActionSender<GameTypes>;
  private steps: Step[] = [];
  private node: LoadedNode;

  constructor(private readonly session: SandboxSession) {
    super(buildWar(session, 0), session.config, session.notifyChange);
    this.actions = new SandboxActionSender(this, session);
    this.node = session.node;
    this.syncWithSession();
    this.log = [];
  }

  /** Shows the session's current node, which must be the one shown before or its child. */
  syncWithSession() {
    const { node, seat } = this.session;
    const previousCount = this.steps.length;
    this.node = node;
    this.steps = buildSteps(node);
    this.war = buildWar(this.session, this.steps.length - 1);
    this.ownSeat = { ...buildSpectatorSeat(this.war), seat };
    this.privateView = node.position.seat_views[seat] ?? null;
    const newEntries = node.steps
      .filter(({ is_private }) => !is_private)
      .map(({ turn, actor, events, playback_log }, index) => ({
        number: previousCount + index,
        turn,
        actor,
        events,
        log: playback_log,
      }));
    this.log = [...this.log, ...newEntries];
  }

  override refresh = async () => {};

  override fetchStep = async (number: number) =>
    this.steps[number] ?? Promise.reject(new RangeError(`The sandbox has no step ${number}`));

  override fetchChoices(orders: unknown) {
    return this.session.api.fetchChoices(this.node.position.scenario, this.seat ?? 0, orders);
  }

  override fetchSuggestion() {
    return this.session.api.fetchAdvice(this.node.position.scenario, this.seat ?? 0);
  }
}

/** Returns the step files of a war that starts at the last edited position and ends at `node`. */
function buildSteps(node: LoadedNode): Step[] {
  const segment = listSegment(node);
  const { view, standings, turn } = (segment[0] ?? node).position;
  const log = { sections: [] };
  const setup = { kind: "setup", turn, view, standings, events: [], log, closes: false, actor: null };
  const played = segment.flatMap(({ steps }) => steps).filter(({ is_private }) => !is_private);
  let turnFirstStep = 1;
  return [setup, ...played].map((step, number) => {
    const stepFile = { ...step, number, turn_began: number && turnFirstStep, resigned: null, receipts: {}, salts: {} };
    if (step.closes) turnFirstStep = number + 1;
    return stepFile as unknown as Step;
  });
}

/** The fields of `War` that a game's root component and `Layout` read. */
function buildWar(session: SandboxSession, step: number) {
  const { position } = session.node;
  const { game, view, weather, turn, standings } = position;
  return {
    id: "sandbox",
    epoch: 0,
    steps: "",
    terms: { game, options: {}, practice: !!session.options.hasSuggestions, pace: { kind: "blitz" } },
    status: position.end_reason ? "finished" : "live",
    seats: position.sides.map((side, seat) => ({
      name: session.getSeatName(seat),
      side,
      bot: session.automaticBots[seat] ?? null,
    })),
    teams: [],
    awaited: position.playing,
    deadline: null,
    ends_at: null,
    step,
    view,
    weather,
    turn,
    standings,
  } as unknown as War;
}
