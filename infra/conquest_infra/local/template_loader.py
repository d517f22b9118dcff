"""Loads template.yaml and evaluates its conditions and intrinsic functions, as CloudFormation would."""

import re
import secrets
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from cfn_tools.yaml_loader import multi_constructor

REGION = "us-east-1"
ACCOUNT = "000000000000"
NO_VALUE = object()

Properties = dict[str, Any]

# A local resource's name is its logical id. References that are not listed here resolve to that id.
REFERENCES = {
    ("AWS::DynamoDB::Table", "Arn"): f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{{}}",
    ("AWS::DynamoDB::Table", "StreamArn"): f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{{}}/stream/local",
    ("AWS::S3::Bucket", "Arn"): "arn:aws:s3:::{}",
    ("AWS::SQS::Queue", "Arn"): f"arn:aws:sqs:{REGION}:{ACCOUNT}:{{}}",
    ("AWS::SQS::Queue", "Ref"): f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{{}}",
}


class _TemplateLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Uses libyaml if PyYAML was built with it. cfn_flip's own loader is pure Python, and ten times slower."""


_TemplateLoader.add_multi_constructor("!", multi_constructor)


@cache
def load_template() -> dict[str, Any]:
    return dict(yaml.load(files("conquest_infra").joinpath("template.yaml").read_bytes(), _TemplateLoader))


class Stack:
    def __init__(self, **parameters: str) -> None:
        self._generated_secret = secrets.token_hex()
        self._values: dict[str, Any] = {
            **{name: parameter["Default"] for name, parameter in load_template()["Parameters"].items()},
            **parameters,
            "AWS::AccountId": ACCOUNT,
            "AWS::NoValue": NO_VALUE,
            "AWS::Partition": "aws",
            "AWS::Region": REGION,
            "AWS::StackId": f"arn:aws:cloudformation:{REGION}:{ACCOUNT}:stack/local/0",
            "AWS::StackName": "local",
            "AWS::URLSuffix": "amazonaws.com",
        }

    def get_resources(self, resource_type: str) -> dict[str, Properties]:
        """Returns the properties of each resource of `resource_type`, by logical id."""
        return {
            name: self._resolve_node(resource.get("Properties", {}))
            for name, resource in load_template()["Resources"].items()
            if resource["Type"] == resource_type
            and ("Condition" not in resource or self._evaluate_condition(resource["Condition"]))
        }

    def get_single_resource(self, resource_type: str) -> Properties:
        [properties] = self.get_resources(resource_type).values()
        return properties

    def get_functions(self) -> dict[str, Properties]:
        defaults = self._resolve_node(load_template()["Globals"]["Function"])
        return {
            name: defaults | properties for name, properties in self.get_resources("AWS::Serverless::Function").items()
        }

    def get_environment(self) -> dict[str, str]:
        """Returns all functions' environment variables merged, since they share one process."""
        defaults = self._resolve_node(load_template()["Globals"]["Function"])
        return {
            name: str(value)
            for function in (defaults, *self.get_functions().values())
            for name, value in function["Environment"]["Variables"].items()
        }

    def get_events(self, event_type: str) -> list[tuple[str, Properties]]:
        """Returns (function's logical id, event properties) for each event source of `event_type`."""
        return [
            (name, event["Properties"])
            for name, function in self.get_functions().items()
            for event in function.get("Events", {}).values()
            if event["Type"] == event_type
        ]

    def _evaluate_condition(self, condition: str) -> bool:
        return bool(self._resolve_node(load_template()["Conditions"][condition]))

    def _resolve_node(self, node: Any) -> Any:
        if isinstance(node, list):
            return [value for value in map(self._resolve_node, node) if value is not NO_VALUE]
        if not isinstance(node, Mapping):
            return node
        if len(node) == 1 and (name := next(iter(node))).startswith(("Ref", "Fn::")):
            return self._evaluate_intrinsic(name, self._resolve_arguments(node[name]))
        return {key: value for key in node if (value := self._resolve_node(node[key])) is not NO_VALUE}

    def _resolve_arguments(self, arguments: Any) -> list[Any]:
        return [
            self._resolve_node(argument) for argument in (arguments if isinstance(arguments, list) else [arguments])
        ]

    def _evaluate_intrinsic(self, function: str, arguments: list[Any]) -> Any:
        match function, arguments:
            case "Ref" | "Fn::GetAtt", path:
                return self._resolve_reference(*path)
            case "Fn::Sub", [text, *variables]:
                return self._substitute_variables(text, *variables)
            case "Fn::If", [condition, then, otherwise]:
                return then if self._evaluate_condition(condition) else otherwise
            case "Fn::Equals", [left, right]:
                return left == right
            case "Fn::Not", [value]:
                return not value
            case "Fn::Split", [separator, text]:
                return text.split(separator)
            case "Fn::Select", [index, values]:
                # Both branches of Fn::If are evaluated, and `index` may be out of range in the unused one.
                return values[index] if index < len(values) else NO_VALUE
        raise NotImplementedError(f"The local runtime does not support the intrinsic function {function}.")

    def _substitute_variables(self, text: str, variables: Mapping[str, str] | None = None) -> str:
        def resolve_variable(name: re.Match[str]) -> str:
            return str((variables or {}).get(name[1]) or self._resolve_reference(*name[1].split(".")))

        if text.startswith("{{resolve:secretsmanager:"):
            return self._generated_secret
        return re.sub(r"\$\{(.+?)}", resolve_variable, text)

    def _resolve_reference(self, name: str, attribute: str = "Ref") -> Any:
        if name in self._values:
            return self._values[name]
        return REFERENCES.get((load_template()["Resources"][name]["Type"], attribute), "{}").format(name)
