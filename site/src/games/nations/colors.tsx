import type { Nation } from "./types";

/** Returns props that set `--tint` to the seat's color, or to the nation's own if it has no seat. */
export function getTintProps(row: Nation | undefined, classes = "") {
  const [seat] = row?.seats ?? [];
  return {
    class: seat === undefined ? classes : `${classes} seated seat-${seat}`,
    style: { "--tint": seat === undefined ? (row?.colour ?? "var(--divider-color)") : "var(--seat)" },
  };
}

export const NationName = ({ row }: { row: Nation | undefined }) => (
  <span {...getTintProps(row, "nation")}>{row?.name}</span>
);
