import { useEffect, useState } from "preact/hooks";
import { callApi, type Schemas } from "../../lib/api";
import { getErrorMessage } from "../../lib/http";
import { formatLocalTime } from "../../lib/time";
import { ActionForm } from "../action-form";
import { Section } from "./components";

export function Vacation() {
  const [vacation, setVacation] = useState<Schemas["VacationResponse"]>();
  const [errorMessage, setErrorMessage] = useState("");
  useEffect(() => {
    callApi("get", "/api/me/vacation").then(setVacation, (error) => setErrorMessage(getErrorMessage(error)));
  }, []);
  const startVacation = (days: string) =>
    callApi("put", "/api/me/vacation", { body: { days: +days }, idempotent: true }).then(setVacation);
  const endVacation = () => callApi("delete", "/api/me/vacation", { idempotent: true }).then(setVacation);
  return (
    <Section title="Vacation">
      <p>
        Your clock stops at every table that honors vacations. <a href="/rules/#interruptions">The limits</a>
      </p>
      {errorMessage && <p class="notice error">{errorMessage}</p>}
      {vacation && (
        <p role="status">
          {vacation.until && <b>You are on vacation until {formatLocalTime(vacation.until)}. </b>}
          You have {vacation.days_left} of this season’s {vacation.days_per_season} days left.
        </p>
      )}
      {vacation?.until ? (
        <ActionForm key="end" buttonLabel="End my vacation" onSubmit={endVacation} />
      ) : (
        !!vacation?.days_left && (
          <ActionForm
            label="Days, starting now"
            input={{ type: "number", min: 1, max: vacation.days_per_season }}
            buttonLabel="Start my vacation"
            onSubmit={startVacation}
          />
        )
      )}
    </Section>
  );
}
