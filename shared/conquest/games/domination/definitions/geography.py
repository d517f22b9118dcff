"""The fifty states by postal code, with their borders and regions."""

from dataclasses import dataclass

NAMES = {
    "AK": "Alaska", "AL": "Alabama", "AR": "Arkansas", "AZ": "Arizona", "CA": "California", "CO": "Colorado",
    "CT": "Connecticut", "DE": "Delaware", "FL": "Florida", "GA": "Georgia", "HI": "Hawaii", "IA": "Iowa",
    "ID": "Idaho", "IL": "Illinois", "IN": "Indiana", "KS": "Kansas", "KY": "Kentucky", "LA": "Louisiana",
    "MA": "Massachusetts", "MD": "Maryland", "ME": "Maine", "MI": "Michigan", "MN": "Minnesota", "MO": "Missouri",
    "MS": "Mississippi", "MT": "Montana", "NC": "North Carolina", "ND": "North Dakota", "NE": "Nebraska",
    "NH": "New Hampshire", "NJ": "New Jersey", "NM": "New Mexico", "NV": "Nevada", "NY": "New York", "OH": "Ohio",
    "OK": "Oklahoma", "OR": "Oregon", "PA": "Pennsylvania", "RI": "Rhode Island", "SC": "South Carolina",
    "SD": "South Dakota", "TN": "Tennessee", "TX": "Texas", "UT": "Utah", "VA": "Virginia", "VT": "Vermont",
    "WA": "Washington", "WI": "Wisconsin", "WV": "West Virginia", "WY": "Wyoming",
}  # fmt: skip
STATES = sorted(NAMES)

_LATER_NEIGHBORS = {
    "AL": "FL GA MS TN", "AR": "LA MO MS OK TN TX", "AZ": "CA NM NV UT", "CA": "NV OR", "CO": "KS NE NM OK UT WY",
    "CT": "MA NY RI", "DE": "MD NJ PA", "FL": "GA", "GA": "NC SC TN", "IA": "IL MN MO NE SD WI",
    "ID": "MT NV OR UT WA WY", "IL": "IN KY MO WI", "IN": "KY MI OH", "KS": "MO NE OK", "KY": "MO OH TN VA WV",
    "LA": "MS TX", "MA": "NH NY RI VT", "MD": "PA VA WV", "ME": "NH", "MI": "OH WI", "MN": "ND SD WI",
    "MO": "NE OK TN", "MS": "TN", "MT": "ND SD WY", "NC": "SC TN VA", "ND": "SD", "NE": "SD WY", "NH": "VT",
    "NJ": "NY PA", "NM": "OK TX", "NV": "OR UT", "NY": "PA VT", "OH": "PA WV", "OK": "TX", "OR": "WA", "PA": "WV",
    "SD": "WY", "TN": "VA", "UT": "WY", "VA": "WV",
}  # fmt: skip
LAND_BORDERS = [(state, other) for state, others in _LATER_NEIGHBORS.items() for other in others.split()]
SEA_LINKS = [("AK", "HI"), ("AK", "WA"), ("CA", "HI"), ("MA", "ME"), ("MI", "MN")]
NEIGHBORS = {
    state: sorted(one if other == state else other for one, other in LAND_BORDERS + SEA_LINKS if state in (one, other))
    for state in STATES
}


@dataclass(frozen=True, slots=True)
class StateRegion:
    name: str
    bonus: int
    states: tuple[str, ...]


REGIONS = [
    StateRegion("Pacific", 3, ("AK", "CA", "HI", "OR", "WA")),
    StateRegion("Mountain", 5, ("AZ", "CO", "ID", "MT", "NM", "NV", "UT", "WY")),
    StateRegion("Plains", 5, ("IA", "KS", "MN", "MO", "ND", "NE", "SD")),
    StateRegion("South Central", 3, ("AR", "LA", "OK", "TX")),
    StateRegion("Great Lakes", 3, ("IL", "IN", "MI", "OH", "WI")),
    StateRegion("South", 4, ("AL", "FL", "GA", "KY", "MS", "NC", "SC", "TN", "VA")),
    StateRegion("Mid-Atlantic", 3, ("DE", "MD", "NJ", "NY", "PA", "WV")),
    StateRegion("New England", 3, ("CT", "MA", "ME", "NH", "RI", "VT")),
]
REGION_BY_STATE = {state: region for region in REGIONS for state in region.states}
