import { useState } from "preact/hooks";
import { callApi } from "../../lib/api";
import type { ApiError } from "../../lib/http";
import { findInvitationLink } from "../../lib/invitation-link";
import { generateSalt } from "../../lib/salt";
import { getReturnUrl } from "../../lib/session";
import { ActionForm } from "../action-form";
import { CODE_INPUT, MAIL_INPUT, Section } from "./components";

interface Props {
  isMailEnabled: boolean;
  /** From a QR code. It is submitted only on a tap, so that opening a link never changes the session. */
  scannedCode: string;
  reload: () => Promise<void>;
}

/** Returns to the page that linked here, if there is one, and otherwise shows the account. */
async function finishSignIn(reload: Props["reload"]) {
  const returnUrl = getReturnUrl();
  if (returnUrl) return location.replace(returnUrl);
  history.replaceState(null, "", location.pathname);
  await reload();
}

export function SignIn({ scannedCode, reload }: Omit<Props, "isMailEnabled">) {
  async function signIn(code: string) {
    await callApi("post", "/api/sign-in", { body: { code } });
    await finishSignIn(reload);
  }
  return (
    <ActionForm
      label="Code"
      input={{ ...CODE_INPUT, defaultValue: scannedCode }}
      buttonLabel="Sign in"
      variant="primary"
      onSubmit={signIn}
    />
  );
}

function SignUp({ isInviteOnly, reload }: { isInviteOnly: boolean; reload: Props["reload"] }) {
  const [pastedLink, setPastedLink] = useState("");
  const [idempotencyKey] = useState(generateSalt);
  const [rejectedLink, setRejectedLink] = useState<string>();
  const currentLink = findInvitationLink(getReturnUrl() ?? location.href);
  const openedLink = currentLink === rejectedLink ? undefined : currentLink;
  const needsLink = isInviteOnly && !openedLink;

  async function signUp(name: string) {
    const body = { name, invitation: openedLink ?? pastedLink, key: idempotencyKey };
    await callApi("post", "/api/players", { body }).catch((error: ApiError) => {
      if (error.code === "not_invited") setRejectedLink(currentLink);
      throw error;
    });
    // A pasted link to a table or a club leads there.
    if (pastedLink) history.replaceState(null, "", `#${new URLSearchParams({ next: pastedLink.trim() })}`);
    await finishSignIn(reload);
  }

  return (
    <Section title="New here?">
      {needsLink ? (
        <>
          <p>This site is by invitation. Paste the link that a player or the site’s operator sent you.</p>
          <label class="field">
            <span>Invitation link</span>
            <input
              value={pastedLink}
              autocomplete="off"
              spellcheck={false}
              onInput={(event) => setPastedLink(event.currentTarget.value)}
            />
          </label>
        </>
      ) : (
        <p>{isInviteOnly && "You are invited. "}A name is all you need. There is no password.</p>
      )}
      <ActionForm
        label="Your name"
        input={{ autocomplete: "username" }}
        buttonLabel="Continue"
        variant="primary"
        onSubmit={signUp}
      />
    </Section>
  );
}

export function Welcome({
  isMailEnabled,
  isInviteOnly,
  scannedCode,
  reload,
  sessionEnded,
}: Props & { isInviteOnly: boolean; sessionEnded: boolean }) {
  async function requestMailCode(address: string) {
    await callApi("post", "/api/sign-in/mail", { body: { address } });
    return "If a player has confirmed that address, a code is on its way. Type it in the Code field above.";
  }

  if (scannedCode) {
    return (
      <>
        <h1>Sign in on this device</h1>
        <SignIn scannedCode={scannedCode} reload={reload} />
        <p class="muted">Playing from your Home Screen? Open the app and type this code on its Account page instead.</p>
      </>
    );
  }
  return (
    <>
      <h1>Your account</h1>
      {sessionEnded && (
        <p class="notice warn" role="status">
          You have been signed out. Sign in with a code to get back to your wars. A new name starts a new account.
        </p>
      )}
      <SignUp isInviteOnly={isInviteOnly} reload={reload} />
      <Section title="Played before?">
        <p>On a device where you are signed in, open Account and press “Show a code”. Or type your recovery code.</p>
        <SignIn scannedCode="" reload={reload} />
        {isMailEnabled && (
          <ActionForm
            label="Or get a code by mail"
            input={MAIL_INPUT}
            buttonLabel="Mail it"
            onSubmit={requestMailCode}
          />
        )}
      </Section>
    </>
  );
}
