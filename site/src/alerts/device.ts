import { callApi, type Schemas } from "../lib/api";
import { ApiError } from "../lib/http";
import { serializeSubscription } from "./subscription";

export type OwnAlerts = Schemas["AlertSettingsResponse"];

const isApple = () =>
  /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** Returns why this browser cannot receive push notifications and how to fix that, or undefined if it can. */
export function getUnsupportedReason(): string | undefined {
  if (!isSecureContext) return "Browsers take alerts only from a site that is served over HTTPS, and this one is not.";
  if (isApple() && !("standalone" in navigator && navigator.standalone)) {
    return (
      "On iPhone and iPad, only Home Screen apps get alerts. Tap Share, then Add to Home Screen. " +
      "Open Conquest from there and turn alerts on. If it does not know you, sign in with a code from Account."
    );
  }
  if (!("serviceWorker" in navigator && "PushManager" in window)) return "This browser cannot receive alerts.";
  if (Notification.permission === "denied") {
    return "Notifications from this site are blocked. Allow them in your browser’s site settings, then come back.";
  }
}

/** Safari subscribes only directly in a tap handler, so the service worker is registered beforehand. */
export async function registerServiceWorker(): Promise<PushManager> {
  await navigator.serviceWorker.register("/sw.js");
  return (await navigator.serviceWorker.ready).pushManager;
}

/** True if the browser still has the subscription that the server stores for it. */
export const isSubscribed = async (pushManager: PushManager, alerts: OwnAlerts) =>
  alerts.this_device !== null && (await pushManager.getSubscription())?.endpoint === alerts.this_device;

export async function enablePush(pushManager: PushManager, alerts: OwnAlerts): Promise<OwnAlerts> {
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: alerts.push_key })
    .catch(async () => {
      // An existing subscription with another key blocks a new one.
      await (await pushManager.getSubscription())?.unsubscribe();
      const message =
        Notification.permission === "granted"
          ? "Your browser could not sign up with its push service. Try again, and not in a private window."
          : "Alerts need your permission to show notifications.";
      throw new ApiError(0, "not_subscribed", message);
    });
  return callApi("put", "/api/me/alerts/device", { body: serializeSubscription(subscription), idempotent: true });
}

export async function disablePush(pushManager: PushManager): Promise<OwnAlerts> {
  const alerts = await callApi("delete", "/api/me/alerts/device", { idempotent: true });
  await (await pushManager.getSubscription())?.unsubscribe();
  return alerts;
}
