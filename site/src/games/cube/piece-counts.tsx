import type { GameEvent, Pieces, View } from "./types";

export interface AreaSummary {
  /** Pieces by seat. */
  counts: number[];
  activity?: "moved" | "fought";
}

export const getEventLocation = (event: GameEvent) =>
  "target" in event ? (event.target ?? event.source) : "space" in event ? event.space : null;

/** Counts each seat's pieces on each face or board, and records any activity there in the last round. */
export function summarizeAreas(view: View, pieces: Pieces, getGroup: (space: string) => string) {
  const summaries: Record<string, AreaSummary> = {};
  function getSummary(space: string) {
    const group = getGroup(space);
    summaries[group] ??= { counts: [] };
    return summaries[group];
  }
  for (const [space, [seat]] of Object.entries(pieces)) {
    const { counts } = getSummary(space);
    counts[seat] = (counts[seat] ?? 0) + 1;
  }
  for (const event of view.recent) {
    const location = getEventLocation(event);
    if (location)
      getSummary(location).activity = event.type === "attacked" ? "fought" : (getSummary(location).activity ?? "moved");
  }
  return summaries;
}

export const PieceCounts = ({ summary, getSeatName }: { summary?: AreaSummary; getSeatName(seat: number): string }) => (
  <span class="counts">
    {summary?.counts.map((count, seat) => (
      <span key={seat} class={`general seat-${seat}`}>
        <span class="visually-hidden">{getSeatName(seat)} </span>
        {count}
      </span>
    ))}
    {summary?.activity && <span class="visually-hidden">, {summary.activity} on lately</span>}
  </span>
);
