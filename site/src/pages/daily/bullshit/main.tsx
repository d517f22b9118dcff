import { useState } from "preact/hooks";
import { callApi } from "../../../lib/api";
import { BonusList } from "../../../match/bonuses";
import {
  type DailyGameProps,
  type Games,
  mountGame,
  NextGames,
  SampleNotice,
  Share,
  SourceLink,
  Streak,
} from "../page";
import "./headlines.css";

function GuessForm({ games: { day, bullshit }, isBusy, sendMove }: DailyGameProps) {
  const [headline, setHeadline] = useState<number>();
  function submitGuess(event: Event) {
    event.preventDefault();
    if (headline === undefined) return;
    sendMove(() => callApi("post", "/api/daily/bullshit/call", { body: { day, headline }, idempotent: true }));
  }
  return (
    <form class="stack" onSubmit={submitGuess}>
      <fieldset class="headline-list">
        <legend class="subtitle">
          {bullshit.invented ? "Three ran in the sample paper." : "Three are real."} Which did we make up?
        </legend>
        {bullshit.headlines.map(({ title }, index) => (
          <label key={title} class="card">
            <input type="radio" name="fake" checked={index === headline} onChange={() => setHeadline(index)} />
            <span class="headline">{title}</span>
          </label>
        ))}
      </fieldset>
      <button type="submit" class="primary" disabled={isBusy || headline === undefined}>
        Call bullshit
      </button>
    </form>
  );
}

function GuessResult({ games }: { games: Games }) {
  const { headlines, call, fake, invented, share } = games.bullshit;
  return (
    <>
      <ul class="plain headline-list">
        {headlines.map((source, index) => (
          <li key={source.title} class={index === fake ? "card fake" : "card"}>
            <p class="headline">{source.title}</p>
            <p class="row small">
              {index === fake ? (
                <strong class="overline">Invented for this game</strong>
              ) : (
                <>
                  <strong>{invented ? "Sample story" : "Real"}</strong>
                  <SourceLink source={source} />
                </>
              )}
              {index === call && <span class="tag">Your call</span>}
            </p>
          </li>
        ))}
      </ul>
      <BonusList bonuses={games.bonuses} hasLinks />
      <Streak prize={games.bonuses.fake} />
      {share && <Share result={share} />}
      <NextGames games={games} />
    </>
  );
}

function Bullshit(props: DailyGameProps) {
  const { call, fake, invented } = props.games.bullshit;
  const verdict = call === fake ? "Called it. That one never happened." : "Fooled. The fake was another.";
  return (
    <div class="stack">
      <p role="status" class={call === null ? "visually-hidden" : "subtitle"}>
        {call !== null && verdict}
      </p>
      {call === null ? <GuessForm {...props} /> : <GuessResult games={props.games} />}
      {invented && <SampleNotice />}
    </div>
  );
}

mountGame(Bullshit);
