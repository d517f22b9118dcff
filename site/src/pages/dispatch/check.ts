// The dice check: fetches a war's published steps, verifies them, and renders the results.
import { createElement } from "../../lib/dom";
import { fetchJson } from "../../lib/http";
import { readStorage } from "../../lib/storage";
import { type Claim, checkHashChain, checkOwnSalts, checkStep, type FairnessRecord, type Step } from "./audit";

interface Result {
  claim: Claim;
  passed: boolean;
  turn: number;
}

interface ClaimMessages {
  passed: (count: number) => string;
  failed: string;
  /** Shown when there was nothing to check. */
  untested?: string;
}

const FETCH_BATCH_SIZE = 12;

const pluralizeText = (count: number, singular: string, plural: string) =>
  count === 1 ? singular : plural.replace("#", String(count));

const MESSAGES: Record<Claim, ClaimMessages> = {
  secret: {
    passed: (n) =>
      pluralizeText(n, "The revealed secret matches its commitment.", "All # secrets match their commitments."),
    failed: "the revealed secret does not match the published commitment.",
  },
  commitmentSeen: {
    passed: (n) =>
      pluralizeText(
        n,
        "This browser saw that commitment before the roll, so the secret was not swapped.",
        "This browser saw # of those commitments before the roll, so those secrets were not swapped.",
      ),
    failed: "the secret is not the one that this browser saw committed before the roll.",
    untested: "This browser did not see the commitment beforehand, so it cannot vouch that it was made in time.",
  },
  ownSalt: {
    passed: (n) => pluralizeText(n, "Your own salt went into the dice.", "All # of your own salts went into the dice."),
    failed: "the salt that this browser sent is not among those used.",
    untested:
      "This browser has no record of sending the orders behind any of these rolls, so it has no salt to look for.",
  },
  ownOrders: {
    passed: (n) => `Your orders are exactly as you locked them in${pluralizeText(n, "", ", on all # turns")}.`,
    failed: "your orders are not the ones that this browser locked in.",
  },
  receipt: {
    passed: (n) =>
      pluralizeText(n, "The one set of orders matches its receipt.", "All # sets of orders match their receipts."),
    failed: "a general’s orders or salt do not match the receipt.",
  },
  receiptSeen: {
    passed: (n) =>
      pluralizeText(
        n,
        "The one receipt that this browser saw before the roll is unchanged.",
        "The # receipts that this browser saw before the roll are unchanged.",
      ),
    failed: "a receipt has changed since this browser saw it.",
  },
  seed: {
    passed: (n) => `${pluralizeText(n, "The seed", "Each turn’s seed")} follows from the secret and the salts.`,
    failed: "the seed does not follow from the secret and the salts.",
  },
  die: {
    passed: (n) =>
      pluralizeText(
        n,
        "The one draw was made again here, and came up the same.",
        "All # dice were rolled again here, and came up the same.",
      ),
    failed: "a die in the ledger is not the one that the seed gives.",
    untested: "No dice were rolled.",
  },
  wipe: {
    passed: (n) =>
      pluralizeText(n, "The wiped order is the one that the seed picks.", "All # wipes are as the seed picks."),
    failed: "a breach did not wipe the order that the seed picks.",
  },
};

const NOT_CHECKED_MESSAGE =
  "Not checked here: how the board was set up, and that the rules were applied correctly. The command below checks both.";

async function fetchSteps(urlPrefix: string, first: number, last: number): Promise<Step[]> {
  const steps: Step[] = [];
  for (let from = first; from <= last; from += FETCH_BATCH_SIZE) {
    const numbers = Array.from({ length: Math.min(FETCH_BATCH_SIZE, last - from + 1) }, (_, offset) => from + offset);
    steps.push(...(await Promise.all(numbers.map((number) => fetchJson<Step>(`${urlPrefix}${number}.json`)))));
  }
  return steps;
}

function checkSteps(war: string, steps: Step[]): Result[] {
  return [...new Set(steps.map(({ turn }) => turn))].flatMap((turn) => {
    const turnSteps = steps.filter((step) => step.turn === turn);
    const rolls = turnSteps.filter(({ secret }) => secret);
    const resigned = turnSteps.flatMap((step) => step.resigned ?? []);
    const record = readStorage<FairnessRecord>(`witness:${war}:${turn}`);
    const chained = rolls.filter(({ kind, scenario }) => kind !== "setup" && !scenario);
    const tests = [
      ...rolls.flatMap((step) => [...checkStep(step, record, resigned)]),
      ...checkHashChain(chained, record),
      ...checkOwnSalts(chained, record),
    ];
    return tests.map((test) => ({ ...test, turn }));
  });
}

function renderFinding(messages: ClaimMessages, results: Result[]): HTMLElement[] {
  const failure = results.find(({ passed }) => !passed);
  if (failure) {
    const when = failure.turn ? `Turn ${failure.turn}` : "The set-up";
    return [createElement("li", { className: "failed" }, `${when}: ${messages.failed}`)];
  }
  if (results.length) return [createElement("li", { className: "passed" }, messages.passed(results.length))];
  return messages.untested ? [createElement("li", { className: "unchecked" }, messages.untested)] : [];
}

export async function runCheck({ war = "", steps = "", first, last }: DOMStringMap): Promise<HTMLElement[]> {
  const results = checkSteps(war, await fetchSteps(steps, Number(first), Number(last)));
  const findings = Object.entries(MESSAGES).flatMap(([claim, messages]) =>
    renderFinding(
      messages,
      results.filter((result) => result.claim === claim),
    ),
  );
  const scope = first === "0" ? ", the set-up’s secret included" : "";
  const verdict = results.every(({ passed }) => passed)
    ? createElement("p", { className: "notice good" }, `Everything that this browser can check is in order${scope}.`)
    : createElement(
        "p",
        { className: "notice error" },
        "The check failed. Keep this page, and tell the other generals.",
      );
  return [
    verdict,
    createElement("ul", {}, ...findings, createElement("li", { className: "unchecked" }, NOT_CHECKED_MESSAGE)),
  ];
}
