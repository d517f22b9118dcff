import "./absence-notices.lazy.css";
import { useEffect } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { getPlayerId } from "../lib/player";
import { formatLocalTime, getServerTime } from "../lib/time";
import { Invitation } from "./invitation";
import { confirmProposal } from "./proposal-actions";
import { RequestButton } from "./request-button";
import { acceptInvitation, setAway } from "./seat-requests";
import type { MatchStore } from "./store";
import { useFragmentParameter } from "./use-fragment-parameter";

interface Props {
  match: MatchStore;
  proposals: Schemas["PublicProposal"][];
}

function OwnAbsence({ match, seat }: { match: MatchStore; seat: number }) {
  const { away, on_offer } = match.war.seats[seat] ?? {};
  return (
    <section class="notice warn stack" aria-label="Your seat">
      <p>
        {away
          ? `The table gave your seat to a bot while you were gone${on_offer ? ", and is offering it to a newcomer" : ""}.`
          : "You have been absent, so the table can give your seat to a bot or a newcomer."}
      </p>
      <div class="row">
        <RequestButton isPrimary onRequest={() => setAway(match, false)}>
          {away ? "Take my seat back" : "I am back"}
        </RequestButton>
      </div>
    </section>
  );
}

/** Collapsed to one line, because it can stay above the orders for the rest of the war. */
function OtherAbsence({ match, proposals, seat }: Props & { seat: number }) {
  const { war, ownSeat } = match;
  const { name, away, on_offer } = war.seats[seat] ?? {};
  const invitation = ownSeat?.takeover_invitations?.[seat];
  const isAvailable = (kind: string) =>
    ownSeat?.may_propose.some((subject) => subject.kind === kind && subject.seat === seat) &&
    !proposals.some((proposal) => proposal.kind === kind && proposal.seat === seat);
  const renderButton = (kind: "stand_in" | "takeover", label: string) =>
    isAvailable(kind) && (
      <button type="button" onClick={() => confirmProposal(match, { kind, seat })}>
        {label}
      </button>
    );
  // With a stand-in seated the war is moving again, and the menu still offers the takeover.
  if (away && !invitation) return null;
  return (
    <details class="notice absence">
      <summary>
        <bdi>{name}</bdi> is absent. <b>{away ? "Invite a newcomer" : "Replace them"}</b>
      </summary>
      {away && <p>A bot plays until they return or a newcomer takes the seat.</p>}
      {invitation && ownSeat?.club && war.terms.private && <p>A newcomer must join the club first.</p>}
      {invitation && on_offer ? (
        <Invitation
          label="Invite a newcomer with this link"
          link={`${location.origin}/wars/${war.id}/#takeover=${invitation}`}
        />
      ) : (
        !away && (
          <div class="row">
            {renderButton("stand_in", "Seat a stand-in")}
            {renderButton("takeover", "Invite a newcomer")}
          </div>
        )
      )}
    </details>
  );
}

function TakeoverOffer({ match, invitation }: { match: MatchStore; invitation: string }) {
  const names = match.war.seats.filter(({ on_offer }) => on_offer).map(({ name }) => name);
  if (!names.length) return <p class="notice">The seat that you were invited to is no longer on offer.</p>;
  return (
    <section class="notice stack" aria-label="Invitation">
      <p>
        <b>You are invited to take over from {names.join(" or ")}.</b> You play from the next turn. Your rating is not
        at stake.
      </p>
      <div class="row">
        <RequestButton isPrimary onRequest={() => acceptInvitation(match, "takeover", invitation)}>
          Take over the seat
        </RequestButton>
      </div>
    </section>
  );
}

/** Notices about seats that are absent, on vacation, on offer or taken over. */
export function AbsenceNotices({ match, proposals }: Props) {
  const { war, seat: ownIndex } = match;
  const invitation = useFragmentParameter("takeover");
  // What the user may propose depends on the open proposals, which do not otherwise refetch the seat.
  const proposalIds = war.proposals?.map(({ id }) => id).join();
  const hasAbsentSeat = war.seats.some(({ absent }) => absent);
  useEffect(() => void (hasAbsentSeat && match.isPlaying && match.refresh(true)), [proposalIds]);
  const playerId = getPlayerId();
  const lostSeat = war.seats.find((seat) =>
    seat.former_occupants?.some(({ player, has_left }) => player && player === playerId && !has_left),
  );
  // The seat's private view must not stay on the screen of a player who lost or left it.
  // `ownIndex` is also null until the seat has loaded.
  const isUnseated = !!lostSeat || (!!match.ownSeat && ownIndex === null);
  useEffect(() => {
    // A pending effect can run inside the next render, and a nested render corrupts the component tree.
    if (isUnseated && match.privateView) queueMicrotask(() => match.updateState({ privateView: null }));
  }, [isUnseated]);
  if (lostSeat)
    return (
      <p class="notice warn">
        While you were absent, <bdi>{lostSeat.name}</bdi> took over your seat. It counts as a resignation.
      </p>
    );
  const isSeated = ownIndex !== null || war.seats.some(({ player }) => player && player === playerId);
  return (
    <>
      {invitation && !isSeated && <TakeoverOffer match={match} invitation={invitation} />}
      {war.seats.map(({ name, absent, away, receipt, vacation_until }, seat) => {
        if (absent && match.isPlaying && (away || !receipt))
          return seat === ownIndex ? (
            <OwnAbsence key={name} match={match} seat={seat} />
          ) : (
            <OtherAbsence key={name} match={match} proposals={proposals} seat={seat} />
          );
        return (
          (vacation_until ?? 0) > getServerTime() &&
          war.awaited.includes(seat) && (
            <p key={name} class="notice">
              <bdi>{name}</bdi> is on vacation until {formatLocalTime(vacation_until ?? 0)}.
            </p>
          )
        );
      })}
    </>
  );
}
