"""A cache for functions of large immutable values, which are unhashable or too slow to hash."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")
Options = ParamSpec("Options")


class _IdentityKey:
    """Holds a reference to `subject`, so that its `id` is not reused while the entry is cached."""

    __slots__ = ("subject",)

    def __init__(self, subject: Any) -> None:
        self.subject = subject

    def __hash__(self) -> int:
        return id(self.subject)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IdentityKey) and self.subject is other.subject


def cache_by_identity(
    max_size: int,
) -> Callable[[Callable[Concatenate[Subject, Options], Result]], Callable[Concatenate[Subject, Options], Result]]:
    """Like `lru_cache`, but compares the first argument by identity. Callers must not modify it or the result."""

    def decorate(
        function: Callable[Concatenate[Subject, Options], Result],
    ) -> Callable[Concatenate[Subject, Options], Result]:
        @lru_cache(max_size)
        def call_with_key(key: _IdentityKey, *args: Any, **kwargs: Any) -> Result:
            return function(key.subject, *args, **kwargs)

        @wraps(function)
        def call_cached(subject: Subject, /, *args: Options.args, **kwargs: Options.kwargs) -> Result:
            return call_with_key(_IdentityKey(subject), *args, **kwargs)  # type: ignore[arg-type]

        return call_cached

    return decorate
