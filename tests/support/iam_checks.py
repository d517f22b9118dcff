"""Checks each handler's AWS calls against the IAM grants in template.yaml, since moto checks no permissions."""

from contextlib import contextmanager

from botocore.handlers import BUILTIN_HANDLERS

from conquest_infra.local.iam import Grants, list_required_permissions
from conquest_infra.local.template_loader import Stack

STACK = Stack(MailFrom="marco@conquest.example")
GRANTS = Grants(STACK)
FUNCTIONS = {function["Handler"].split(".")[1]: name for name, function in STACK.get_functions().items()}
TEMPLATE_RESOURCE_NAMES = {
    ":table/conquest": ":table/Table",
    ":conquest-site": ":SiteBucket",
    ":parameter/conquest/": ":parameter/conquest/local/",
    ":account_job": ":ErrandQueue",
    **{f":{name.removesuffix('Queue').lower()}": f":{name}" for name in STACK.get_resources("AWS::SQS::Queue")},
}

_function_stack = []
_denied_calls = []


@contextmanager
def assume_function_role(handler):
    """Fails on exit if `handler` made a call that it is not granted. None disables the check."""
    _function_stack.append(FUNCTIONS.get(handler))
    try:
        yield
    finally:
        _function_stack.pop()
    denied, _denied_calls[:] = list(_denied_calls), []
    assert not denied, f"template.yaml does not grant these: {denied}"


def _check_permissions(params, model, **_):
    if not _function_stack or _function_stack[-1] is None:
        return
    for permission in list_required_permissions(model.service_model.service_name, model.name, params):
        resource = permission.resource
        for test_name, template_name in TEMPLATE_RESOURCE_NAMES.items():
            resource = resource.replace(test_name, template_name)
        if not GRANTS.is_allowed(_function_stack[-1], permission._replace(resource=resource)):
            _denied_calls.append((_function_stack[-1], permission))


BUILTIN_HANDLERS.append(("before-parameter-build", _check_permissions))
