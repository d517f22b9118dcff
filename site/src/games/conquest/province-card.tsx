import type { ComponentChildren } from "preact";
import { formatCount } from "../../lib/format";
import { GeneralName } from "../../match/general-name";
import { Resources } from "./components";
import { ProvinceFacts } from "./deferred";
import { formatTeamSuffix } from "./labels";
import type { BoardContext } from "./types";

interface Props {
  boardContext: BoardContext;
  id: string;
  onClose(): void;
  /** The available orders, shown above the province's details. */
  children?: ComponentChildren;
}

export function ProvinceCard({ boardContext, id, onClose, children }: Props) {
  const { view, weather, names } = boardContext;
  const province = view.provinces[id];
  if (!province) return null;
  const heat = weather?.heat[id] ?? 1;
  const { week, income_factor } = view.terms;
  return (
    <section class="province stack" aria-label={names[id]}>
      <header>
        <h2 tabIndex={-1}>{names[id]}</h2>
        <button type="button" class="small quiet" aria-label={`Close ${names[id]}`} onClick={onClose}>
          ✕
        </button>
        <p>
          {province.owner === null ? "Neutral" : <GeneralName match={boardContext} seat={province.owner} />}
          {formatTeamSuffix(view, province.owner)} · {formatCount(province.units.soldier ?? 0, "soldier")} · pays{" "}
          <Resources amounts={province} />
          {heat > 1 && <span class="tag">×{heat} trending</span>}
          {income_factor > 1 && (
            <span class="tag">
              ×{income_factor} week {week}
            </span>
          )}
        </p>
      </header>
      {children}
      <ProvinceFacts boardContext={boardContext} id={id} />
    </section>
  );
}
