import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../lib/api";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";

type Status = Schemas["WebhookStatus"];

const ROUTES = { war: "/api/wars/{war_id}/webhook", club: "/api/clubs/{club_id}/webhook" } as const;
const SERVICE_NAMES = { discord: "Discord", slack: "Slack" };

/** Sets or removes the Discord or Slack webhook of the table or club `ownerId`. */
export function WebhookForm({ kind, ownerId }: { kind: keyof typeof ROUTES; ownerId: string }) {
  const [status, setStatus] = useState<Status>();
  const [url, setUrl] = useState("");
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  const options = { path: { [`${kind}_id`]: ownerId }, idempotent: true };

  const applyRequest = (request: Promise<Status>) =>
    runAction(async () => {
      setStatus(await request);
      setUrl("");
    });

  useEffect(() => void applyRequest(callApi("get", ROUTES[kind], options)), [ownerId]);

  function handleSubmit(event: Event) {
    event.preventDefault();
    applyRequest(
      status?.service
        ? callApi("delete", ROUTES[kind], options)
        : callApi("put", ROUTES[kind], { ...options, body: { url } }),
    );
  }

  return (
    <form class="stack" onSubmit={handleSubmit}>
      {status?.notice && <p class="notice warn">{status.notice}</p>}
      {status?.service && (
        <p class="notice good" role="status">
          Turns, dispatches and results are posted to {SERVICE_NAMES[status.service]}.
        </p>
      )}
      {status && !status.service && (
        <label class="field">
          <span>Webhook address</span>
          <input
            type="url"
            required
            autocomplete="off"
            spellcheck={false}
            placeholder="https://discord.com/api/webhooks/…"
            value={url}
            onInput={({ currentTarget }) => setUrl(currentTarget.value)}
          />
          <span class="small muted">
            Create an incoming webhook for your Discord or Slack channel, and paste its address. The channel gets whose
            turn it is, each dispatch and the result, with links that anyone in it can open. The address is never shown
            again.
          </span>
        </label>
      )}
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {status && (
        <div>
          <button type="submit" disabled={isBusy}>
            {status.service ? "Stop posting" : "Post there"}
          </button>
        </div>
      )}
    </form>
  );
}
