"""The committed coastline data."""

from conquest_infra.data_build.coastlines import OUTPUT_PATH, SOURCE_PATH, extract_coastlines
from tests.support.reference import ROOT


def test_the_committed_coastlines_are_what_their_script_makes():
    assert extract_coastlines(ROOT / SOURCE_PATH).splitlines() == (ROOT / OUTPUT_PATH).read_text("utf-8").splitlines()
