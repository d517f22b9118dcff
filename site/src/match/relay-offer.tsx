import { RequestButton } from "./request-button";
import { acceptInvitation } from "./seat-requests";
import type { MatchStore } from "./store";
import { useFragmentParameter } from "./use-fragment-parameter";

/** Rendered for a spectator whose URL holds an invitation to share a seat. */
export function RelayOffer({ match }: { match: MatchStore }) {
  const invitation = useFragmentParameter("relay");
  if (!invitation || !match.ownSeat || match.seat !== null) return null;
  return (
    <section class="notice stack" aria-label="Shared seat">
      <p>
        <b>You are invited to share a seat.</b> Its players take turns at its moves.
      </p>
      <div class="row">
        <RequestButton isPrimary onRequest={() => acceptInvitation(match, "relay/join", invitation)}>
          Join the seat
        </RequestButton>
      </div>
    </section>
  );
}
