import { useEffect, useRef, useState } from "preact/hooks";
import { callApi } from "../lib/api";
import { ErrorMessage } from "../lib/async-action";
import { getErrorMessage } from "../lib/http";
import type { OwnAlerts } from "./device";
import { type AlertPreferences, PreferencesForm } from "./preferences";
import { ThisDevice } from "./this-device";
import "./settings.lazy.css";

/** Each change is saved as it is made. */
export function Settings() {
  const [alerts, setAlerts] = useState<OwnAlerts>();
  const [preferences, setPreferences] = useState<AlertPreferences>();
  const [isSaved, setIsSaved] = useState(false);
  const [errorMessage, setErrorMessage] = useState("");
  const pendingSave = useRef(Promise.resolve());

  async function loadSettings() {
    try {
      const loaded = await callApi("get", "/api/me/alerts");
      setAlerts(loaded);
      setPreferences(loaded.wishes as AlertPreferences);
      setErrorMessage("");
    } catch (error) {
      setErrorMessage(getErrorMessage(error));
    }
  }

  function savePreferences(body: AlertPreferences) {
    setPreferences(body);
    setIsSaved(false);
    // Requests are serialized, so that the last change is the last one saved.
    pendingSave.current = pendingSave.current.then(async () => {
      try {
        await callApi("put", "/api/me/alerts", { body, idempotent: true });
        setIsSaved(true);
        setErrorMessage("");
      } catch (error) {
        setIsSaved(false);
        setErrorMessage(`Not saved. ${getErrorMessage(error)}`);
      }
    });
  }

  useEffect(() => void loadSettings(), []);

  return (
    <div class="alerts stack">
      <p class="muted">These cover all your wars. You are never alerted about a board that you are looking at.</p>
      {alerts && <ThisDevice alerts={alerts} onChange={setAlerts} />}
      {alerts && preferences && (
        <PreferencesForm
          alerts={alerts}
          preferences={preferences}
          onChange={(change) => savePreferences({ ...preferences, ...change })}
        />
      )}
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {errorMessage && (
        <button type="button" onClick={() => (preferences ? savePreferences(preferences) : loadSettings())}>
          Try again
        </button>
      )}
      <p class="small muted" role="status">
        {errorMessage ? null : !alerts ? "Loading…" : isSaved ? "Saved." : "Changes are saved as you make them."}
      </p>
    </div>
  );
}
