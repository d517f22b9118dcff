"""The names that players see for faces, boards and spaces. JSON uses the ids of `definitions/geometry.py`."""

from conquest.games.cube.definitions.geometry import get_face, parse_coordinates

DIRECTION_NAMES = {
    "+x": "East",
    "-x": "West",
    "+y": "Top",
    "-y": "Bottom",
    "+z": "South",
    "-z": "North",
    "+w": "Outer",
    "-w": "Inner",
    "+q": "Dawn",
    "-q": "Dusk",
}


def format_location(location: str | None) -> str:
    """Formats a face, space or board id: `+z(2,3)` is "South C4", and `+w/+z` is "Outer South"."""
    if not location:
        return "an unseen space"
    if "(" not in location:
        return " ".join(DIRECTION_NAMES[direction] for direction in location.removesuffix("/").split("/"))
    u, v = parse_coordinates(location)
    return f"{format_location(get_face(location))} {chr(ord('A') + u)}{v + 1}"
