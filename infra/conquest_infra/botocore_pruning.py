"""Removes unused services and documentation from botocore's data files, which every cold start parses."""

import gzip
import json
import shutil
from pathlib import Path
from typing import Any

SERVICES = {"apigatewaymanagementapi", "cloudformation", "dynamodb", "s3", "sesv2", "sqs", "ssm"}


def prune_botocore_data(data_directory: Path) -> None:
    for service in data_directory.glob("*/"):
        if service.name not in SERVICES:
            shutil.rmtree(service)
    hosts = set()
    for path in data_directory.glob("*/*/service-2.json.gz"):
        model = json.loads(gzip.decompress(path.read_bytes()), object_hook=_strip_documentation)
        hosts.add(model["metadata"]["endpointPrefix"])
        _write_json(path.with_suffix(""), model)
        path.unlink()
    endpoints = json.loads((data_directory / "endpoints.json").read_bytes())
    for partition in endpoints["partitions"]:
        partition["services"] = {host: endpoint for host, endpoint in partition["services"].items() if host in hosts}
    _write_json(data_directory / "endpoints.json", endpoints)


def _strip_documentation(node: dict[str, Any]) -> dict[str, Any]:
    return node | {"documentation": ""} if isinstance(node.get("documentation"), str) else node


def _write_json(path: Path, document: object) -> None:
    path.write_text(json.dumps(document, separators=(",", ":")))
