export const getClubUrl = (clubId: string) => `/clubs/club/?id=${clubId}`;

export const getClubInvitationLink = ({ club, invitation }: { club: string; invitation?: string | null }) =>
  `${location.origin}${getClubUrl(club)}#invite=${invitation}`;

export const getTournamentUrl = (tournamentId: string) => `/clubs/tournament/?id=${tournamentId}`;
