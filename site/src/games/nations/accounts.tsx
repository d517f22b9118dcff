import { formatSigned } from "../../lib/format";
import type { Choices } from "./types";
import type { DraftState } from "./use-draft";

type Lines = Choices["drafted"];

const formatAmount = (amount: number) => (amount ? formatSigned(amount) : "0");

/** The turn's take points, line by line, and what has been spent of them. */
export function Accounts({ choices, draftState }: { choices: Choices; draftState: DraftState }) {
  const { accounts, drafted } = choices;
  return (
    <>
      {accounts.map(({ title, lines, left, open }) => (
        <AccountTable
          key={title}
          title={title}
          lines={lines}
          total={[open ? "Left to spend" : "Left, and closed", left]}
        />
      ))}
      {drafted.length > 0 && (
        <section aria-label="Your orders">
          <div class="row spread">
            <h2 class="overline">Your orders</h2>
            <button type="button" class="small quiet" onClick={() => draftState.stored.setItems([])}>
              Undo all
            </button>
          </div>
          <ol class="drafted small">
            {drafted.map(({ label, amount }, index) => (
              <li key={index}>
                {label} {amount < 0 && <span class="muted">{formatAmount(amount)}</span>}
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}

export function Forecast({ forecast }: { forecast: NonNullable<Choices["forecast"]> }) {
  const { income, saved, upkeep, tribute, funds, passed_on } = forecast;
  const lines = [
    { label: "Income", amount: income },
    { label: "Savings", amount: saved },
    { label: "Upkeep", amount: -upkeep },
    { label: "Tribute", amount: -tribute },
  ].filter(({ amount }) => amount);
  return (
    <>
      <AccountTable title="Next turn, if nothing changes" lines={lines} total={["Before the dice", funds]} />
      {forecast.is_owed_tribute && <p class="small muted">Your subjects’ tribute comes on top.</p>}
      {passed_on > 0 && <p class="small muted">Your next ally gets {passed_on} of what you leave.</p>}
    </>
  );
}

function AccountTable({ title, lines, total }: { title: string; lines: Lines; total: [string, number] }) {
  return (
    <table class="accounts">
      <caption class="overline">{title}</caption>
      <tbody>
        {lines.map(({ label, amount }, index) => (
          <tr key={index}>
            <th scope="row">{label}</th>
            <td class="number">{formatAmount(amount)}</td>
          </tr>
        ))}
        <tr class="sum">
          <th scope="row">{total[0]}</th>
          <td class="number">{formatAmount(total[1]).replace("+", "")}</td>
        </tr>
      </tbody>
    </table>
  );
}
