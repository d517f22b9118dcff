"""Forces a specific interleaving of two requests' reads and writes."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.support.iam_checks import assume_function_role


@contextmanager
def inject_before(module, function, *, by):
    """Calls `by` just before the first call of `module.function`, typically between a read and its write."""
    original = getattr(module, function)
    pending = [by]

    def run_injected(*args, **kwargs):
        if pending:
            with assume_function_role(None):
                pending.pop()()
        return original(*args, **kwargs)

    with patch.object(module, function, run_injected):
        yield
    assert not pending, f"{function} was never called, so nothing raced"
