import { useState } from "preact/hooks";
import { ErrorMessage } from "../../lib/async-action";
import type { SandboxSession } from "../../sandbox/session";
import type { Scenario } from "../../sandbox/types";
import { FieldList } from "./field-editor";
import { Modal } from "./modal";
import { isObject } from "./what-if";

/** Edits the current position as a form or as JSON. The server validates the result. */
export function PositionEditor({ session, onClose }: { session: SandboxSession; onClose(): void }) {
  const [scenario, setScenario] = useState(session.node.position.scenario);
  /** Null while the form is shown. */
  const [jsonText, setJsonText] = useState<string | null>(null);
  const [errorMessage, setErrorMessage] = useState("");

  /** Returns the edited scenario, or shows why the text is not one. */
  function readScenario(): Scenario | undefined {
    try {
      const content: unknown = jsonText === null ? scenario : JSON.parse(jsonText);
      setErrorMessage(isObject(content) ? "" : "A position is a JSON object.");
      return isObject(content) ? content : undefined;
    } catch (error) {
      setErrorMessage((error as SyntaxError).message);
    }
  }
  function toggleJson() {
    const edited = readScenario();
    if (!edited) return;
    setScenario(edited);
    setJsonText(jsonText === null ? JSON.stringify(edited, null, 1) : null);
  }
  async function applyEdit() {
    const edited = readScenario();
    if (!edited) return;
    await session.editPosition(edited);
    setErrorMessage(session.errorMessage);
    session.errorMessage = "";
    session.notifyChange();
  }

  return (
    <Modal title="Edit the position" onClose={onClose}>
      <div class="position-fields">
        {jsonText === null ? (
          <FieldList
            session={session}
            path={[]}
            value={scenario}
            onChange={(value) => setScenario(value as Scenario)}
          />
        ) : (
          <textarea
            aria-label="Position as JSON"
            spellcheck={false}
            value={jsonText}
            onInput={({ currentTarget }) => setJsonText(currentTarget.value)}
          />
        )}
      </div>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <div class="row">
        <button type="button" class="primary" disabled={session.isBusy} onClick={applyEdit}>
          Apply
        </button>
        <button type="button" onClick={toggleJson}>
          {jsonText === null ? "Edit as JSON" : "Edit as a form"}
        </button>
      </div>
    </Modal>
  );
}
