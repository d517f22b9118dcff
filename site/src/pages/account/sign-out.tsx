import { callApi, type Schemas } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { createElement } from "../../lib/dom";
import { ActionForm } from "../action-form";
import { type AccountProps, Section } from "./components";

export function SignOut({ account, reload, isMailEnabled }: AccountProps & { isMailEnabled: boolean }) {
  /** Explains how to sign in again. Undefined if there is no way, so that signing out would lose the account. */
  function getSignInInstructions(account: Schemas["AccountResponse"]) {
    if (account.status !== "active") return [];
    if (isMailEnabled && account.mailbox?.stopped === false)
      return [`You can sign in again through ${account.mailbox.address}.`];
    if (account.has_recovery_code) {
      return [
        "Your recovery code signs you in again. If you have lost it, or someone else has it, cancel and replace it.",
      ];
    }
    return undefined;
  }

  const signOut = (everywhere: boolean) => async () => {
    const consequence = everywhere
      ? "This signs out every device, this one too, and revokes every API token."
      : "Your wars go on.";
    // Another device may have changed the recovery code or the address since this page loaded.
    const { account: current } = await callApi("get", "/api/me/account");
    if (current?.player.id !== account.player.id) return reload();
    const existing = getSignInInstructions(current);
    const issued = existing
      ? undefined
      : await callApi("post", "/api/me/recovery-code", { query: { provisional: "true" } });
    const instructions = existing ?? [
      "Write down this recovery code first. It is your way back in, and replaces any shown before.",
      createElement("code", { className: "secret long" }, issued?.code ?? ""),
    ];
    await showConfirmDialog({
      title: everywhere ? "Sign out everywhere?" : "Sign out here?",
      body: [consequence, ...instructions],
      confirmLabel: "Sign out",
      onConfirm: () => callApi("post", "/api/sign-out", { body: { everywhere, recovery_code: issued?.code } }),
    });
    await reload();
  };

  return (
    <Section title="Sign out">
      <p>You are signed in on {account.devices === 1 ? "this device only" : `${account.devices} devices`}.</p>
      <div class="row">
        <ActionForm buttonLabel="Sign out here" onSubmit={signOut(false)} />
        <ActionForm buttonLabel="Sign out everywhere" onSubmit={signOut(true)} />
      </div>
    </Section>
  );
}
