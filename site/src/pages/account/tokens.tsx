import { useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { formatLocalTime } from "../../lib/time";
import { ActionForm } from "../action-form";
import { type AccountProps, Secret, Section } from "./components";

export function Tokens({ account: { tokens }, reload }: AccountProps) {
  const [newToken, setNewToken] = useState<Schemas["CreateTokenResponse"]>();

  async function createToken(label: string) {
    setNewToken(await callApi("post", "/api/me/tokens", { body: { label } }));
    await reload();
  }

  const revokeToken = ({ id, label }: Schemas["TokenSummary"]) =>
    showConfirmDialog({
      title: `Revoke “${label}”?`,
      body: ["Any program that uses this token will stop working."],
      confirmLabel: "Revoke",
      onConfirm: () => callApi("delete", "/api/me/tokens/{token_id}", { path: { token_id: id } }).then(reload),
    });

  return (
    <Section title="API tokens">
      <p>For writing your own bot. A token plays as you, but cannot change or delete your account.</p>
      {tokens.map((token) => (
        <div key={token.id} class="card stack">
          <div class="row spread">
            <p>
              <b>{token.label}</b> <span class="small muted">{formatLocalTime(token.made_at)}</span>
            </p>
            <button type="button" class="small" aria-label={`Revoke ${token.label}`} onClick={() => revokeToken(token)}>
              Revoke
            </button>
          </div>
          {newToken?.id === token.id && (
            <div class="stack" role="status">
              <Secret text={newToken.token} long />
              <p class="small">
                Shown only now. Send it as <code>Authorization: Bearer TOKEN</code>.
              </p>
            </div>
          )}
        </div>
      ))}
      <ActionForm
        key={newToken?.id}
        label="What it is for"
        input={{ maxLength: 40 }}
        buttonLabel="Make a token"
        onSubmit={createToken}
      />
    </Section>
  );
}
