import { callApi } from "../lib/api";
import { showConfirmDialog } from "../lib/dialog";
import { createElement, createField } from "../lib/dom";
import { sleep } from "../lib/http";
import { setAway } from "./seat-requests";
import { isCaptain, isSeatShared } from "./shared-seat";
import type { MatchStore } from "./store";
import type { OwnSeat } from "./types";

type MenuAction = [
  label: string,
  explanation: string,
  request: () => Promise<OwnSeat | undefined>,
  extra?: Node | string,
];

const STILL_AWAITED_MESSAGE = " This turn is still yours, and the table is waiting: play it or pass before you go.";

export function buildMenuActions(match: MatchStore): MenuAction[] {
  const { war, ownSeat, path, seat, isPlaying } = match;
  const credit = ownSeat?.credit;
  const away = seat !== null && !!war.seats[seat]?.away;
  const passCheckbox = createElement("input", { type: "checkbox" });
  const canPass = !away && match.isDue && match.config.canPass;
  const actions: (MenuAction | false)[] = [
    isPlaying &&
      (away || isCaptain(match)) && [
        away ? "Take my seat back" : "Hand my seat to a bot",
        away
          ? "You give the orders again from the next turn."
          : `A bot plays for you from the next turn until you return. ${credit?.on_handover ?? ""}${match.isAwaited ? STILL_AWAITED_MESSAGE : ""}`,
        async () => {
          await setAway(match, !away);
          // Pass after the handover, so that any turn which the pass opens is already played by the bot.
          if (passCheckbox.checked && match.war.turn === war.turn) await match.actions.submitOrders([]);
          return undefined;
        },
        canPass ? createElement("label", { className: "row" }, passCheckbox, "Pass this turn too, with no orders") : "",
      ],
    !!ownSeat?.may_call_off && [
      "Call the war off",
      `It ends now for everyone, with no winner. ${credit?.on_call_off ?? ""}`,
      () => callApi("post", "/api/wars/{war_id}/call-off", { path }),
    ],
  ];
  return actions.filter((action) => !!action);
}

export function confirmMenuAction(match: MatchStore, [label, explanation, request, extra = ""]: MenuAction) {
  async function onConfirm() {
    const ownSeat = await request();
    if (ownSeat) match.setOwnSeat(ownSeat);
  }
  showConfirmDialog({ title: `${label}?`, body: [explanation, extra], confirmLabel: label, onConfirm });
}

/** The host's permissions and the season credit depend on the time, so each dialog refreshes them first. */
export const refreshOwnSeat = (match: MatchStore) => Promise.race([match.refresh(true), sleep(1000)]);

export async function confirmResignation(match: MatchStore) {
  await refreshOwnSeat(match);
  confirmMenuAction(match, [
    "Resign",
    `You leave the war for good${isSeatShared(match) ? ", and your seat’s other members play on" : ""}. ${match.ownSeat?.credit?.on_resign ?? ""}`,
    () => callApi("post", "/api/wars/{war_id}/resign", { path: match.path, idempotent: true }),
  ]);
}

export async function confirmExtension(match: MatchStore) {
  await refreshOwnSeat(match);
  const { war, ownSeat, path } = match;
  if (!ownSeat?.weeks_to_spare) return;
  const weekOptions = Array.from({ length: ownSeat.weeks_to_spare }, (_, index) =>
    createElement("option", { value: `${index + 1}` }, index ? `${index + 1} weeks` : "1 week"),
  );
  const weekSelect = createElement("select", {}, ...weekOptions);
  confirmMenuAction(match, [
    "Extend the war",
    war.terms.pace.kind === "weekly"
      ? "It becomes an epic: from now on each turn waits for every general."
      : "The final scoring moves back.",
    () =>
      callApi("post", "/api/wars/{war_id}/extend", {
        path,
        body: { weeks: +weekSelect.value, ends_at: war.ends_at ?? 0 },
      }),
    createField("Extend by", weekSelect),
  ]);
}
