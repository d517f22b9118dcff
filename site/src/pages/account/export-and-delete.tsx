import { callApi } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { createElement, createField } from "../../lib/dom";
import { ApiError } from "../../lib/http";
import { ActionForm } from "../action-form";
import { type AccountProps, Section } from "./components";

export function DataSection({ reload }: AccountProps) {
  function confirmDeletion() {
    const confirmationInput = createElement("input", { required: true, autocapitalize: "none" });
    return showConfirmDialog({
      title: "Delete your account?",
      body: [
        "You resign from every war, and your name, record and credits are erased. This cannot be undone.",
        createField("Type “delete” to confirm", confirmationInput),
      ],
      confirmLabel: "Delete for good",
      async onConfirm() {
        if (confirmationInput.value.trim().toLowerCase() !== "delete")
          throw new ApiError(0, "unconfirmed", "Type the word “delete”.");
        await callApi("delete", "/api/me");
      },
    }).then(reload);
  }

  return (
    <Section title="Your data">
      <div class="row">
        <a class="button" href="/api/me/export" download="conquest-account.json">
          Download my data
        </a>
        <ActionForm buttonLabel="Delete my account" variant="danger" onSubmit={confirmDeletion} />
      </div>
    </Section>
  );
}
