import { StatusBar } from "../../match/status-bar";
import { getTintProps, NationName } from "./colors";
import { Icon } from "./glyphs";
import type { Board, MapSelection, Nation, View } from "./types";

interface Props {
  view: View;
  board: Board;
  ownNation?: Nation;
  onSelect(selection: MapSelection): void;
  onShowMoon(): void;
}

/** The round, the user's rank, the craft in orbit and the alien threat. */
export function NationsStatus({ view, board, ownNation, onSelect, onShowMoon }: Props) {
  return (
    <StatusBar class="nations-status small">
      <b>
        Round {view.round} of {view.last_round}
      </b>
      {view.phase > 1 && (
        <button type="button" onClick={onShowMoon}>
          Moon
        </button>
      )}
      {ownNation && (
        <span class="own">
          <NationName row={ownNation} /> #{ownNation.rank}
        </span>
      )}
      <div class="orbit" hidden={!board.craft.length}>
        {board.craft.map(({ number, owner, hit_points, silos }) => {
          const kind = hit_points === null ? "station" : "ship";
          const label = `A ${kind} of the ${board.nations[owner]?.name}${hit_points ? `, ${hit_points} HP` : ""}`;
          return (
            <button
              key={number}
              type="button"
              {...getTintProps(board.nations[owner])}
              aria-label={label}
              title={label}
              onClick={() => onSelect({ craft: number })}
            >
              <Icon name={kind} />
              {hit_points ?? "▲".repeat(Math.min(silos, 3))}
            </button>
          );
        })}
      </div>
      {view.alien_threat && (
        <p class={view.alien_threat.is_urgent ? "alien-threat error" : "alien-threat muted"} role="status">
          {view.alien_threat.text}
        </p>
      )}
    </StatusBar>
  );
}
