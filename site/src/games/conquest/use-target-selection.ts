import { useState } from "preact/hooks";
import { listTargetOptions, type Option } from "./options";
import type { BoardContext } from "./types";

/** The selected source province (the user's own), target province, or both. */
export interface TargetSelection {
  source?: string;
  target?: string;
  /** Handles a map tap: a highlighted province becomes the target, and any other is selected. */
  handleTap(id?: string): void;
  selectProvince(id?: string): void;
}

export function useTargetSelection({ view, seat }: BoardContext, options: Option[]): TargetSelection {
  const [selection, setSelection] = useState<{ source?: string; target?: string; turn?: number }>({});
  const { turn } = view;
  const { source, target } = selection.turn === turn ? selection : {};
  const selectProvince = (id?: string) =>
    setSelection(
      id && seat !== null && view.provinces[id]?.owner === seat ? { source: id, turn } : { target: id, turn },
    );
  function handleTap(id?: string) {
    const isTarget = id !== target && listTargetOptions(options, source).some((option) => option.target?.to === id);
    if (isTarget) setSelection({ source, target: id, turn });
    else selectProvince(id === source && !target ? undefined : id);
  }
  return { source, target, handleTap, selectProvince };
}
