"""Paths of the repository and of the optional reference directory."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT.parent / "shared"

requires_reference = pytest.mark.skipif(
    not (REFERENCE / "cases").is_dir(), reason="no reference directory beside the checkout"
)
