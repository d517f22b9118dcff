import type { MatchStore } from "./store";

export const isSeatShared = ({ ownSeat }: MatchStore) => (ownSeat?.relay?.members.length ?? 0) > 1;

/** True unless another member is the captain of the user's seat. */
export const isCaptain = ({ ownSeat }: MatchStore) => ownSeat?.relay?.is_captain !== false;

export const hasHostRights = (match: MatchStore) => !!match.war.seats[match.seat ?? -1]?.host && isCaptain(match);
