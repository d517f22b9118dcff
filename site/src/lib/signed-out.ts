import { showConfirmDialog } from "./dialog";
import { getSignInUrl } from "./session";

let isOpen = false;

/** Offers to sign in again. A page that handles this itself cancels the `signedout` event. */
export async function showSignedOutDialog() {
  if (isOpen || !dispatchEvent(new Event("signedout", { cancelable: true }))) return;
  isOpen = true;
  const confirmed = await showConfirmDialog({
    title: "You have been signed out",
    body: ["Sign in to get back to your wars, or take a new name on the Account page. You then return here."],
    confirmLabel: "Sign in",
  });
  isOpen = false;
  if (confirmed) location.assign(getSignInUrl());
}
