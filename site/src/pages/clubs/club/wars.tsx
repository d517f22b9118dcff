import { useState } from "preact/hooks";
import { callApi, type Schemas } from "../../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { getTournamentUrl } from "../../../lib/club-urls";
import { showConfirmDialog } from "../../../lib/dialog";
import { createElement, createField } from "../../../lib/dom";
import { capitalizeWord } from "../../../lib/format";
import { formatPace } from "../../../lib/pace";
import { formatLocalTime } from "../../../lib/time";
import { createWar } from "../../home/create-war";
import { LoadError, Section } from "../components";
import { fetchAllMembers } from "../members";
import { useResource } from "../use-resource";
import { openTableDialog } from "./table-dialog";
import type { ClubProps } from "./types";

type ClubWar = Schemas["ClubWar"];
type Status = "waiting" | "live" | "finished";

async function fetchWars(path: ClubProps["path"], status: Status, pageCount: number) {
  const wars: ClubWar[] = [];
  let cursor: string | null = null;
  for (let page = 0; page < pageCount && (cursor || !page); page++) {
    const query: Record<string, string> = cursor ? { status, cursor } : { status };
    const response = await callApi("get", "/api/clubs/{club_id}/wars", { path, query });
    wars.push(...response.wars);
    cursor = response.cursor;
  }
  return { wars, hasMore: !!cursor };
}

function useWars({ path, revisions }: ClubProps, status: Status) {
  const [pageCount, setPageCount] = useState(1);
  const { value, error } = useResource(() => fetchWars(path, status, pageCount), [revisions.wars, pageCount]);
  const footer = (
    <>
      <LoadError error={error} />
      {value?.hasMore && (
        <button type="button" class="small" onClick={() => setPageCount(pageCount + 1)}>
          Show more
        </button>
      )}
    </>
  );
  return { wars: value?.wars, footer };
}

/** Resolves to the invited member's name, or to "" if the user cancels. */
async function promptForInvitation(clubId: string, { war }: ClubWar) {
  const candidates = (await fetchAllMembers(clubId)).filter(({ name }) => !war.names.includes(name));
  const nameInput = createElement("input", { required: true, autocomplete: "off" });
  nameInput.setAttribute("list", "member-names");
  const options = candidates.map(({ name }) => createElement("option", { value: name }));
  const path = { club_id: clubId, war_id: war.id };
  const isSent = await showConfirmDialog({
    title: "Invite a member",
    body: [
      createField("Their name", nameInput),
      createElement("datalist", { id: "member-names" }, ...options),
      "They see the invitation on this page, and get an alert if they have alerts on.",
    ],
    confirmLabel: "Invite",
    onConfirm: () =>
      callApi("post", "/api/clubs/{club_id}/wars/{war_id}/invite", {
        path,
        body: { name: nameInput.value },
        idempotent: true,
      }),
  });
  return isSent ? nameInput.value : "";
}

function describeWar({ status, terms, names, winners, since }: ClubWar["war"]) {
  const game = capitalizeWord(terms.game ?? "");
  if (status === "waiting")
    return `${game} · ${formatPace(terms.pace)} · ${names.length} of ${terms.seats} seats taken`;
  if (status !== "finished") return `${game} · ${formatPace(terms.pace)} · since ${formatLocalTime(since)}`;
  const winnerNames = winners.map((seat) => names[seat]).join(" and ");
  const isDrawn = winners.length > 1 && winners.length === names.length;
  const outcome = !winners.length ? "No winner" : isDrawn ? "Drawn" : `Won by ${winnerNames}`;
  return `${outcome} · ${game} · ${formatLocalTime(since)}`;
}

function WarRow({ entry, onInvite }: { entry: ClubWar; onInvite?(): void }) {
  const { war, invitation, tournament, is_seated: isSeated, is_invited: isInvited } = entry;
  const url = `/wars/${war.id}/${invitation ? `#invite=${invitation}` : ""}`;
  return (
    <li>
      <div>
        <a href={url}>
          {war.names.map((name, seat) => (
            <>
              {seat > 0 && (war.names.length === 2 && !invitation ? " v " : ", ")}
              <bdi>{name}</bdi>
            </>
          ))}
        </a>{" "}
        {isInvited && <span class="tag prominent">you are invited</span>}
        {isSeated && war.status !== "finished" && <span class="tag">yours</span>}
        <div class="small muted">
          <bdi>{war.name}</bdi> · {describeWar(war)}
          {tournament && " · "}
          {tournament && <a href={getTournamentUrl(tournament)}>Tournament</a>}
        </div>
      </div>
      {invitation && isSeated && (
        <button type="button" class="small" onClick={onInvite}>
          Invite
        </button>
      )}
      {invitation && !isSeated && (
        <a class="button small" href={url}>
          Join
        </a>
      )}
    </li>
  );
}

export function OpenTables(props: ClubProps) {
  const { club } = props;
  const waiting = useWars(props, "waiting");
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const [invitedName, setInvitedName] = useState("");

  const openTable = () =>
    openTableDialog({
      title: "Open a club table",
      submitLabel: "Open the table",
      isAlwaysPrivate: !club.public,
      onSubmit: ({ terms, bots, name }) => createWar(terms, bots, name, club.club),
    });
  const inviteMember = (entry: ClubWar) =>
    runAction(async () => setInvitedName(await promptForInvitation(club.club, entry)));

  const openButton = (
    <button type="button" class="primary" aria-disabled={isBusy} onClick={() => isBusy || runAction(openTable)}>
      Open a table
    </button>
  );
  return (
    <Section title="Open tables" action={openButton}>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <p class="notice good" role="status">
        {invitedName ? `${invitedName} is invited.` : null}
      </p>
      {waiting.wars?.length === 0 && <p class="muted">No table is waiting. Open one, and any member can sit down.</p>}
      <ul class="plain entries">
        {waiting.wars?.map((entry) => (
          <WarRow key={entry.war.id} entry={entry} onInvite={() => inviteMember(entry)} />
        ))}
      </ul>
      {waiting.footer}
    </Section>
  );
}

export function LiveWars(props: ClubProps) {
  const { wars, footer } = useWars(props, "live");
  if (!wars?.length) return footer;
  return (
    <Section title="Live wars">
      <ul class="plain entries">
        {wars.map((entry) => (
          <WarRow key={entry.war.id} entry={entry} />
        ))}
      </ul>
      {footer}
    </Section>
  );
}

export function History(props: ClubProps) {
  const { wars, footer } = useWars(props, "finished");
  return (
    <Section title="Finished wars">
      {wars?.length === 0 && <p class="muted">None yet. Every war opened from this page is kept here.</p>}
      <ul class="plain entries">
        {wars?.map((entry) => (
          <WarRow key={entry.war.id} entry={entry} />
        ))}
      </ul>
      {footer}
    </Section>
  );
}
