/** A failed request, with a user-facing message. `status` is 0 if there was no response. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const MAX_ATTEMPTS = 4;
const TIMEOUT_MS = 15_000;

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Exponential backoff capped at 15 seconds, with jitter so that clients do not retry simultaneously. */
export const getBackoffMs = (attemptNumber: number) =>
  Math.min(15_000, 400 * 2 ** attemptNumber) * (0.5 + Math.random() / 2);

/** A browser may cache a failed `import()` until the page is reloaded. */
export const IMPORT_ERROR_MESSAGE =
  "The connection was down when this part was needed. Once it is back, reload the page.";

/** Await this before an `import()`, whose failure would be cached. A loopback server responds even when offline. */
export async function waitUntilOnline() {
  const pingServer = () => fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => false);
  while (!navigator.onLine && !(await pingServer())) await sleep(1000);
}

export function getErrorMessage(error: unknown) {
  if (error instanceof ApiError) return error.message;
  return /import/i.test(`${error}`)
    ? IMPORT_ERROR_MESSAGE
    : "Something went wrong on this page. Reload it and try again.";
}

async function fetchOnce(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new ApiError(0, "offline", "The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const errorBody = await response.json().catch(() => null);
  if (errorBody?.code) throw new ApiError(response.status, errorBody.code, errorBody.message);
  throw new ApiError(response.status, "unavailable", `The server answered ${response.status}. Try again in a moment.`);
}

/** Fetches `url`. Retries with backoff on gateway throttling and, if `idempotent`, on any transient error. */
export async function fetchWithRetry(
  url: string,
  init: RequestInit = {},
  idempotent = !init.method,
): Promise<Response> {
  for (let attemptNumber = 1; ; attemptNumber++) {
    try {
      return await fetchOnce(url, init);
    } catch (error) {
      const { status, code } = error as ApiError;
      const isThrottled = status === 429 && code === "unavailable";
      const isTransient = status === 0 || status >= 500;
      if (attemptNumber === MAX_ATTEMPTS || !(isThrottled || (idempotent && isTransient))) throw error;
      await sleep(getBackoffMs(attemptNumber));
    }
  }
}

/** Fetches and parses one of the site's published JSON files. */
export const fetchJson = async <Content>(url: string): Promise<Content> => (await fetchWithRetry(url)).json();
