import "../../lib/tap-guard";
import "./clubs.css";
import { render } from "preact";
import { callApi, type Schemas } from "../../lib/api";
import { getClubUrl } from "../../lib/club-urls";
import { requireElement } from "../../lib/dom";
import { formatCount } from "../../lib/format";
import { generateSalt } from "../../lib/salt";
import { ActionForm } from "../action-form";
import { LoadError, Section } from "./components";
import { useResource } from "./use-resource";

let idempotencyKey = generateSalt();

async function createClub(name: string) {
  const { club } = await callApi("post", "/api/clubs", { body: { name, key: idempotencyKey }, idempotent: true });
  location.assign(getClubUrl(club));
}

const ClubList = ({ clubs }: { clubs: Schemas["ClubSummary"][] }) => (
  <ul class="plain entries">
    {clubs.map(({ id, name, member_count }) => (
      <li key={id}>
        <a href={getClubUrl(id)}>
          <bdi>{name}</bdi>
        </a>
        <span class="small muted">{formatCount(member_count, "member")}</span>
      </li>
    ))}
  </ul>
);

function Clubs() {
  const { value: clubs, error, reload } = useResource(() => callApi("get", "/api/clubs"), []);
  // The Back button can restore this page after it has created a club.
  window.onpageshow = ({ persisted }) => {
    if (!persisted) return;
    idempotencyKey = generateSalt();
    reload();
  };
  return (
    <>
      <h1>Clubs</h1>
      <p class="subtitle">A home for your group between wars: its own tables, chat, standings and tournaments.</p>
      <LoadError error={error} />
      {!!clubs?.own.length && (
        <Section title="Your clubs">
          <ClubList clubs={clubs.own} />
        </Section>
      )}
      <Section title="Start a club">
        <ActionForm
          label="The club’s name"
          input={{ maxLength: 60, autocomplete: "off" }}
          buttonLabel="Create the club"
          variant="primary"
          onSubmit={createClub}
        />
        <p class="small muted">
          It is private until you say otherwise. To join a friend’s club, open the invitation link that they send you.
        </p>
      </Section>
      {!!clubs?.public.length && (
        <Section title="Public clubs">
          <ClubList clubs={clubs.public} />
        </Section>
      )}
    </>
  );
}

render(<Clubs />, requireElement("#club-root"));
