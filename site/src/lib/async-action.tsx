import { useState } from "preact/hooks";
import { getErrorMessage } from "./http";

/** Runs a button's async action, and tracks whether it is in progress and its error message. */
export function useAsyncAction() {
  const [isBusy, setIsBusy] = useState(false);
  const [errorMessage, setErrorMessage] = useState("");
  async function runAction(request: () => Promise<unknown>) {
    setIsBusy(true);
    setErrorMessage("");
    try {
      await request();
    } catch (error) {
      setErrorMessage(getErrorMessage(error));
    }
    setIsBusy(false);
  }
  return { isBusy, errorMessage, setErrorMessage, runAction };
}

export const ErrorMessage = ({ children }: { children: string }) => (
  <p class="notice error" role="alert">
    {children || null}
  </p>
);
