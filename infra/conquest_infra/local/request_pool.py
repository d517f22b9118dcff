"""The threads that run API requests."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from conquest_infra.local.lambda_runtime import Event, Function

MAX_THREADS_PER_CALLER = 4
MAX_THREADS_PER_ADDRESS = 16
"""A client can appear as many callers, by changing its cookie or opening more sockets."""


class RequestPool:
    """Limits the threads of each caller and each address, so that one client's slow requests cannot fill the pool."""

    def __init__(self, thread_count: int) -> None:
        self._executor = ThreadPoolExecutor(thread_count, "Gateway")
        self._semaphores = WeakValueDictionary[Hashable, asyncio.Semaphore]()

    async def invoke_function(self, function: Function, event: Event, address: str, caller: Hashable) -> Event | None:
        """`caller` distinguishes the players at `address`. Returns None if the invocation failed."""
        caller_semaphore = self._semaphores.setdefault((address, caller), asyncio.Semaphore(MAX_THREADS_PER_CALLER))
        address_semaphore = self._semaphores.setdefault(address, asyncio.Semaphore(MAX_THREADS_PER_ADDRESS))
        try:
            async with caller_semaphore, address_semaphore:
                result: Event = await asyncio.get_running_loop().run_in_executor(self._executor, function.invoke, event)
        except Exception:  # noqa: BLE001  Function.invoke has logged it.
            return None
        return result

    def stop(self) -> None:
        self._executor.shutdown(cancel_futures=True)
