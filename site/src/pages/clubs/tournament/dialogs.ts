import { callApi } from "../../../lib/api";
import { showConfirmDialog } from "../../../lib/dialog";
import { createElement, createField } from "../../../lib/dom";
import { formatCount } from "../../../lib/format";
import { ApiError } from "../../../lib/http";
import { formatLocalTime } from "../../../lib/time";
import { createSelect } from "../components";
import { fetchAllMembers } from "../members";
import { PAGE_ID } from "../use-resource";
import { getEntrantName, getName, type Tournament, type TournamentProps } from "./types";

type Choice = [number | string, string];

const EXTENSION_HOURS = [1, 6, 24, 72, 168];
const request = { path: { tournament_id: PAGE_ID }, idempotent: true };

/** Shows `body` and a field for the reason, which `send` receives. */
function showInterventionDialog(
  { setTournament }: TournamentProps,
  title: string,
  confirmLabel: string,
  body: (Node | string)[],
  send: (reason: string) => Promise<Tournament>,
) {
  const reason = createElement("input", { maxLength: 200 });
  return showConfirmDialog({
    title,
    body: [...body, createField("Reason, shown on this page (optional)", reason)],
    confirmLabel,
    cancelLabel: "Back",
    onConfirm: () => send(reason.value).then(setTournament),
  });
}

export function showExtensionDialog(props: TournamentProps) {
  const { rounds } = props.tournament;
  const choices = EXTENSION_HOURS.map((hours): Choice => {
    const deadline = (rounds.at(-1)?.deadline ?? 0) + hours * 3600;
    const length = hours < 24 ? formatCount(hours, "hour") : formatCount(hours / 24, "day");
    return [deadline, `${length}, to ${formatLocalTime(deadline)}`];
  });
  const deadline = createSelect(choices, choices[2]?.[0]);
  const body = [createField("Extend by", deadline), "Each war keeps its own turn clock and length."];
  return showInterventionDialog(props, "Extend this round", "Extend", body, (reason) =>
    callApi("post", "/api/tournaments/{tournament_id}/extend", {
      ...request,
      body: { round: rounds.length, deadline: +deadline.value, reason },
    }),
  );
}

export async function showReplacementDialog(props: TournamentProps) {
  const { tournament } = props;
  const enteredNumbers = new Set(tournament.entrants.map(({ person }) => person));
  const candidates = (await fetchAllMembers(tournament.club)).filter(({ number }) => !enteredNumbers.has(number));
  if (!candidates.length)
    throw new ApiError(
      409,
      "no_candidates",
      "Every member is already entered. Invite the replacement to the club first.",
    );
  const remaining = tournament.entrants
    .map((_, index) => index)
    .filter(
      (index) =>
        tournament.format !== "knockout" ||
        tournament.rounds.at(-1)?.fixtures.some(({ entrants }) => entrants.includes(index)),
    );
  const sortChoices = (choices: Choice[]) => choices.sort(([, a], [, b]) => a.localeCompare(b));
  const entrant = createSelect(sortChoices(remaining.map((index) => [index, getEntrantName(tournament, index)])));
  const replacement = createSelect(sortChoices(candidates.map(({ player, name }) => [player, name])));
  const timing = createSelect([
    ["now", "Now: restart their unfinished war"],
    ["later", "From the next round"],
  ]);
  const body = [
    createField("Player to replace", entrant),
    createField("Replacement", replacement),
    createField("When", timing),
    "The replacement keeps the player’s results so far.",
  ];
  return showInterventionDialog(props, "Replace a player", "Replace", body, (reason) =>
    callApi("post", "/api/tournaments/{tournament_id}/replace", {
      ...request,
      body: { entrant: +entrant.value, player: replacement.value, restart: timing.value === "now", reason },
    }),
  );
}

export function showCorrectionDialog(props: TournamentProps, roundIndex: number, fixtureIndex: number) {
  const { tournament } = props;
  const { people = [], result } = tournament.rounds[roundIndex]?.fixtures[fixtureIndex] ?? {};
  const names = people.map((person) => getName(tournament, person));
  const isKnockout = tournament.format === "knockout";
  const pairChoices: Choice[] = [
    ["1,2", `${names[0]} wins`],
    ["2,1", `${names[1]} wins`],
    ["1,1", "A tie"],
  ];
  const rankChoices = names.map((_, index): Choice => [index + 1, `Rank ${index + 1}`]);
  // The values of all selects, joined by commas, are the ranks.
  const selects: [label: string, HTMLSelectElement][] =
    names.length === 2
      ? [["Result", createSelect(pairChoices.slice(0, isKnockout ? 2 : 3), `${result?.ranks}`)]]
      : names.map((name, index) => [name, createSelect(rankChoices, result?.ranks[index] ?? index + 1)]);
  const body = [
    ...selects.map(([label, select]) => createField(label, select)),
    !result
      ? "The unfinished war is called off."
      : isKnockout && roundIndex < tournament.rounds.length - 1
        ? "If the winner changes, their next fixture starts again. That is refused once it has finished."
        : "This changes the tournament only. The war’s own record stays as it was played.",
  ];
  return showInterventionDialog(props, "Set this result", "Set the result", body, (reason) => {
    const ranks = selects.flatMap(([, { value }]) => value.split(",").map(Number));
    return callApi("post", "/api/tournaments/{tournament_id}/correct", {
      ...request,
      body: { round: roundIndex + 1, fixture: fixtureIndex + 1, ranks, reason },
    });
  });
}

export const showCancellationDialog = (props: TournamentProps) =>
  showInterventionDialog(
    props,
    "Cancel the tournament?",
    "Cancel it",
    ["Its unfinished wars are called off, and it has no champion. This cannot be undone."],
    (reason) => callApi("post", "/api/tournaments/{tournament_id}/cancel", { ...request, body: { reason } }),
  );
