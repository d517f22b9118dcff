/** Returns the JSON value under `key`, or null if it is missing or localStorage is blocked. */
export function readStorage<Value>(key: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Stores `value`, or removes `key` if `value` is null. False if localStorage is blocked or full. */
export function writeStorage(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
