import { BonusList } from "../../match/bonuses";
import { type DailyGameProps, mountGame, NextGames, Streak } from "./page";

function GameLink({ page, isStarted, isFinished }: { page: string; isStarted: boolean; isFinished: boolean }) {
  return (
    <a class={isFinished ? "button" : "button primary"} href={page}>
      {isFinished ? "See your result" : isStarted ? "Carry on" : "Play"}
    </a>
  );
}

function Games({ games }: DailyGameProps) {
  const { marco, bullshit, bonuses } = games;
  const isStarted = !!marco.guess || marco.clues.some((clue) => clue.state !== "open" || clue.misses.length);
  return (
    <div class="stack">
      <section class="divided stack">
        <h2>Where’s Marco</h2>
        <p>Five headlines have lost their cities. Each one that you place tells you something about where he hides.</p>
        <BonusList bonuses={bonuses} only={["clues", "marco"]} />
        <div class="row spread">
          <GameLink page="/daily/marco/" isStarted={isStarted} isFinished={!!marco.share} />
          <Streak prize={bonuses.marco} />
        </div>
      </section>
      <section class="divided stack">
        <h2>Bullshit</h2>
        <p>Four headlines, and we made one of them up. You have one call.</p>
        <BonusList bonuses={bonuses} only={["fake"]} />
        <div class="row spread">
          <GameLink page="/daily/bullshit/" isStarted={false} isFinished={!!bullshit.share} />
          <Streak prize={bonuses.fake} />
        </div>
      </section>
      <NextGames games={games} />
    </div>
  );
}

mountGame(Games);
