"""Release 0.1.0, the baseline of the goals. `make bench` installs it from the repository's history."""

from tests.support.reference import ROOT

RELEASE_DIRECTORY = ROOT / "build/release"
RELEASE_COMMAND = RELEASE_DIRECTORY / ".venv/bin/conquest"
