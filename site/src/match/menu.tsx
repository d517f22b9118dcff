import { openContentDialog } from "../lib/content-dialog";
import { requireElement } from "../lib/dom";
import { ProfileLinks } from "../lib/profile-link";
import { formatLocalTime } from "../lib/time";
import { ClubLink } from "./club-link";
import { buildMenuActions, confirmMenuAction, refreshOwnSeat } from "./menu-actions";
import { Predictions } from "./predictions";
import { confirmProposal, describeSubject } from "./proposal-actions";
import { canShareSeat, openRelayMembers } from "./relay-members";
import type { MatchStore } from "./store";
import { TableSettings } from "./table-settings";

function Menu({ match, onClose }: { match: MatchStore; onClose(): void }) {
  const { war } = match;
  const { description, url } = requireElement("#match").dataset;
  return (
    <>
      <p>
        <bdi>{war.name}</bdi> · {description}.
        {war.status === "live" && war.deadline && ` This turn rolls by ${formatLocalTime(war.deadline)}.`}
        {war.status === "live" && war.ends_at && ` The war’s last minute is ${formatLocalTime(war.ends_at - 60)}.`}
      </p>
      <ProfileLinks seats={war.seats} />
      <ClubLink match={match} />
      {war.seats.flatMap(({ name, former_occupants = [] }) =>
        former_occupants.map((former, index) => (
          <p key={`${name} ${index}`} class="small">
            <bdi>{former_occupants[index + 1]?.name ?? name}</bdi> took over from <bdi>{former.name}</bdi> after{" "}
            {match.formatTurnName(former.last_turn).toLowerCase()}.
          </p>
        )),
      )}
      {war.seats.map(
        ({ name, relay }) =>
          relay && (
            <p key={name} class="small">
              One seat is shared by {relay.members.map((member) => member.name).join(", ")}.{" "}
              {war.status === "live" &&
                `${relay.members.find(({ player }) => player === relay.mover)?.name} has its move.`}
            </p>
          ),
      )}
      {match.seat !== null && <Predictions match={match} />}
      {war.status === "live" && war.terms.honors_vacation && (
        <p class="small">
          This table honors vacations. Start one on your <a href="/account/">account page</a>.
        </p>
      )}
      <p class="small muted">
        Anyone can watch at <code>{url}</code>
      </p>
      <div class="row">
        <a href={match.config.rulesUrl}>The rules</a>
        {war.dispatch && <a href={`/wars/${war.id}/dispatches/`}>All dispatches</a>}
      </div>
      <div class="row">
        {match.ownSeat?.may_propose?.map((subject) => (
          <button
            key={`${subject.kind} ${subject.seat}`}
            type="button"
            onClick={() => {
              onClose();
              confirmProposal(match, subject);
            }}
          >
            {describeSubject(match, subject)[0]}
          </button>
        ))}
        {canShareSeat(match) && (
          <button
            type="button"
            onClick={() => {
              onClose();
              openRelayMembers(match);
            }}
          >
            Play as a relay
          </button>
        )}
        {buildMenuActions(match).map((action) => (
          <button
            key={action[0]}
            type="button"
            onClick={() => {
              onClose();
              confirmMenuAction(match, action);
            }}
          >
            {action[0]}
          </button>
        ))}
      </div>
      <TableSettings match={match} />
    </>
  );
}

export async function openMenu(match: MatchStore) {
  await refreshOwnSeat(match);
  openContentDialog("This war", (close) => <Menu match={match} onClose={close} />);
}
