import type { ComponentChildren } from "preact";
import type { Schemas } from "../../lib/api";
import { showConfirmDialog } from "../../lib/dialog";
import { createElement } from "../../lib/dom";
import { ApiError, getErrorMessage } from "../../lib/http";
import { getSignInUrl } from "../../lib/session";
import { isDenied } from "./use-resource";

export const FORMAT_NAMES: Record<Schemas["TournamentSummary"]["format"], string> = {
  knockout: "Knockout",
  round_robin: "Round robin",
  league: "League",
};

export function Section(props: { title: string; action?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="divided stack" aria-label={props.title}>
      <div class="row spread">
        <h2>{props.title}</h2>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

interface ConfirmButtonProps {
  label: string;
  /** The dialog's title, if the label does not say enough. */
  title?: string;
  consequence: string;
  class?: string;
  onConfirm(): Promise<unknown>;
}

/** A button whose dialog states `consequence`, and shows any error. */
export function ConfirmButton({ label, title = `${label}?`, consequence, onConfirm, ...props }: ConfirmButtonProps) {
  const showDialog = () => showConfirmDialog({ title, body: [consequence], confirmLabel: label, onConfirm });
  return (
    <button type="button" {...props} onClick={showDialog}>
      {label}
    </button>
  );
}

export const LoadError = ({ error }: { error: unknown }) => (
  <p class="notice error" role="alert">
    {error ? getErrorMessage(error) : null}
  </p>
);

/** Replaces a page whose main resource is loading, or could not be loaded. */
export function PagePlaceholder({ noun, error, onRetry }: { noun: string; error: unknown; onRetry(): void }) {
  if (!error) return <p class="muted">Loading…</p>;
  const isSignedOut = error instanceof ApiError && error.status === 401;
  return (
    <>
      <h1>{isDenied(error) ? `You cannot see this ${noun}` : `This ${noun} did not load`}</h1>
      <p class="subtitle">
        {isDenied(error)
          ? "The club is private, or the address is wrong. An admin of the club can send you an invitation link."
          : getErrorMessage(error)}
      </p>
      <p class="row">
        {isSignedOut && (
          <a class="button primary" href={getSignInUrl()}>
            Sign in
          </a>
        )}
        {!isDenied(error) && (
          <button type="button" onClick={onRetry}>
            Try again
          </button>
        )}
        <a href="/clubs/">All clubs</a>
      </p>
    </>
  );
}

/** A labelled control for `showConfirmDialog`. */
export const createSelect = (choices: [value: string | number, text: string][], selected?: string | number) =>
  createElement(
    "select",
    { required: true },
    ...choices.map(([value, text]) =>
      createElement("option", { value: `${value}`, selected: value === selected }, text),
    ),
  );
