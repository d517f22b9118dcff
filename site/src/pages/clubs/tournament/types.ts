import type { Schemas } from "../../../lib/api";

export type Tournament = Schemas["TournamentResponse"];
export type Fixture = Schemas["TournamentFixture"];

export interface TournamentProps {
  tournament: Tournament;
  setTournament(tournament: Tournament): void;
}

export const getName = ({ people }: Tournament, person: number | undefined) => people[person ?? -1]?.name ?? "";

export const getEntrantName = (tournament: Tournament, entrant: number) =>
  getName(tournament, tournament.entrants[entrant]?.person);

/** Returns the person who won the fixture, or undefined if it has no winner. */
export const getWinningPerson = ({ entrants, people, winner }: Fixture) => people[entrants.indexOf(winner ?? -1)];
