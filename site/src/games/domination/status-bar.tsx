import { GeneralName } from "../../match/general-name";
import { StatusBar } from "../../match/status-bar";
import { DiceRoll, EventText } from "./event-log";
import type { OrderContext } from "./use-draft";

function getPrompt({ match, isPlacing, remainingCount, source, target, isMoving, choices }: OrderContext) {
  if (isPlacing) return remainingCount ? "Tap your ringed states to place battalions." : "Confirm below, or undo.";
  if (choices?.must_trade) return "Trade a set of cards first.";
  if (target) return isMoving ? "How many move?" : "Ties go to the defender.";
  if (isMoving) return source ? "Tap the neighbour to move to." : "Tap the state to move from.";
  if (source) return "Tap a neighbour to attack. Each shows your odds.";
  return match.view.card_earned ? "Attack again, or end your turn." : "Tap a state to attack. A conquest earns a card.";
}

function Status({ context, isOpen }: Props) {
  const { match, battle } = context;
  const { mover, stage } = match.view;
  if (stage === "over" || (match.war.status !== "live" && !match.replayStep)) return <>The final map.</>;
  if (isOpen && battle && !context.target && !context.isMoving) {
    return (
      <b class={battle.garrison ? "good" : "error"}>
        <EventText match={match} event={battle} isOwn />
      </b>
    );
  }
  if (isOpen) return <>{getPrompt(context)}</>;
  if (mover === null) return <>The generals are deploying in secret.</>;
  return (
    <>
      <GeneralName match={match} seat={mover} /> is to play.
    </>
  );
}

interface Props {
  context: OrderContext;
  isOpen: boolean;
}

/** The line above the map: the latest event with its last roll, or the next instruction. */
export function TurnStatus(props: Props) {
  const { context, isOpen } = props;
  const battle = isOpen && !context.target && !context.isMoving && context.battle;
  const roll = battle ? battle.rounds.at(-1) : undefined;
  return (
    <StatusBar class="status-line">
      <span role="status" data-outcome>
        <Status {...props} />
      </span>
      {roll && <DiceRoll key={roll} {...roll} />}
    </StatusBar>
  );
}
