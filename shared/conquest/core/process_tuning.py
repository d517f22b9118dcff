"""Interpreter and library settings that shorten the start of every Lambda function and command."""

import gc
import os

GC_THRESHOLDS = (250_000, 1, 1)
"""A cold start allocates fewer objects than the first. With the default, garbage collection takes a tenth of it.
The rare collections also cover the older generations, so that garbage does not accumulate there."""


def tune_process() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    # Otherwise pydantic's first schema reads the entry points of every installed distribution.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
