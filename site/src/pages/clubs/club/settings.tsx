import { WebhookForm } from "../../../alerts/webhook-form";
import { callApi, type Schemas } from "../../../lib/api";
import { getClubInvitationLink } from "../../../lib/club-urls";
import { Invitation } from "../../../match/invitation";
import { ActionForm } from "../../action-form";
import { ConfirmButton, Section } from "../components";
import type { ClubProps } from "./types";

const PUBLIC_DESCRIPTION =
  "Anyone can find a public club, see its members, standings and tournaments, and join. Its chat and tables stay for members.";
const PRIVATE_DESCRIPTION = "Only members can see a private club, and joining takes the invitation link.";

function AdminSettings({ club, path, setClub }: ClubProps) {
  const updateClub = (body: Schemas["ClubSettingsRequest"]) =>
    callApi("put", "/api/clubs/{club_id}", { path, body, idempotent: true }).then(setClub);
  return (
    <>
      <Section title="Invitation">
        <Invitation link={getClubInvitationLink(club)} />
        <ConfirmButton
          label="New invite link"
          consequence="Every link that has been shared stops working."
          onConfirm={() => callApi("post", "/api/clubs/{club_id}/invitation", { path }).then(setClub)}
        />
      </Section>
      <Section title="Name and privacy">
        <ActionForm
          label="The club’s name"
          input={{ defaultValue: club.name, maxLength: 60 }}
          buttonLabel="Rename"
          onSubmit={(name) => updateClub({ name }).then(() => "The club is renamed.")}
        />
        <p>
          <b>This club is {club.public ? "public" : "private"}.</b>{" "}
          {club.public ? PUBLIC_DESCRIPTION : PRIVATE_DESCRIPTION}
        </p>
        <ConfirmButton
          label={club.public ? "Make it private" : "Make it public"}
          consequence={club.public ? PRIVATE_DESCRIPTION : PUBLIC_DESCRIPTION}
          onConfirm={() => updateClub({ public: !club.public })}
        />
        <p class="small muted">To appoint admins, remove someone or hand the club on, choose a name under Members.</p>
      </Section>
      <Section title="Discord or Slack">
        <WebhookForm kind="club" ownerId={club.club} />
      </Section>
    </>
  );
}

function describeDeparture({ club }: ClubProps) {
  if (club.member_count === 1) return "You are the last member, so the club is deleted with its chat and tournaments.";
  const succession =
    club.you?.role === "owner" ? " The longest-standing admin, or else member, becomes the owner." : "";
  return `You forfeit any tournament that you are playing in. Your other wars go on.${succession}`;
}

export function Settings(props: ClubProps) {
  async function leaveClub() {
    await callApi("post", "/api/clubs/{club_id}/leave", { path: props.path, idempotent: true });
    location.assign("/clubs/");
  }
  return (
    <>
      {props.club.invitation && <AdminSettings {...props} />}
      <Section title="Your membership">
        <p>
          <a href="/alerts/">Turn on alerts</a> to hear of invitations, and of each tournament war as it begins.
        </p>
        <ConfirmButton label="Leave the club" consequence={describeDeparture(props)} onConfirm={leaveClub} />
      </Section>
    </>
  );
}
