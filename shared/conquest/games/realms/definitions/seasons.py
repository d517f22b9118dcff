"""Converts phase numbers, which start at 1, to seasons and years."""

SEASONS = ("Summer", "Autumn", "Winter", "Spring", "Midsummer")


def get_season(phase: int) -> str:
    return SEASONS[(phase - 1) % len(SEASONS)]


def get_year(phase: int) -> int:
    return (phase - 1) // len(SEASONS) + 1


def format_phase(phase: int) -> str:
    return f"{get_season(phase)}, year {get_year(phase)}"
