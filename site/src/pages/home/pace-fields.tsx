import { useState } from "preact/hooks";
import type { Schemas } from "../../lib/api";
import type { WarSettings } from "./create-war";
import { CheckboxField, type Choices, SelectField } from "./fields";

type Pace = WarSettings["pace"];
type Outlook = Schemas["TableOutlook"];

const HOUR = 60;
const DAY = 24 * HOUR;
const OTHER_CLOCK = "other";
const CLOCK_CHOICES: Choices = [
  [2, "2 minutes"],
  [5, "5 minutes"],
  [15, "15 minutes"],
  [HOUR, "1 hour"],
  [4 * HOUR, "4 hours"],
  [12 * HOUR, "12 hours"],
  [DAY, "24 hours"],
  [2 * DAY, "2 days"],
  [3 * DAY, "3 days"],
  [7 * DAY, "7 days"],
  [OTHER_CLOCK, "Other…"],
];
const UNIT_CHOICES: Choices = [
  [1, "minutes"],
  [HOUR, "hours"],
  [DAY, "days"],
];
const HOUR_CHOICES: Choices = [
  ["", "Any time"],
  ...Array.from({ length: 24 }, (_, hour): Choices[number] => [hour, `${`${hour}`.padStart(2, "0")}:00`]),
];

export function readPace(form: FormData): Pace {
  const readNumber = (name: string) => Number(form.get(name));
  const kind = form.get("pace");
  const deadline_hour = form.get("hour") ? readNumber("hour") : undefined;
  if (kind === "epic") return { kind, weeks: readNumber("weeks") };
  if (kind === "weekly") return { kind, deadline_hour, next_friday: form.has("next_friday") };
  const turn_minutes =
    form.get("minutes") === OTHER_CLOCK ? readNumber("clock_count") * readNumber("clock_unit") : readNumber("minutes");
  return { kind: "blitz", turns: readNumber("turns") || null, turn_minutes, deadline_hour };
}

/** The turn clock of a blitz, and the optional fixed hour. */
export function ClockFields({ kind }: { kind: string }) {
  const [clock, setClock] = useState<number | string>(DAY);
  const [unit, setUnit] = useState(DAY);
  const [hour, setHour] = useState<number>();
  const isOther = kind === "blitz" && clock === OTHER_CLOCK;
  const hasHour = kind === "weekly" || (kind === "blitz" && (isOther ? unit : Number(clock)) >= HOUR);
  return (
    <>
      {kind === "blitz" && (
        <SelectField
          name="minutes"
          label="Turn clock"
          choices={CLOCK_CHOICES}
          selected={clock}
          onChange={(value) => setClock(Number(value) || value)}
        />
      )}
      {isOther && (
        <>
          <label class="field">
            <span>Each turn lasts</span>
            <input
              type="number"
              name="clock_count"
              required
              min={unit === 1 ? 2 : 1}
              max={(7 * DAY) / unit}
              defaultValue="2"
            />
          </label>
          <SelectField
            name="clock_unit"
            label="Unit"
            choices={UNIT_CHOICES}
            selected={unit}
            onChange={(value) => setUnit(+value)}
          />
        </>
      )}
      {hasHour && (
        <SelectField
          name="hour"
          label="Deadline at"
          choices={HOUR_CHOICES}
          selected={hour}
          onChange={(value) => setHour(value ? +value : undefined)}
        />
      )}
    </>
  );
}

/** Shown only late in the week, when the server offers it. */
export function NextFridayField({ outlook }: { outlook?: Outlook }) {
  if (!outlook?.next_friday_offer) return null;
  return (
    <CheckboxField
      name="next_friday"
      label={outlook.next_friday_offer}
      description="A war that starts this late in the week has few turns before Friday."
    />
  );
}
