"""Computes the modules that each Lambda function imports."""

import sys
from functools import cache

import grimp

from conquest_infra.local.template_loader import Stack

HANDLERS = {name: function["Handler"].removesuffix(".handler") for name, function in Stack().get_functions().items()}


@cache
def _build_import_graph():
    return grimp.build_graph(
        "conquest",
        "conquest_functions",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )


def find_reachable_modules(function):
    """The project modules and third-party packages that `function` imports, including function-level imports."""
    modules = {HANDLERS[function]} | _build_import_graph().find_upstream_modules(HANDLERS[function])
    if function == "Api":  # Routers are discovered by listing the package.
        modules |= _build_import_graph().find_upstream_modules("conquest_functions.routes", as_package=True)
    return modules - sys.stdlib_module_names
