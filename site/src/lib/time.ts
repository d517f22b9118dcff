const SKEW_TOLERANCE_SECONDS = 3;
let skewSeconds = 0;

/** Returns the server's current time, in epoch seconds. */
export const getServerTime = () => Date.now() / 1000 + skewSeconds;

/** Sets the clock skew from a response's Date and Age headers, because deadlines use the server's clock. */
export function syncClock({ headers }: Response) {
  const offsetSeconds = (Date.parse(headers.get("date") ?? "") - Date.now()) / 1000 + Number(headers.get("age"));
  skewSeconds = Math.abs(offsetSeconds) > SKEW_TOLERANCE_SECONDS ? offsetSeconds : 0;
}

/** Formats as "Fri 8 Jan, 19:00", in the user's time zone and locale. */
export const formatLocalTime = (timestamp: number) =>
  new Date(timestamp * 1000).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** "3 d 4 h", "5 h 12 min" or, under an hour, "4 min 7 s". */
export function formatDuration(seconds: number): string {
  const totalSeconds = Math.max(0, Math.floor(seconds));
  const minutes = Math.floor(totalSeconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours >= 1) return `${hours} h ${minutes % 60} min`;
  return minutes >= 1 ? `${minutes} min ${totalSeconds % 60} s` : `${totalSeconds} s`;
}

/** Rewrites the server-rendered UTC times in the user's time zone. */
export function localizeTimes(root: ParentNode = document) {
  for (const time of root.querySelectorAll<HTMLTimeElement>("time[datetime*=T]")) {
    time.textContent = formatLocalTime(Date.parse(time.dateTime) / 1000);
  }
}
