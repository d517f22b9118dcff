"""Determines the role of a candidate location in a headline's event: its scene, its target, its cause or none."""

from bisect import bisect_right
from typing import Literal

from conquest.news.reading.disambiguation import find_address_states, is_clause_end
from conquest.news.reading.features import Term
from conquest.news.reading.location_candidates import Candidate
from conquest.news.reading.name_matching import load_cues
from conquest.news.reading.region_matching import RegionMatch
from conquest.news.reading.tokenizer import TokenizedTitle
from conquest.news.reading.topics import EVENT_CONCEPTS
from conquest.news.story import TopicKind

MAX_VENUE_DISTANCE = 3

Role = Literal[
    "located", "target", "destination", "dateline", "modifier", "subject", "adjective", "other_city",
    "complainant", "signatory", "sole_subject",
]  # fmt: skip
"""As in "in Lima", "hits Lima", "to Lima", "Lima: ...", "Lima riots", "Lima braces" and "Peruvian wildfires".
`other_city` is a city in any other position in the event's clause. The last three are countries, as in
"Peru says Chilean strikes killed nine", "Chile and Peru agree a truce" and "Peru's cabinet quits amid protests"."""

_DISASTERS: tuple[TopicKind, ...] = ("wildfire", "storm", "quake")
_DOMESTIC_ROLES: tuple[Role, ...] = ("located", "dateline", "modifier", "subject", "other_city")
# The roles in which a place is the scene of each topic, best first. In war news, a subject is usually the attacker.
ROLES: dict[TopicKind, tuple[Role, ...]] = {
    **dict.fromkeys(_DISASTERS, ("target", *_DOMESTIC_ROLES, "adjective")),
    **dict.fromkeys(("markets_up", "markets_down"), ("modifier", "adjective", "dateline")),
    **dict.fromkeys(("cheaper_fuel", "deal", "harvest"), _DOMESTIC_ROLES),
    "energy": (*_DOMESTIC_ROLES, "target", "sole_subject"),
    "festival": ("target", "destination", *_DOMESTIC_ROLES),
    **dict.fromkeys(("assassination", "cyber"), ("located", "target", "dateline")),
    "fighting": ("located", "target", "dateline", "complainant"),
    "unrest": ("located", "target", "dateline", "modifier", "subject", "adjective", "other_city", "sole_subject"),
    "fortification": ("destination", "located", "other_city"),
    "truce": ("located", "modifier", "signatory"),
    "discovery": ("located", "dateline"),
}
_MEETING_TOPICS: tuple[TopicKind, ...] = ("truce", "deal", "festival", "unrest", "fortification")
_IMPACT_CONCEPTS = frozenset({"CASUALTY", "RESCUE", "DAMAGE"})


class EventContext:
    """The clauses of one headline, and which of them state the event."""

    def __init__(
        self, headline: TokenizedTitle, terms: list[Term], topic: TopicKind, candidates: list[Candidate]
    ) -> None:
        self._headline = headline
        self._topic = topic
        self._candidates = candidates
        self._cues = load_cues()
        event_terms = [term for term in terms if not EVENT_CONCEPTS[topic].isdisjoint(term.concepts)]
        self._event_indexes = {index for term in event_terms for index in range(term.start, term.end)}
        self._has_truce_term = any("TRUCE" in term.concepts for term in terms)
        self._clause_starts = [index for index in range(len(headline.keys)) if self._starts_clause(index)]
        self._event_clauses = set(map(self._find_clause, self._event_indexes))
        self._impact_clauses = {
            self._find_clause(term.start) for term in terms if not _IMPACT_CONCEPTS.isdisjoint(term.concepts)
        }

    def find_role(self, candidate: Candidate) -> Role | None:
        cue_end = self._skip_modifiers(candidate.start)
        if self._is_signatory(candidate):
            return "signatory"
        if self._is_event_participant(candidate, cue_end) or self._is_venue(candidate, cue_end):
            return None
        if self._is_dateline(candidate):
            return "dateline"
        if not self._is_event_clause(self._find_clause(candidate.start)):
            return self._find_role_outside_event_clause(candidate)
        return self._find_role_in_event_clause(candidate, cue_end)

    def has_foreign_address(self, candidate: Candidate, regions: list[RegionMatch]) -> bool:
        """Whether a region abroad may contain a namesake of `candidate`, as in "Athens, New York".

        A disaster has one scene, so for it "Santiago, Dominican Republic" and "Montana fire hits Jordan" count too.
        """
        headline, is_disaster = self._headline, self._topic in _DISASTERS
        for match in regions:
            if match.form != "name" or any(region.country == candidate.location.country for region in match.regions):
                continue
            is_suffix = match.start == candidate.end and headline.separators[match.start].strip() in (",", "(")
            is_state = bool(find_address_states(match))
            is_applicable = is_state or (is_disaster and (not match.is_country or candidate.location.level == "city"))
            if is_suffix and is_applicable and is_clause_end(headline, match.end):
                return True
            is_prefix = match.end <= candidate.start and (
                ":" in headline.separators[match.end] or match.end in self._event_indexes
            )
            if is_prefix and is_disaster and is_state:
                return True
        return False

    def _find_role_in_event_clause(self, candidate: Candidate, cue_end: int) -> Role | None:
        is_modifier = self._is_event_modifier(candidate)
        if candidate.is_adjective and self._headline.has_cue_after(candidate.end, self._cues["territory_after"]):
            return self._find_role_from_cue(candidate, cue_end)
        if candidate.is_adjective:
            return "adjective" if is_modifier and self._is_only_country(candidate) else None
        if role := self._find_role_from_cue(candidate, cue_end):
            return role
        if is_modifier and (self._topic != "truce" or candidate.location.level == "city"):
            return "modifier"
        if self._precedes_donation(candidate):
            return None
        if cue_end in self._clause_starts or cue_end == 0:
            return "subject"
        return "other_city" if candidate.location.level == "city" else None

    def _find_role_outside_event_clause(self, candidate: Candidate) -> Role | None:
        if candidate.start > 0 or candidate.is_adjective or candidate.location.level != "country":
            return None
        others = [other for other in self._candidates if other is not candidate]
        if not others:
            return "sole_subject" if self._headline.has_cue_after(candidate.end, ("'s",)) else None
        names_only_attacker = len(others) == 1 and others[0].is_adjective and self._is_attacker(others[0])
        is_complaint = self._headline.has_cue_after(candidate.end, ("says",)) and bool(self._impact_clauses)
        is_foreign = others[0].location.country != candidate.location.country
        return "complainant" if names_only_attacker and is_complaint and is_foreign else None

    def _is_signatory(self, candidate: Candidate) -> bool:
        """Whether `candidate` is the second of two countries that agree a truce."""
        headline = self._headline
        if self._topic != "truce" or candidate.is_adjective or candidate.location.level != "country":
            return False
        is_paired = any(
            headline.keys[other.end : candidate.start] == ["and"] or other.end == candidate.start
            for other in self._candidates
        )
        return is_paired and self._has_truce_term and headline.has_cue_after(candidate.end, self._cues["signing_after"])

    def _is_event_clause(self, clause: int) -> bool:
        if clause and self._headline.keys[self._clause_starts[clause - 1]] in self._cues["denial"]:
            return False
        shows_impact = self._topic in _DISASTERS and clause in self._impact_clauses
        return clause in self._event_clauses or shows_impact

    def _find_role_from_cue(self, candidate: Candidate, cue_end: int) -> Role | None:
        headline = self._headline
        if candidate.location.level == "country" and headline.has_cue_before(cue_end, ("near",)):
            return None
        if headline.has_cue_before(cue_end, self._cues["located_before"]) or self._has_compass_direction(candidate):
            return "located"
        if headline.has_cue_before(cue_end, ("to",)):
            return "destination"
        # In "hits US base", the country is the owner of the target.
        is_initials = headline.get_phrase(candidate.start, candidate.end) in ("us", "u s", "uk", "u k")
        is_owner = is_initials and headline.is_joined_to_previous(candidate.end)
        if "target" not in ROLES[self._topic]:
            return None
        if self._topic == "energy":  # In "oil jumps on Iran strikes", the country is the cause.
            return "target" if self._follows_event_verb(cue_end) else None
        if self._topic in _DISASTERS and self._follows_event_verb(cue_end):
            return "target"
        if headline.has_cue_before(cue_end, self._cues["target_before"]) and not is_owner:
            return "target"
        is_aimed_at = self._topic == "fighting" and headline.has_cue_before(cue_end, self._cues["aimed_before"])
        if (is_aimed_at and not is_owner) or headline.has_cue_after(candidate.end, self._cues["target_after"]):
            return "target"
        is_city_modifier = candidate.location.level == "city" and self._is_event_modifier(candidate)
        return (
            "target" if is_city_modifier and headline.has_cue_after(candidate.end, self._cues["scene_after"]) else None
        )

    def _has_compass_direction(self, candidate: Candidate) -> bool:
        """As in "north of Lima". "North of Peru" can be inside or outside the country."""
        is_city = candidate.location.level == "city"
        return is_city and self._headline.has_cue_before(candidate.start, self._cues["bearing_before"])

    def _follows_event_verb(self, index: int) -> bool:
        """Whether the two words before `index` are the event and its verb, as in "wildfire threatens"."""
        return index - 2 in self._event_indexes and self._headline.has_cue_before(index, self._cues["event_verbs"])

    def _starts_clause(self, index: int) -> bool:
        key = self._headline.keys[index]
        if index in self._event_indexes and key in self._cues["speech"]:
            return False
        if self._topic == "fighting" and self._headline.has_cue_before(index + 1, self._cues["aimed_before"]):
            return False
        is_disaster_verb = self._topic in _DISASTERS and self._follows_event_verb(index + 1)
        if is_disaster_verb and self._headline.is_joined_to_previous(index):
            return False
        has_break = any(mark in self._headline.separators[index] for mark in (":", ";", "|", "?", " - "))
        return has_break or key in self._cues["clause_start"] or key in self._cues["speech"]

    def _find_clause(self, index: int) -> int:
        return bisect_right(self._clause_starts, index)

    def _skip_modifiers(self, start: int) -> int:
        """Returns the index at which the whole place phrase starts: "southern Peru's port city of Ilo"."""
        while start > 0 and self._headline.is_joined_to_previous(start):
            previous = next((other for other in self._candidates if other.end == start), None)
            if self._headline.keys[start - 1] in self._cues["place_modifiers"]:
                start -= 1
            elif previous and self._headline.keys[start] in self._cues["place_modifiers"]:
                start = previous.start
            elif self._headline.keys[start] in self._cues["occupation"] and self._headline.separators[start] == "-":
                start -= 1
            else:
                break
        return start

    def _is_event_participant(self, candidate: Candidate, cue_end: int) -> bool:
        headline = self._headline
        is_hyphenated = "-" in (headline.separators[candidate.start], headline.separators[candidate.end])
        has_party_cue = headline.has_cue_after(candidate.end, self._cues["party_after"])
        is_negotiator = (
            self._topic == "truce" and candidate.location.level == "country" and candidate.end in self._event_indexes
        )
        return (
            is_hyphenated
            or is_negotiator
            or (has_party_cue and candidate.end not in self._event_indexes)
            or headline.has_cue_before(cue_end, self._cues["party_before"])
        )

    def _is_venue(self, candidate: Candidate, cue_end: int) -> bool:
        if self._topic in _MEETING_TOPICS:
            return False
        before = range(cue_end - 1, max(cue_end - 1 - MAX_VENUE_DISTANCE, -1), -1)
        for index in before:
            if index in self._event_indexes or not self._headline.is_joined_to_previous(index + 1):
                break
            if self._headline.keys[index] in self._cues["venue"]:
                return True
        return self._headline.has_cue_after(candidate.end, self._cues["venue"])

    def _is_dateline(self, candidate: Candidate) -> bool:
        end = candidate.end + (self._headline.get_phrase(candidate.end, candidate.end + 1) == "news")
        is_prefix = candidate.start == 0 and ":" in self._headline.separators[end]
        # In "Peru: Chilean strikes kill nine", the other country is only the attacker.
        places = [other for other in self._candidates if not (other.is_adjective and self._is_attacker(other))]
        is_only_country = all(other.location.country == candidate.location.country for other in places)
        return is_prefix and not candidate.is_adjective and is_only_country

    def _is_attacker(self, candidate: Candidate) -> bool:
        is_target = self._headline.has_cue_after(candidate.end, self._cues["territory_after"])
        return self._topic == "fighting" and not is_target and self._is_event_modifier(candidate)

    def _is_only_country(self, candidate: Candidate) -> bool:
        return all(other.location.country == candidate.location.country for other in self._candidates)

    def _is_event_modifier(self, candidate: Candidate) -> bool:
        """As in "Lima riots", "Peru's worst floods" and "Lima port fire"."""
        end = candidate.end + (self._headline.get_phrase(candidate.end, candidate.end + 1) == "'s")
        following = range(candidate.end, end + 2)
        for index in following:
            if not self._headline.is_joined_to_previous(index) or index in self._clause_starts:
                return False
            if index in self._event_indexes:
                return not self._precedes_donation(candidate)
        return False

    def _precedes_donation(self, candidate: Candidate) -> bool:
        return self._topic in _DISASTERS and self._headline.has_cue_after(candidate.end, self._cues["donor_after"])
