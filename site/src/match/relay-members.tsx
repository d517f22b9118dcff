import "./relay.lazy.css";
import { useState } from "preact/hooks";
import { callApi } from "../lib/api";
import { openContentDialog } from "../lib/content-dialog";
import { showConfirmDialog } from "../lib/dialog";
import { getPlayerId } from "../lib/player";
import { Invitation } from "./invitation";
import { RequestButton } from "./request-button";
import type { MatchStore } from "./store";
import type { OwnSeat } from "./types";

/** A tournament's seat cannot be shared. */
export const canShareSeat = ({ war, ownSeat, seat, isPlaying }: MatchStore) =>
  seat !== null && !ownSeat?.tournament && (isPlaying || war.status === "waiting");

export const passMove = ({ path }: MatchStore, player: string) =>
  callApi("post", "/api/wars/{war_id}/relay/move", { path, body: { player }, idempotent: true });

function RelayMembers({ match }: { match: MatchStore }) {
  // The dialog is outside the page's render tree, so it keeps its own copy.
  const [relay, setRelay] = useState(match.ownSeat?.relay);
  const request = { path: match.path, idempotent: true };
  const playerId = getPlayerId();
  const members = relay?.members ?? [];
  const isCaptain = !relay || relay.is_captain;
  const applyResponse = (send: () => Promise<OwnSeat>) => async () => {
    match.setOwnSeat(await send());
    setRelay(match.ownSeat?.relay);
  };
  const confirmRemoval = (other: string, name: string) =>
    showConfirmDialog({
      title: `Remove ${name}?`,
      body: ["They lose the seat’s view and any season credit, and the link stops working."],
      confirmLabel: "Remove",
      onConfirm: applyResponse(() =>
        callApi("delete", "/api/wars/{war_id}/relay/members/{other}", { ...request, path: { ...match.path, other } }),
      ),
    });
  return (
    <>
      <p>
        Up to six players can share a seat, its view and its draft. One has the move at a time.{" "}
        <a href="/rules/#shared-seats">How a relay works</a>
      </p>
      {relay && members.length > 1 && (
        <ul class="plain relay-members" aria-label="Members">
          {members.map(({ name, player, absent }, index) => (
            <li key={player} class="row">
              <bdi>{name}</bdi>
              {index === 0 && <span class="tag">captain</span>}
              {player === relay.mover && <span class="tag">has the move</span>}
              {absent && <span class="tag">skipped</span>}
              {!relay.is_waiting && player !== playerId && (
                <RequestButton onRequest={applyResponse(() => passMove(match, player))}>Hand the move</RequestButton>
              )}
              {isCaptain && player !== playerId && (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Remove ${name}`}
                  onClick={() => confirmRemoval(player, name)}
                >
                  Remove
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      {relay && members.length > 1 && (
        <div class="row">
          <span>
            {relay.rotates ? "The move passes on after every turn." : "A member keeps the move until they hand it on."}
          </span>
          {isCaptain && (
            <RequestButton
              onRequest={applyResponse(() =>
                callApi("put", "/api/wars/{war_id}/relay", { ...request, body: { rotates: !relay.rotates } }),
              )}
            >
              {relay.rotates ? "Play in shifts" : "Pass it every turn"}
            </RequestButton>
          )}
        </div>
      )}
      {relay?.invitation && (
        <Invitation
          label="Whoever opens this link can join your seat"
          link={`${location.origin}/wars/${match.war.id}/#relay=${relay.invitation}`}
        />
      )}
      {isCaptain && (
        <div class="row">
          <RequestButton
            isPrimary={!relay?.invitation}
            onRequest={applyResponse(() =>
              relay?.invitation
                ? callApi("delete", "/api/wars/{war_id}/relay/invitation", request)
                : callApi("post", "/api/wars/{war_id}/relay/invitation", request),
            )}
          >
            {relay?.invitation ? "Revoke the link" : "Make a link"}
          </RequestButton>
        </div>
      )}
    </>
  );
}

export const openRelayMembers = (match: MatchStore) =>
  openContentDialog("Your seat", () => <RelayMembers match={match} />);
