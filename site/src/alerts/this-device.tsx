import { useEffect, useState } from "preact/hooks";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";
import {
  disablePush,
  enablePush,
  getUnsupportedReason,
  isSubscribed,
  type OwnAlerts,
  registerServiceWorker,
} from "./device";

export function ThisDevice({ alerts, onChange }: { alerts: OwnAlerts; onChange(alerts: OwnAlerts): void }) {
  const [pushManager, setPushManager] = useState<PushManager>();
  const [isEnabled, setIsEnabled] = useState(false);
  const { isBusy, errorMessage, setErrorMessage, runAction } = useAsyncAction();
  const unsupportedReason = getUnsupportedReason();

  useEffect(() => {
    if (unsupportedReason) return;
    registerServiceWorker()
      .then(async (manager) => {
        setIsEnabled(await isSubscribed(manager, alerts));
        setPushManager(manager);
      })
      .catch(() => setErrorMessage("This browser would not set alerts up. A private window cannot receive them."));
  }, [unsupportedReason]);

  function togglePush() {
    if (!pushManager || isBusy) return;
    runAction(async () => {
      onChange(await (isEnabled ? disablePush(pushManager) : enablePush(pushManager, alerts)));
      setIsEnabled(!isEnabled);
    });
  }

  const others = alerts.other_devices === 1 ? "one other device" : `${alerts.other_devices} other devices`;
  return (
    <div class="stack">
      {unsupportedReason ? (
        <p class="notice warn">{unsupportedReason}</p>
      ) : (
        <div class="row spread">
          <b role="status" class={isEnabled ? "good" : undefined}>
            {isEnabled ? "On for this device" : "Off for this device"}
          </b>
          <button
            type="button"
            class={isEnabled ? undefined : "primary"}
            aria-disabled={!pushManager || isBusy}
            onClick={togglePush}
          >
            {isEnabled ? "Turn off" : "Turn on"}
          </button>
        </div>
      )}
      <ErrorMessage>{unsupportedReason ? "" : errorMessage}</ErrorMessage>
      {alerts.other_devices > 0 && <p class="small muted">Alerts are on for {others}.</p>}
    </div>
  );
}
