import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { ActionForm } from "../action-form";
import { type AccountProps, Secret, Section } from "./components";

export function DeviceCodeSection() {
  const [deviceCode, setDeviceCode] = useState<Schemas["DeviceCodeResponse"]>();

  useEffect(() => {
    const expiryTimer = deviceCode && setTimeout(() => setDeviceCode(undefined), deviceCode.seconds * 1000);
    return () => clearTimeout(expiryTimer);
  }, [deviceCode]);

  return (
    <Section title="Play on another device">
      <p>Sign in on a phone, a computer or the Home Screen app with a short code.</p>
      <div aria-live="polite">
        {deviceCode && (
          <div class="card device-code">
            <div class="stack">
              <Secret text={deviceCode.code} />
              <p>
                On the other device, open <b>Account</b> and type this code, or scan the square with its camera. It
                works once, for {deviceCode.seconds / 60} minutes.
              </p>
            </div>
            <img
              src={deviceCode.qr}
              alt="A QR code that opens this page with the code filled in"
              width="176"
              height="176"
            />
          </div>
        )}
      </div>
      <ActionForm
        buttonLabel={deviceCode ? "Show a new code" : "Show a code"}
        onSubmit={() => callApi("post", "/api/me/device-code").then(setDeviceCode)}
      />
    </Section>
  );
}

export function RecoveryCodeSection({ account, reload }: AccountProps) {
  const [code, setCode] = useState<string>();
  const hasCode = account.has_recovery_code;

  async function createCode() {
    const dialogOptions = {
      title: "Replace your recovery code?",
      body: ["The old one will stop working."],
      confirmLabel: "Replace",
    };
    if (hasCode && !(await showConfirmDialog(dialogOptions))) return;
    setCode((await callApi("post", "/api/me/recovery-code")).code);
    await reload();
  }

  return (
    <Section title="Recovery code">
      <div aria-live="polite">
        {code ? (
          <div class="card stack">
            <Secret text={code} long />
            <p>Keep this somewhere safe: it is shown only now, and anyone who has it can sign in as you.</p>
          </div>
        ) : (
          <p>
            {hasCode
              ? "You have a recovery code. It signs you in on any device until you replace it."
              : "If you lose this device or clear its cookies, a recovery code gets you back to your wars."}
          </p>
        )}
      </div>
      <ActionForm
        buttonLabel={hasCode ? "Replace it" : "Make a recovery code"}
        variant={hasCode ? undefined : "primary"}
        onSubmit={createCode}
      />
    </Section>
  );
}
