import { useState } from "preact/hooks";
import { callApi } from "../lib/api";
import { ErrorMessage, useAsyncAction } from "../lib/async-action";
import type { MatchStore } from "./store";

export function RenameForm({ match }: { match: MatchStore }) {
  const [name, setName] = useState(match.war.name);
  const [isSaved, setIsSaved] = useState(false);
  const { isBusy, errorMessage, runAction } = useAsyncAction();

  function handleSubmit(event: Event) {
    event.preventDefault();
    runAction(async () => {
      const options = { path: match.path, body: { name }, idempotent: true };
      match.setOwnSeat(await callApi("put", "/api/wars/{war_id}/name", options));
      setIsSaved(true);
    });
  }

  return (
    <form class="stack" onSubmit={handleSubmit}>
      <label class="field">
        <span>Table name</span>
        <input
          maxLength={40}
          autocomplete="off"
          placeholder="Leave empty for a generated name"
          value={name}
          onInput={({ currentTarget }) => {
            setName(currentTarget.value);
            setIsSaved(false);
          }}
        />
      </label>
      <ErrorMessage>{errorMessage}</ErrorMessage>
      <div class="row">
        <button type="submit" disabled={isBusy}>
          Save the name
        </button>
        <span class="good" role="status">
          {isSaved && "Saved"}
        </span>
      </div>
    </form>
  );
}
