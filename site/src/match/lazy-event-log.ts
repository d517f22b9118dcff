import { lazyComponent } from "../lib/lazy-component";

/** `EventLog`, fetched when History is first opened. */
export const LazyEventLog = lazyComponent(async () => (await import("./event-log")).EventLog);
