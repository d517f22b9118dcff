"""Runs `conquest` with a small chunk size, so that a fixture has chunked steps without holding a 350 KB step."""

from conquest_infra.local.runtime import LocalRuntime
from tests.support.pinning import run_pinned_command

CHUNK_BYTES = 2500
start_runtime = LocalRuntime.start


def start_with_small_chunks(runtime):
    from conquest.store import steps  # It reads the settings, which the runtime has set by now.

    steps.MAX_CHUNK_BYTES = CHUNK_BYTES
    start_runtime(runtime)


if __name__ == "__main__":
    LocalRuntime.start = start_with_small_chunks
    run_pinned_command()
