import { formatCount, formatPercent, formatSigned } from "../../lib/format";
import { getGlossaryEntry } from "./labels";
import { getOdds } from "./options";
import type { BoardContext, Choices, Forecast } from "./types";

interface OddsProps {
  boardContext: BoardContext;
  choices: Choices;
  forecast: Forecast;
  attackerCount: number;
}

export function Odds({ boardContext: { glossary }, choices, forecast, attackerCount }: OddsProps) {
  const odds = getOdds(choices, forecast, attackerCount);
  const worstCase = forecast.worst_case;
  if (!forecast.defenders && !worstCase) return <p class="good">It stands empty, and falls without a fight.</p>;
  if (!odds) return <p class="muted">These armies are too large for exact odds.</p>;
  const minChance = worstCase ? getOdds(choices, worstCase, attackerCount)?.chance : odds.chance;
  const formatCause = (cause: string) =>
    ({ card: "today’s card", local: "local event" })[cause] ?? getGlossaryEntry(glossary, cause).name.toLowerCase();
  const modifiers = [
    ...forecast.attack_modifiers.map(({ cause, value }) => `you ${formatSigned(value)} (${formatCause(cause)})`),
    ...forecast.defense_modifiers.map(({ cause, value }) => `they ${formatSigned(value)} (${formatCause(cause)})`),
  ];
  return (
    <div class="odds">
      {forecast.defenders ? (
        <p>
          <b class={odds.chance < 0.5 ? "error" : "good"}>{formatPercent(odds.chance, 1)}</b> to win against today’s{" "}
          {formatCount(forecast.defenders, "soldier")}; {odds.survivors.toFixed(1)} expected to survive
        </p>
      ) : (
        <p>It stands empty today.</p>
      )}
      <div
        class="odds-bar"
        style={{ "--share": `${odds.chance * 100}%`, "--min-share": `${(minChance ?? 0) * 100}%` }}
      />
      {worstCase && (
        <p class="worst-case">
          <strong class={(minChance ?? 0) < 0.5 ? "error" : "good"}>
            {minChance === undefined ? "Unknown odds" : formatPercent(minChance, 1)}
          </strong>{" "}
          at worst, against up to {formatCount(worstCase.defenders, "soldier")} tonight: {worstCase.threats.join("; ")}.
        </p>
      )}
      {modifiers.length > 0 && <p class="muted">Top die: {modifiers.join(", ")}.</p>}
      {forecast.rocket_destroys && (
        <p class="muted">Your rocket first destroys their {formatCause(forecast.rocket_destroys)}.</p>
      )}
    </div>
  );
}
