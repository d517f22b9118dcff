import { formatLocalTime, getServerTime } from "../lib/time";

/** The same period as IDLE_WARNING_SECONDS in wars/deadlines.py, which triggers the alert. */
const WARNING_PERIOD_SECONDS = 3 * 86_400;

/** States when a waiting table closes, as a warning once that is near. */
export function IdleNotice({ closesAt, isSeated }: { closesAt: number; isSeated: boolean }) {
  const closingTime = formatLocalTime(closesAt);
  if (closesAt - getServerTime() > WARNING_PERIOD_SECONDS)
    return <p class="small muted">If nothing happens here, the table closes on {closingTime}.</p>;
  return (
    <p class="notice warn">
      This table is idle, and closes on {closingTime}.{isSeated && " Post in the table talk to keep it open."}
    </p>
  );
}
