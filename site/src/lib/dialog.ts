import "./tap-guard";
import { createElement } from "./dom";
import { getErrorMessage } from "./http";

interface DialogOptions {
  title: string;
  body: (Node | string)[];
  confirmLabel: string;
  cancelLabel?: string;
  /** Runs on confirmation. If it throws, the dialog stays open and shows the error. */
  onConfirm?: () => Promise<unknown>;
}

/** Shows a modal dialog, and resolves to true if the user confirms. */
export function showConfirmDialog({
  title,
  body,
  confirmLabel,
  cancelLabel = "Cancel",
  onConfirm,
}: DialogOptions): Promise<boolean> {
  const errorElement = createElement("p", { className: "notice error", role: "alert" });
  const confirmButton = createElement("button", { className: "primary" }, confirmLabel);
  const cancelButton = createElement("button", { type: "button", onclick: () => dialog.close() }, cancelLabel);
  const form = createElement(
    "form",
    { className: "stack" },
    createElement("h2", {}, title),
    ...body.map((part) => (typeof part === "string" ? createElement("p", {}, part) : part)),
    errorElement,
    createElement("div", { className: "row" }, confirmButton, cancelButton),
  );
  const dialog = createElement("dialog", { ariaLabel: title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirmButton.disabled = true;
    try {
      await onConfirm?.();
      dialog.close("yes");
    } catch (error) {
      errorElement.textContent = getErrorMessage(error);
      confirmButton.disabled = false;
    }
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
