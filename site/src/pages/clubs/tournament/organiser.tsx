import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { Section } from "../components";
import type { TournamentProps } from "./types";

type DialogName = "showExtensionDialog" | "showReplacementDialog" | "showCancellationDialog";

export function OrganiserButtons(props: TournamentProps) {
  const { may_organise: mayOrganise, status } = props.tournament;
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const renderButton = (label: string, name: DialogName, className = "") => (
    <button
      type="button"
      class={className}
      aria-disabled={isBusy}
      onClick={() => isBusy || runAction(async () => (await import("./dialogs"))[name](props))}
    >
      {label}
    </button>
  );
  if (!mayOrganise || (status !== "running" && status !== "open")) return null;
  return (
    <Section title="Organise">
      {status === "running" && <p class="small muted">Every change is listed on this page, for everyone to see.</p>}
      <div class="row">
        {status === "running" && renderButton("Extend the deadline", "showExtensionDialog")}
        {status === "running" && renderButton("Replace a player", "showReplacementDialog")}
        {renderButton("Cancel the tournament", "showCancellationDialog", "danger")}
      </div>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </Section>
  );
}
