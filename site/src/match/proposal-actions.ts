import { callApi, type Schemas } from "../lib/api";
import { showConfirmDialog } from "../lib/dialog";
import { createElement, createField } from "../lib/dom";
import { generateSalt } from "../lib/salt";
import type { MatchStore } from "./store";

type ProposalSubject = Schemas["AvailableProposal"];

const PAUSE_LENGTHS: [minutes: number, label: string][] = [
  [15, "15 minutes"],
  [60, "1 hour"],
  [480, "8 hours"],
  [1440, "1 day"],
  [2880, "2 days"],
  [4320, "3 days"],
  [10_080, "7 days"],
];

const canPauseAlone = ({ war, seat, ownSeat }: MatchStore) =>
  war.terms.private && !ownSeat?.tournament && !!war.seats[seat ?? -1]?.host;

export function describeSubject(match: MatchStore, { kind, seat }: ProposalSubject) {
  const name = seat === null ? "" : match.getSeatName(seat);
  const consent = canPauseAlone(match)
    ? "As the host of a private table you decide alone."
    : "Everyone playing must agree.";
  const majority = "It needs a majority of the players who are present, including you.";
  const descriptions: Record<ProposalSubject["kind"], [label: string, explanation: string]> = {
    pause: [
      "Pause the war",
      `The clock stops, no turn is played, and the war ends that much later. It resumes by itself. ${consent}`,
    ],
    resume: ["Resume the war", `The clock runs again, with the time that was left. ${consent}`],
    stand_in: [`Seat a stand-in for ${name}`, `A bot plays from now on, until they take the seat back. ${majority}`],
    takeover: [
      `Offer ${name}’s seat to a newcomer`,
      `A bot plays from now on, and the table gets a link for a newcomer. If it is used before they return, ${name} loses the seat and is rated last. ${majority}`,
    ],
    end: ["End by agreement", "The war ends now, and is scored as it stands. Everyone playing must agree."],
  };
  return descriptions[kind];
}

function createLengthSelect({ ownSeat, war }: MatchStore) {
  const maxMinutes = ownSeat?.max_pause_minutes ?? 0;
  const lengths = PAUSE_LENGTHS.filter(([minutes]) => minutes <= maxMinutes);
  if (!lengths.length) lengths.push([maxMinutes, `${maxMinutes} min`]);
  const { pace } = war.terms;
  const defaultMinutes = pace.kind === "blitz" && pace.turn_minutes < 60 ? 15 : 1440;
  const options = lengths.map(([minutes, label]) =>
    createElement("option", { value: `${minutes}`, selected: minutes === defaultMinutes }, label),
  );
  return createElement("select", {}, ...options);
}

/** Shows the dialog that explains a proposal, and sends it on confirmation. */
export function confirmProposal(match: MatchStore, subject: ProposalSubject) {
  const [label, explanation] = describeSubject(match, subject);
  const lengthSelect = subject.kind === "pause" ? createLengthSelect(match) : undefined;
  const lengthField = lengthSelect ? [createField("Pause for", lengthSelect)] : [];
  const key = generateSalt();
  async function onConfirm() {
    const body = { ...subject, key, minutes: lengthSelect ? +lengthSelect.value : null };
    match.setOwnSeat(
      await callApi("post", "/api/wars/{war_id}/proposals", { path: match.path, body, idempotent: true }),
    );
  }
  const isImmediate = (subject.kind === "pause" || subject.kind === "resume") && canPauseAlone(match);
  const confirmLabel = isImmediate ? label : "Propose it";
  showConfirmDialog({ title: `${label}?`, body: [explanation, ...lengthField], confirmLabel, onConfirm });
}
