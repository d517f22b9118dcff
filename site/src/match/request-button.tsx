import type { ComponentChildren } from "preact";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";

interface Props {
  onRequest: () => Promise<unknown>;
  isPrimary?: boolean;
  children: ComponentChildren;
}

/** A button that sends one request at a time, followed by that request's error. */
export function RequestButton({ onRequest, isPrimary, children }: Props) {
  const { isBusy, errorMessage, runAction } = useAsyncAction();
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : ""} disabled={isBusy} onClick={() => runAction(onRequest)}>
        {children}
      </button>
      {errorMessage && <ErrorMessage>{errorMessage}</ErrorMessage>}
    </>
  );
}
