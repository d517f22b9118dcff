import "../../../lib/tap-guard";
import "../clubs.css";
import "./club.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../../../lib/api";
import { getClubInvitationLink, getClubUrl } from "../../../lib/club-urls";
import { requireElement } from "../../../lib/dom";
import { formatCount } from "../../../lib/format";
import { lazyComponent } from "../../../lib/lazy-component";
import { getSignInUrl } from "../../../lib/session";
import { Invitation } from "../../../match/invitation";
import { ActionForm } from "../../action-form";
import { LoadError, PagePlaceholder } from "../components";
import { isDenied, PAGE_ID, useResource, useRevisions } from "../use-resource";
import { Standings } from "./standings";
import { Tournaments } from "./tournaments";
import type { Club, ClubProps } from "./types";
import { History, LiveWars, OpenTables } from "./wars";

const Settings = lazyComponent(async () => (await import("./settings")).Settings);
const Talk = lazyComponent(async () => (await import("./talk")).Talk);

const TABS = ["Play", "Talk", "Members", "History", "Settings"] as const;
/** Until a club has this many members, its admins see the invitation link on the first tab. */
const SMALL_CLUB_SIZE = 4;

const path = { club_id: PAGE_ID };
const readInvitation = () => new URLSearchParams(location.hash.slice(1)).get("invite");

function JoinButton({ onJoined }: { onJoined(club: Club): void }) {
  async function joinClub() {
    const body = { invitation: readInvitation() };
    onJoined(await callApi("post", "/api/clubs/{club_id}/join", { path, body, idempotent: true }));
    history.replaceState(null, "", getClubUrl(PAGE_ID));
  }
  return <ActionForm buttonLabel="Join the club" variant="primary" onSubmit={joinClub} />;
}

function InvitationPage({ invitation, onJoined }: { invitation: string; onJoined(club: Club): void }) {
  const { value: summary, error } = useResource(
    () => callApi("post", "/api/clubs/{club_id}/preview", { path, body: { invitation }, idempotent: true }),
    [invitation],
  );
  if (!summary) return error ? <LoadError error={error} /> : <p class="muted">Loading…</p>;
  return (
    <>
      <header class="stack">
        <p class="overline">You are invited to a club</p>
        <h1>
          <bdi>{summary.name}</bdi>
        </h1>
        <p class="subtitle">{formatCount(summary.member_count, "member")}. A name is all you need to join them.</p>
      </header>
      <JoinButton onJoined={onJoined} />
    </>
  );
}

function MemberView(props: ClubProps) {
  const { club } = props;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Play");
  const [unreadCount, setUnreadCount] = useState(0);
  return (
    <div class="club-layout" data-tab={tab}>
      <div class="tabs" role="tablist" aria-label="Club">
        {TABS.map((name) => (
          <button type="button" role="tab" data-name={name} aria-selected={name === tab} onClick={() => setTab(name)}>
            {name === "Talk" && unreadCount ? `Talk (${unreadCount})` : name}
          </button>
        ))}
      </div>
      <div class="club-main" role="tabpanel" aria-label={tab}>
        {(tab === "Play" || tab === "Talk") && (
          <>
            {club.invitation && club.member_count < SMALL_CLUB_SIZE && (
              <Invitation link={getClubInvitationLink(club)} />
            )}
            <OpenTables {...props} />
            <Tournaments {...props} />
            <LiveWars {...props} />
          </>
        )}
        {tab === "Members" && club.invitation && <Invitation link={getClubInvitationLink(club)} />}
        {tab === "Members" && <Standings {...props} />}
        {tab === "History" && <History {...props} />}
        {tab === "Settings" && <Settings {...props} />}
      </div>
      <section class="club-talk" aria-label="Club talk">
        <h2>Club talk</h2>
        <Talk {...props} visibilityKey={tab} onUnread={setUnreadCount} />
      </section>
    </div>
  );
}

function ClubPage() {
  const [memberId, setMemberId] = useState<string>();
  const [invitation, setInvitation] = useState(readInvitation);
  const revisions = useRevisions(memberId && PAGE_ID, memberId);
  const resource = useResource(
    () => callApi("get", "/api/clubs/{club_id}", { path, anonymous: true }),
    [revisions.members, revisions.wars],
  );
  const { value: club, error, setValue: setClub } = resource;
  useEffect(() => setMemberId(club?.you?.player), [club]);
  useEffect(() => {
    if (club) document.title = `${club.name} · Conquest`;
    setInvitation(readInvitation());
  }, [club]);
  useEffect(() => {
    addEventListener("hashchange", () => setInvitation(readInvitation()));
    requireElement<HTMLAnchorElement>('nav a[href^="/account/"]').href = getSignInUrl();
  }, []);

  if (!club && invitation && isDenied(error)) return <InvitationPage invitation={invitation} onJoined={setClub} />;
  if (!club) return <PagePlaceholder noun="club" error={error} onRetry={resource.reload} />;
  const props = { club, path, revisions, setClub };
  return (
    <>
      <header class="stack">
        <p class="overline">
          {club.public ? "Public" : "Private"} club · {formatCount(club.member_count, "member")}
        </p>
        <h1>
          <bdi>{club.name}</bdi>
        </h1>
      </header>
      <LoadError error={error} />
      {club.you ? (
        <MemberView {...props} />
      ) : (
        <div class="narrow stack">
          <p>Members also see the club’s tables, chat and history.</p>
          <JoinButton onJoined={setClub} />
          <Standings {...props} />
          <Tournaments {...props} />
        </div>
      )}
    </>
  );
}

render(<ClubPage />, requireElement("#club-root"));
