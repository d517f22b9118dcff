import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../lib/api";

type DailyBonuses = Schemas["DailyBonusesView"];
type Bonus = keyof DailyBonuses;

const BONUSES: Record<Bonus, { goal: string; reward: string; page: string }> = {
  clues: { goal: "Find three of Marco’s clues", reward: "+20 money", page: "/daily/marco/" },
  marco: { goal: "Find Marco", reward: "+1 soldier at your capital", page: "/daily/marco/" },
  fake: { goal: "Call the Bullshit fake", reward: "+10 energy", page: "/daily/bullshit/" },
};
const STATE_LABELS = { on_offer: "On offer", earned: "Earned", missed: "Missed" };

interface BonusListProps {
  bonuses: DailyBonuses;
  only?: Bonus[];
  /** Links each available bonus to its game. */
  hasLinks?: boolean;
  /** The war's current rewards, which replace the first week's values. */
  rewards?: Partial<Record<Bonus, string>>;
}

export const BonusList = ({ bonuses, only = ["clues", "marco", "fake"], hasLinks, rewards }: BonusListProps) => (
  <ul class="plain small" aria-label="Today’s bonuses">
    {only.map((bonus) => {
      const { goal, page } = BONUSES[bonus];
      const { state } = bonuses[bonus];
      return (
        <li key={bonus} class={state === "missed" ? "muted" : ""}>
          <span class={state === "earned" ? "tag good" : "tag"}>{STATE_LABELS[state]}</span>{" "}
          {hasLinks && state === "on_offer" ? <a href={page}>{goal}</a> : goal}:{" "}
          {rewards?.[bonus] ?? BONUSES[bonus].reward}
        </li>
      );
    })}
  </ul>
);

interface TodaysBonusesProps {
  /** The war's terms for this week. */
  terms?: { clues_money: number; fake_energy: number };
  /** The bonuses that this war will pay when the turn rolls. */
  due: Bonus[];
  turn: number;
}

/** For the match page. Refetches on each turn and when the tab becomes visible. */
export function TodaysBonuses({ terms, due, turn }: TodaysBonusesProps) {
  const [bonuses, setBonuses] = useState<DailyBonuses>();
  useEffect(() => {
    const fetchBonuses = () => {
      if (document.hidden) return;
      callApi("get", "/api/daily").then(
        (games) => setBonuses(games.bonuses),
        () => setBonuses(undefined),
      );
    };
    fetchBonuses();
    document.addEventListener("visibilitychange", fetchBonuses);
    return () => document.removeEventListener("visibilitychange", fetchBonuses);
  }, [turn]);
  const rewards: BonusListProps["rewards"] = terms && {
    clues: `+${terms.clues_money} money`,
    fake: `+${terms.fake_energy} energy`,
  };
  return (
    <div>
      <p class="small">
        <a href="/daily/">The daily games</a> pay here.{" "}
        {due.length > 0 &&
          `When this turn rolls: ${due.map((bonus) => rewards?.[bonus] ?? BONUSES[bonus].reward).join(", ")}.`}
      </p>
      {bonuses && <BonusList bonuses={bonuses} rewards={rewards} hasLinks />}
    </div>
  );
}
