/** A push subscription as the API takes it. The service worker uses this too. */
export function serializeSubscription(subscription: PushSubscription) {
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, p256dh, auth };
}
