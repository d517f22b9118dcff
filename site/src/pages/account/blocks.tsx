import { useEffect, useState } from "preact/hooks";
import { BLOCK_EXPLANATION } from "../../chat/blocks";
import { callApi, type Schemas } from "../../lib/api";
import { ActionForm } from "../action-form";
import { Section } from "./components";

/** Rendered only if the user has blocked someone. */
export function BlockedPlayers() {
  const [blocks, setBlocks] = useState<Schemas["BlocksResponse"]>();
  useEffect(() => void callApi("get", "/api/me/blocks", { anonymous: true }).then(setBlocks, () => {}), []);
  if (!blocks?.players.length) return null;
  const unblockPlayer = (other: string) =>
    callApi("delete", "/api/me/blocks/{other}", { path: { other }, idempotent: true }).then(setBlocks);
  return (
    <Section title="Blocked players">
      <p>{BLOCK_EXPLANATION}</p>
      {Object.entries(blocks.names).map(([player, name]) => (
        <ActionForm key={player} buttonLabel={`Unblock ${name}`} onSubmit={() => unblockPlayer(player)} />
      ))}
    </Section>
  );
}
