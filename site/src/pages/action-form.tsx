import "./action-form.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { getErrorMessage } from "../lib/http";

interface ActionFormProps {
  buttonLabel: string;
  variant?: "primary" | "danger";
  /** Receives the field's value. A returned string is shown as a success message. */
  onSubmit: (value: string) => Promise<unknown>;
  label?: string;
  input?: JSX.IntrinsicElements["input"];
}

/** A form with a submit button, one field if `label` is set, and its success or error message. */
export function ActionForm({ buttonLabel, variant, onSubmit, label, input }: ActionFormProps) {
  const [outcome, setOutcome] = useState<{ isBusy?: boolean; successMessage?: string; errorMessage?: string }>({});

  async function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (outcome.isBusy) return;
    const value = new FormData(event.target as HTMLFormElement).get("value");
    setOutcome({ isBusy: true });
    try {
      const result = await onSubmit(String(value ?? ""));
      setOutcome(typeof result === "string" ? { successMessage: result } : {});
    } catch (error) {
      setOutcome({ errorMessage: getErrorMessage(error) });
    }
  }

  return (
    <form class="action" onSubmit={handleSubmit} onInput={() => outcome.errorMessage && setOutcome({})}>
      {label && (
        <label class="field">
          <span>{label}</span>
          <input name="value" required spellcheck={false} {...input} />
        </label>
      )}
      <button type="submit" class={variant} aria-disabled={outcome.isBusy}>
        {buttonLabel}
      </button>
      <p class="notice error" role="alert">
        {outcome.errorMessage}
      </p>
      <p class="notice good" role="status">
        {outcome.successMessage}
      </p>
    </form>
  );
}
