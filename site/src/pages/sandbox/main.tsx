import "./sandbox.lazy.css";
import { render } from "preact";
import { requireElement } from "../../lib/dom";
import { fetchJson } from "../../lib/http";
import type { War } from "../../match/types";
import { mountBoard } from "../../sandbox/board";
import type { SandboxSession } from "../../sandbox/session";
import type { Move } from "../../sandbox/types";
import { Header } from "./header";
import { encodeFragment, loadFragment } from "./link";
import { formatError } from "./open-file";
import { Panel } from "./panel";
import { StartPage } from "./start-page";
import { buildTree, saveSession, type WhatIf } from "./what-if";

const MAX_SEAT_COUNT = 16;
const START_TEXT =
  "Play any side, take moves back and reroll the dice. Nothing here counts. To start from a war, open its History tab.";

/** Returns a listener that keeps the page's URL equal to the session's link, so that a reload restores it. */
function createUrlUpdater(initial: WhatIf) {
  let queue = Promise.resolve();
  return (session: SandboxSession) => {
    // Safari throws after 100 replacements in 10 seconds. The next change tries again.
    queue = queue
      .then(async () => history.replaceState(null, "", await encodeFragment(saveSession(initial, session))))
      .catch(() => {});
  };
}

async function openSandbox(initial: WhatIf) {
  const { game, war: warId, given } = initial;
  const war = warId ? await fetchJson<War>(`/wars/${warId}/war.json`).catch(() => null) : null;
  const tree = buildTree(initial);
  const defaultBots = Array.from({ length: MAX_SEAT_COUNT }, (_, seat) => [seat, "normal"]);
  // The first move from the root uses the real dice, so that unchanged orders repeat the war.
  const prepareMove = (move: Move, { node, root }: SandboxSession) =>
    node === root && given?.dice?.seed ? { dice: given.dice, ...move } : move;
  await mountBoard(requireElement("#match"), {
    game,
    tree,
    prepareMove,
    scenario: {},
    war: warId,
    seat: initial.seat,
    seatNames: war?.seats.map(({ name }) => name),
    locationNames: initial.location_names,
    bots: initial.bots ?? Object.fromEntries(defaultBots.filter(([seat]) => seat !== (initial.seat ?? 0))),
    hasSuggestions: true,
    onChange: createUrlUpdater(initial),
    renderHeader: (session) => <Header session={session} war={war?.id} />,
    panel: { name: "Sandbox", render: (session) => <Panel session={session} initial={initial} /> },
  });
}

function showStartPage(status: string) {
  requireElement("#sandbox-status").textContent = status;
  render(<StartPage />, requireElement("#sandbox-file"));
}

loadFragment(location.hash)
  .then((whatIf) => (whatIf ? openSandbox(whatIf) : showStartPage(START_TEXT)))
  .catch((error) => showStartPage(formatError(error)));
addEventListener("hashchange", () => location.hash !== "#content" && location.reload());
