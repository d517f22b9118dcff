import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import type { OwnAlerts } from "./device";

export type AlertPreferences = Required<Schemas["AlertPreferences"]>;
type Kind = AlertPreferences["kinds"][number];

const KINDS: [Kind, string][] = [
  ["only_you", "The table is waiting only on me"],
  ["rolled", "A turn rolls, a war starts or ends, or a rematch opens"],
  ["mention", "Someone mentions me"],
  ["reminder", "My time is running out, or my table is about to close"],
];

const getLocalTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

function Checkbox(props: { isChecked: boolean; onChange(isChecked: boolean): void; children: ComponentChildren }) {
  return (
    <label class="alerts-choice">
      <input
        type="checkbox"
        checked={props.isChecked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

interface Props {
  alerts: OwnAlerts;
  preferences: AlertPreferences;
  onChange(change: Partial<AlertPreferences>): void;
}

export function PreferencesForm({ alerts, preferences: { kinds, mail, quiet }, onChange }: Props) {
  return (
    <>
      <fieldset>
        <legend class="overline">Tell me when</legend>
        {KINDS.map(([kind, label]) => (
          <Checkbox
            key={kind}
            isChecked={kinds.includes(kind)}
            onChange={(isChecked) =>
              onChange({ kinds: isChecked ? [...kinds, kind] : kinds.filter((other) => other !== kind) })
            }
          >
            {label}
          </Checkbox>
        ))}
      </fieldset>
      <fieldset>
        <legend class="overline">Quiet hours</legend>
        <Checkbox
          isChecked={!!quiet}
          onChange={(isChecked) =>
            onChange({ quiet: isChecked ? { since: "22:00", until: "08:00", zone: getLocalTimeZone() } : null })
          }
        >
          Hold alerts while I sleep
        </Checkbox>
        {quiet && (
          <div class="row">
            {(["since", "until"] as const).map((end) => (
              <label key={end} class="field">
                <span>{end === "since" ? "From" : "Until"}</span>
                <input
                  type="time"
                  defaultValue={quiet[end].slice(0, 5)}
                  onChange={({ currentTarget: { value } }) => value && onChange({ quiet: { ...quiet, [end]: value } })}
                />
              </label>
            ))}
            <p class="small muted">
              Times are in {quiet.zone.replaceAll("_", " ")}. If a deadline falls in the night, you are reminded before.
            </p>
            {quiet.zone !== getLocalTimeZone() && (
              <button
                type="button"
                class="small"
                onClick={() => onChange({ quiet: { ...quiet, zone: getLocalTimeZone() } })}
              >
                Use {getLocalTimeZone().replaceAll("_", " ")}
              </button>
            )}
          </div>
        )}
      </fieldset>
      {alerts.site_sends_mail && (
        <fieldset>
          <legend class="overline">Mail</legend>
          {alerts.address ? (
            <Checkbox isChecked={mail} onChange={(isChecked) => onChange({ mail: isChecked })}>
              Mail alerts to {alerts.address}
            </Checkbox>
          ) : (
            <p>
              For alerts by mail, first <a href="/account/">confirm an address</a>.
            </p>
          )}
        </fieldset>
      )}
    </>
  );
}
