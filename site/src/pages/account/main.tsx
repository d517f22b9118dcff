import { render } from "preact";
import { callApi } from "../../lib/api";
import { requireElement } from "../../lib/dom";
import { getErrorMessage } from "../../lib/http";
import { getPlayerId } from "../../lib/player";
import { setPagePlayer } from "../../lib/session";
import "./account.css";
import { ActionForm } from "../action-form";
import { BlockedPlayers } from "./blocks";
import { type AccountProps, Section } from "./components";
import { DeviceCodeSection, RecoveryCodeSection } from "./devices";
import { DataSection } from "./export-and-delete";
import { Mail } from "./mail";
import { OwnPredictions } from "./predictions";
import { SignOut } from "./sign-out";
import { Tokens } from "./tokens";
import { Vacation } from "./vacation";
import { SignIn, Welcome } from "./welcome";

const CLOSED_ACCOUNT_MESSAGES = {
  banned: "This account has been banned. You can still download your data, or delete it.",
  leaving: "This account is partly deleted. Press “Delete my account” again to finish.",
};

const root = requireElement("#account");

function Rename({ account, reload }: AccountProps) {
  async function rename(name: string) {
    await callApi("put", "/api/me/name", { body: { name }, idempotent: true }).then(reload);
    return "Your name is changed in every war, past and present.";
  }
  return (
    <Section title="Name">
      <ActionForm
        label="Your name"
        input={{ defaultValue: account.player.name }}
        buttonLabel="Change it"
        onSubmit={rename}
      />
    </Section>
  );
}

function Account({
  isMailEnabled,
  scannedCode,
  ...accountProps
}: AccountProps & { isMailEnabled: boolean; scannedCode: string }) {
  const { player, profile, status } = accountProps.account;
  return (
    <>
      <header>
        <p class="overline">Signed in as</p>
        <h1>
          <bdi>{player.name}</bdi>
        </h1>
        <p class="row links">
          <a href="/">Your wars</a>
          <a href={profile}>Your profile</a>
          <a href="/alerts/">Alerts</a>
        </p>
      </header>
      {scannedCode && (
        <Section title="Switch account?">
          <p class="notice warn">
            Signing in with this code replaces {player.name} on this device. To keep a way back, make a recovery code
            first.
          </p>
          <SignIn scannedCode={scannedCode} reload={accountProps.reload} />
        </Section>
      )}
      {status === "active" ? (
        <>
          <DeviceCodeSection />
          <RecoveryCodeSection {...accountProps} />
          {isMailEnabled && <Mail {...accountProps} />}
          <Vacation />
          <OwnPredictions />
          <Rename {...accountProps} />
          <BlockedPlayers />
          <Tokens {...accountProps} />
        </>
      ) : (
        <p class="notice error">{CLOSED_ACCOUNT_MESSAGES[status]}</p>
      )}
      <SignOut {...accountProps} isMailEnabled={isMailEnabled} />
      <DataSection {...accountProps} />
    </>
  );
}

let displayedPlayerId: string | undefined;
/** A request from this page was answered with 401. */
let wasRejected = false;

async function reload() {
  const { account, mail_is_on: isMailEnabled, invite_only: isInviteOnly } = await callApi("get", "/api/me/account");
  setPagePlayer(account?.player.id);
  const sharedProps = { isMailEnabled, reload, scannedCode: location.hash.match(/^#(\w{4}-\w{4})$/)?.[1] ?? "" };
  render(
    account ? (
      <Account key={account.player.id} account={account} {...sharedProps} />
    ) : (
      <Welcome {...sharedProps} isInviteOnly={isInviteOnly} sessionEnded={wasRejected || !!getPlayerId()} />
    ),
    root,
  );
  if (displayedPlayerId !== account?.player.id) scrollTo(0, 0);
  displayedPlayerId = account?.player.id;
}

const loadAccount = () =>
  reload().catch((error) =>
    render(
      <>
        <h1>Your account</h1>
        <p class="notice error" role="alert">
          {getErrorMessage(error)}
        </p>
        <ActionForm buttonLabel="Try again" onSubmit={reload} />
      </>,
      root,
    ),
  );

addEventListener("hashchange", loadAccount);
addEventListener("signedout", (event) => {
  event.preventDefault();
  wasRejected = true;
  loadAccount();
});
// The session can end while the tab is hidden. A failure is ignored, so that a code on screen is not replaced.
document.addEventListener("visibilitychange", () => document.hidden || reload().catch(() => {}));
loadAccount();
