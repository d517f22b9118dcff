import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../../lib/api";

export interface AccountProps {
  account: Schemas["AccountResponse"];
  /** Reads the account again, after a change. */
  reload: () => Promise<void>;
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="divided stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export const CODE_INPUT = {
  class: "code-input",
  autocomplete: "one-time-code",
  autocapitalize: "characters",
  placeholder: "XXXX-XXXX",
} as const;

export const MAIL_INPUT = { type: "email", autocomplete: "email" } as const;

/** A secret that is shown once, with a copy button. */
export function Secret({ text, long }: { text: string; long?: boolean }) {
  const [copied, setCopied] = useState<string>();
  const copyText = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <p class="row">
      <code class={long ? "secret long" : "secret"}>{text}</code>
      {/* `navigator.clipboard` is undefined over plain HTTP. One tap still selects the text. */}
      {navigator.clipboard && (
        <button type="button" class="small" onClick={copyText}>
          {copied === text ? "Copied" : "Copy"}
        </button>
      )}
    </p>
  );
}
