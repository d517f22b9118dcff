import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { formatCount } from "../../lib/format";
import { formatPace } from "../../lib/pace";
import { getPlayerId } from "../../lib/player";
import { GAMES } from "./games";

interface Props {
  isBusy: boolean;
  onOpen(preset: Schemas["Preset"]): Promise<void>;
  /** Runs a request, and shows its error in the dialog. */
  runAction(request: () => Promise<unknown>): void;
}

/** The player's saved settings. Each opens a table in one tap. */
export function PresetList({ isBusy, onOpen, runAction }: Props) {
  const [presets, setPresets] = useState<Schemas["Preset"][]>([]);
  useEffect(() => {
    if (!getPlayerId()) return;
    // The form works without the list, and reports a lost connection or session when it is submitted.
    callApi("get", "/api/me/presets", { anonymous: true }).then(
      (response) => setPresets(response.presets),
      () => {},
    );
  }, []);

  async function deletePreset(preset_id: string) {
    const request = { path: { preset_id }, idempotent: true };
    setPresets((await callApi("delete", "/api/me/presets/{preset_id}", request)).presets);
  }

  if (!presets.length) return null;
  return (
    <ul class="plain presets" aria-label="Saved settings">
      {presets.map(({ id, name, terms, bots }) => (
        <li key={id}>
          <button type="button" disabled={isBusy} onClick={() => runAction(() => onOpen({ id, name, terms, bots }))}>
            Open <bdi>{name}</bdi>{" "}
            <span class="small muted">
              {GAMES.get(terms.game)?.title} · {formatCount(terms.seats, "seat")} · {formatPace(terms.pace)}
            </span>
          </button>
          <button
            type="button"
            class="small quiet"
            aria-label={`Delete ${name}`}
            disabled={isBusy}
            onClick={() => runAction(() => deletePreset(id))}
          >
            Delete
          </button>
        </li>
      ))}
    </ul>
  );
}
