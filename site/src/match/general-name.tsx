import type { MatchStore } from "./store";

export const GeneralName = ({ match, seat }: { match: Pick<MatchStore, "getSeatName" | "getSide">; seat: number }) => (
  <bdi class={`general seat-${match.getSide(seat)}`}>{match.getSeatName(seat)}</bdi>
);
