import { callApi } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { ActionForm } from "../action-form";
import { type AccountProps, CODE_INPUT, MAIL_INPUT, Section } from "./components";

export function Mail({ account: { mailbox, unconfirmed_address: unconfirmed }, reload }: AccountProps) {
  const submitAddress = (address: string) => callApi("put", "/api/me/mail", { body: { address } }).then(reload);
  const confirmAddress = (code: string) =>
    callApi("post", "/api/me/mail/confirmation", { body: { code } }).then(reload);
  const removeAddress = () =>
    showConfirmDialog({
      title: "Remove your address?",
      body: ["You can no longer sign in or get alerts by mail, until you confirm an address again."],
      confirmLabel: "Remove",
      onConfirm: () => callApi("delete", "/api/me/mail").then(reload),
    });

  return (
    <Section title="Mail">
      <div aria-live="polite" class="stack">
        {!mailbox && !unconfirmed && (
          <p>Optional. With a confirmed address you can sign in, and get alerts, by mail.</p>
        )}
        {mailbox?.stopped === false && (
          <p>
            <b>{mailbox.address}</b> is confirmed. You can sign in through it.
          </p>
        )}
        {mailbox?.stopped && (
          <p class="notice warn">
            Mail to <b>{mailbox.address}</b> bounced or was marked as spam, so it has stopped. Confirm an address to
            start it again.
          </p>
        )}
        {unconfirmed && (
          <p>
            A code is on its way to <b>{unconfirmed}</b>.
          </p>
        )}
      </div>
      {unconfirmed && (
        <ActionForm
          label="Code from the mail"
          input={CODE_INPUT}
          buttonLabel="Confirm"
          variant="primary"
          onSubmit={confirmAddress}
        />
      )}
      <ActionForm
        key={mailbox?.address}
        label={mailbox && !mailbox.stopped ? "Change the address" : "Your address"}
        input={MAIL_INPUT}
        buttonLabel={unconfirmed ? "Send again" : "Send a code"}
        onSubmit={submitAddress}
      />
      {(mailbox || unconfirmed) && <ActionForm buttonLabel="Remove my address" onSubmit={removeAddress} />}
    </Section>
  );
}
