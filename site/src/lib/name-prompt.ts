import type { components } from "../generated/api";
import { showConfirmDialog } from "./dialog";
import { createElement, createField } from "./dom";
import type { ApiError } from "./http";
import { findInvitationLink } from "./invitation-link";
import { generateSalt } from "./salt";
import { getSignInUrl } from "./session";

const idempotencyKey = generateSalt();
let pendingPrompt: Promise<boolean> | undefined;

/** Prompts for a name and calls `createPlayer`. False if the visitor cancels. Concurrent calls share one dialog. */
export function promptForName(
  createPlayer: (body: components["schemas"]["CreatePlayerRequest"]) => Promise<unknown>,
): Promise<boolean> {
  const nameInput = createElement("input", {
    name: "name",
    required: true,
    autocomplete: "username",
    spellcheck: false,
  });
  const signInLink = createElement("a", { href: getSignInUrl() }, "Sign in");
  const invitationInput = createElement("input", { name: "invitation", autocomplete: "off", spellcheck: false });
  const invitationField = createField("Invitation link", invitationInput);
  const nameField = createField("Your name", nameInput);
  const hint = createElement("span", {}, "A name is all you need. ");

  /** Asks for a link only after an invite-only site has rejected the request. */
  async function submitName() {
    const invitation = invitationInput.value || findInvitationLink(location.href);
    await createPlayer({ name: nameInput.value, invitation, key: idempotencyKey }).catch((error: ApiError) => {
      if (error.code === "not_invited") {
        hint.remove();
        nameField.after(invitationField);
        invitationInput.focus();
      }
      throw error;
    });
  }

  pendingPrompt ??= showConfirmDialog({
    title: "What shall we call you, General?",
    body: [
      nameField,
      createElement("p", { className: "small muted" }, hint, "Played on another device? ", signInLink, "."),
    ],
    confirmLabel: "Continue",
    onConfirm: submitName,
  }).finally(() => {
    pendingPrompt = undefined;
  });
  return pendingPrompt;
}
