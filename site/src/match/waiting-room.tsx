import "./waiting-room.lazy.css";
import { useEffect } from "preact/hooks";
import { openAlerts } from "../alerts/dialog";
import { Chat } from "../chat/chat";
import { callApi } from "../lib/api";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";
import { showConfirmDialog } from "../lib/dialog";
import { requireElement } from "../lib/dom";
import { getTeamLetter } from "../lib/format";
import { OutlookText, useOutlook } from "../lib/outlook";
import { generateSalt } from "../lib/salt";
import { getSignInUrl } from "../lib/session";
import { ClubLink } from "./club-link";
import { CreditNotice } from "./credit-notice";
import { DiceCommitment } from "./dice-commitment";
import { updateFairnessRecord } from "./fairness-log";
import { IdleNotice } from "./idle-notice";
import { Invitation } from "./invitation";
import { ReadyCheck } from "./ready-check";
import { canShareSeat, openRelayMembers } from "./relay-members";
import { RelayOffer } from "./relay-offer";
import { SeatList } from "./seat-list";
import { hasHostRights, isSeatShared } from "./shared-seat";
import type { MatchStore } from "./store";
import { TableSettings } from "./table-settings";
import type { OwnSeat } from "./types";
import { useCurrentError } from "./use-current-error";
import { useFragmentParameter } from "./use-fragment-parameter";

const BOT_LEVELS = ["easy", "normal", "hard"] as const;

function getStatusText({ war, seat }: MatchStore, isInvited: boolean): [title: string, detail: string] {
  const emptyCount = war.terms.seats - war.seats.length;
  if (war.status === "closed")
    return [
      "This table has closed",
      war.deadline ? "Nothing happened here for 14 days." : "Everyone left before the war began.",
    ];
  if (war.status === "starting") return ["Drawing the map…", "The war begins in a moment."];
  if (war.ready_check) return ["The table is full", "The war starts when everyone is ready."];
  const title = `Waiting for ${emptyCount} more ${emptyCount === 1 ? "general" : "generals"}`;
  if (seat !== null) return [title, "The war starts by itself when the table is full."];
  if (isInvited) return ["You are invited to war", "A name is all you need to take a seat."];
  return [title, war.terms.private ? "This table is private: ask for an invitation." : "Anyone may take a seat."];
}

/** Returns the invitation in the URL, and keeps it in the Account link, so that a visitor who signs in returns to it. */
function useInvitation() {
  const invitation = useFragmentParameter("invite");
  useEffect(() => {
    const accountLink = document.querySelector<HTMLAnchorElement>('nav a[href^="/account/"]');
    const updateLink = () => accountLink?.setAttribute("href", getSignInUrl());
    updateLink();
    addEventListener("hashchange", updateLink);
    return () => removeEventListener("hashchange", updateLink);
  }, []);
  return invitation;
}

/** The page of a war that has not started: its status is waiting, starting or closed. */
export function WaitingRoom({ match }: { match: MatchStore }) {
  const { war, ownSeat, seat, path } = match;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const currentError = useCurrentError(errorMessage, match);
  const invitation = useInvitation();
  const isOpen = war.status === "waiting";
  const botCount = war.seats.filter(({ bot }) => bot).length;
  const outlookState = useOutlook(isOpen ? { terms: war.terms, bot_count: botCount } : null);
  const isHost = isOpen && hasHostRights(match);
  const isShared = isSeatShared(match);
  const [title, detail] = getStatusText(match, !!invitation);
  const canJoin = isOpen && !war.ready_check && ownSeat && seat === null && (invitation || !war.terms.private);
  const isLastHuman = war.seats.filter(({ bot }) => !bot).length === 1;

  const renderButton = (label: string, request: () => Promise<OwnSeat>, className = "", name = label) => (
    <button
      type="button"
      class={className}
      aria-label={name}
      disabled={isBusy}
      onClick={() => runAction(async () => match.setOwnSeat(await request()))}
    >
      {label}
    </button>
  );

  /** A button for an action that cannot be undone. Its dialog states `consequence` and shows any error. */
  const renderConfirmButton = (
    label: string,
    consequence: string,
    request: () => Promise<OwnSeat>,
    className = "",
    name = label,
  ) => (
    <button
      type="button"
      class={className}
      aria-label={name}
      disabled={isBusy}
      onClick={() =>
        showConfirmDialog({
          title: `${name}?`,
          body: [consequence],
          confirmLabel: label,
          onConfirm: async () => match.setOwnSeat(await request()),
        })
      }
    >
      {label}
    </button>
  );

  async function joinWar(team?: number) {
    const salt = generateSalt();
    const joinedSeat = await callApi("post", "/api/wars/{war_id}/join", {
      path,
      body: { salt, invitation, team },
      idempotent: true,
    });
    // A player who already joined in another tab keeps the salt that they sent there.
    // The last seat starts the war, which sorts the seats by team.
    const isLastTeamSeat = war.teams?.length && war.seats.length + 1 === war.terms.seats;
    if (joinedSeat.seat === war.seats.length || isLastTeamSeat) updateFairnessRecord(war, { salt });
    match.sync.resubscribe();
    return joinedSeat;
  }

  async function leaveWar() {
    const vacatedSeat = await callApi("post", "/api/wars/{war_id}/leave", { path });
    updateFairnessRecord(war, { salt: undefined });
    location.assign("/");
    return vacatedSeat;
  }

  const removePlayer = (name: string) => callApi("post", "/api/wars/{war_id}/remove", { path, body: { name } });
  const addBot = (level: (typeof BOT_LEVELS)[number], team?: number) =>
    callApi("post", "/api/wars/{war_id}/bots", { path, body: { level, team } });
  const chooseTeam = (team: number) =>
    callApi("post", "/api/wars/{war_id}/team", { path, body: { team }, idempotent: true });

  const renderSeatActions = (number: number) => {
    const name = match.getSeatName(number);
    const consequence = war.seats[number]?.bot ? "Its seat becomes empty." : "They cannot come back to this table.";
    return (
      isHost &&
      number !== seat &&
      renderConfirmButton("Remove", consequence, () => removePlayer(name), "small quiet", `Remove ${name}`)
    );
  };

  const renderBotButtons = (team?: number) =>
    isHost && (
      <span class="row small">
        Seat a bot:
        {BOT_LEVELS.map((level) => renderButton(level, () => addBot(level, team), "small", `Seat a bot: ${level}`))}
      </span>
    );

  function renderTeamActions(team: number, isFull: boolean) {
    const members = war.teams[team] ?? [];
    const name = `Team ${getTeamLetter(team)}`;
    if (seat === null) return canJoin && !isFull && renderButton(`Join ${name}`, () => joinWar(team), "small");
    const canMove = isOpen && !members.includes(seat) && (!isFull || members.some((member) => war.seats[member]?.bot));
    return canMove && renderButton(`Move to ${name}`, () => chooseTeam(team), "small");
  }

  return (
    <div class="page waiting-room">
      <div class="stack">
        <p class="overline">
          <bdi>{war.name}</bdi> · {requireElement("#match").dataset.description}
        </p>
        <h1 aria-live="polite">{title}</h1>
        <p class="subtitle">{detail}</p>
        {war.status === "starting" && <progress aria-label="Drawing the map" />}
        {war.ready_check && <ReadyCheck match={match} check={war.ready_check} />}
        {isOpen && war.terms.honors_vacation && (
          <p class="small muted">
            This table honors <a href="/rules/#interruptions">vacations</a>, which stop the clock.
          </p>
        )}
        {match.isOffline && <p class="notice warn">The connection is down. Trying again…</p>}
        {isOpen && <RelayOffer match={match} />}
        {canJoin && renderButton("Take a seat", () => joinWar(), "primary")}
        <ClubLink match={match} />
        {isOpen && !war.ready_check && ownSeat?.invitation && (
          <Invitation link={`${location.origin}/wars/${war.id}/#invite=${ownSeat.invitation}`} />
        )}
        {isOpen && (
          <OutlookText {...outlookState} hidesCredit={ownSeat?.credit?.current === outlookState.outlook?.credit_text} />
        )}
        {isOpen && <CreditNotice match={match} />}
        <ErrorMessage>{currentError}</ErrorMessage>
        {isOpen && !war.ready_check && war.deadline && <IdleNotice closesAt={war.deadline} isSeated={seat !== null} />}
        <SeatList
          match={match}
          renderSeatActions={renderSeatActions}
          renderBotButtons={renderBotButtons}
          renderTeamActions={renderTeamActions}
        />
        {isOpen && seat !== null && (
          <div class="row">
            {war.seats.length > 1 &&
              !war.ready_check &&
              renderConfirmButton(
                "Start the war now",
                `The empty seats close, and nobody else can join. ${war.teams?.length ? "Those seated are divided into equal teams. " : ""}${ownSeat?.credit?.current ?? ""}`,
                () => callApi("post", "/api/wars/{war_id}/start", { path }),
                "primary",
              )}
            <button type="button" onClick={openAlerts}>
              Alerts
            </button>
            {canShareSeat(match) && (
              <button type="button" onClick={() => openRelayMembers(match)}>
                Play as a relay
              </button>
            )}
            {isHost &&
              renderConfirmButton("New invite link", "Every link that has been shared stops working.", () =>
                callApi("post", "/api/wars/{war_id}/invitation", { path }),
              )}
            {renderConfirmButton(
              "Leave the table",
              isShared
                ? "Your seat’s other members keep it."
                : isLastHuman
                  ? "You are the last person here, so the table closes."
                  : "Someone else can take your seat.",
              leaveWar,
            )}
          </div>
        )}
        {isOpen && <TableSettings match={match} />}
        <p>{isOpen ? <a href={match.config.rulesUrl}>Read the rules while you wait</a> : <a href="/">All wars</a>}</p>
        {war.commitment && match.config.hasBattleDice && <DiceCommitment war={war} />}
      </div>
      <section class="divided" aria-label="Table talk">
        <h2>Table talk</h2>
        <div>
          <Chat war={war} seat={seat} chatUpdate={match.chatUpdate} isVisible />
        </div>
      </section>
    </div>
  );
}
