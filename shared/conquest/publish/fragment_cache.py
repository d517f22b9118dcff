"""Reuses the parts of a template that have not changed since it was last rendered, such as a map's terrain."""

from collections.abc import Callable

from markupsafe import Markup

from conquest.core.identity_cache import cache_by_identity


def reuse_fragment(subject: object, name: str, *inputs: object, caller: Callable[[], Markup]) -> Markup:
    """For a `call` block whose output depends only on `subject` and `inputs`. Keeps one output for each `name`."""
    fragments = _get_fragments(subject)
    fragment = fragments.get(name)
    if fragment is None or fragment[0] != inputs:
        fragment = fragments[name] = inputs, caller()
    return fragment[1]


@cache_by_identity(32)
def _get_fragments(subject: object) -> dict[str, tuple[tuple[object, ...], Markup]]:
    return {}
