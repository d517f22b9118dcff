"""Builds the site into the wheel, so that building needs Node and running does not."""

import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # In a checkout, make rebuilds the site when it changes.
        subprocess.run(["make", "site"], cwd=self.root, check=True)
