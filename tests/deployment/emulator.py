"""ministack on loopback with IAM enforced, and the real SAM CLI pointed at it."""

import os
import platform
import socket
import subprocess
import time
from contextlib import contextmanager

import boto3
import httpx

from tests.support.reference import ROOT

STACK_NAME = "conquest-dev"
FAKE_AWS_ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
}


def run_sam(*arguments, checkout=ROOT, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    environment = (
        inherited | FAKE_AWS_ENVIRONMENT | {"SAM_CLI_TELEMETRY": "0", "SAM_CLI_POLL_DELAY": "0.5"} | environment
    )
    subprocess.run([ROOT / "build/sam/bin/sam", *arguments], cwd=checkout, env=environment, check=True)


def build_stack(checkout, directory):
    is_lambda_platform = (platform.system(), platform.machine()) == ("Linux", "aarch64")
    native_wheels = "" if is_lambda_platform else "yes"
    run_sam("build", "--parallel", "--build-dir", directory, checkout=checkout, CONQUEST_NATIVE_WHEELS=native_wheels)
    return directory


class Emulator:
    def __init__(self, port, log):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.log = log
        self._session = boto3.Session("test", "test", region_name="us-east-1")

    def create_client(self, service):
        return self._session.client(service, endpoint_url=self.url)

    def deploy(self, built, **parameters):
        overrides = [f"{name}={value}" for name, value in {"NewsFeeds": "none", **parameters}.items()]
        arguments = ["--template-file", built / "template.yaml", "--config-file", ROOT / "samconfig.toml"]
        run_sam(
            "deploy", *arguments, "--config-env", "dev", "--parameter-overrides", *overrides, AWS_ENDPOINT_URL=self.url
        )
        self._convert_concurrency_limits()

    def _convert_concurrency_limits(self):
        """CloudFormation converts a Number parameter. ministack keeps the string, and its queue poller then fails."""
        client = self.create_client("lambda")
        for mapping in client.list_event_source_mappings()["EventSourceMappings"]:
            if limit := mapping.get("ScalingConfig", {}).get("MaximumConcurrency"):
                client.update_event_source_mapping(
                    UUID=mapping["UUID"], ScalingConfig={"MaximumConcurrency": int(limit)}
                )

    def get_physical_id(self, logical_id):
        response = self.create_client("cloudformation").describe_stack_resource(
            StackName=STACK_NAME, LogicalResourceId=logical_id
        )
        return response["StackResourceDetail"]["PhysicalResourceId"]


@contextmanager
def run_emulator(directory):
    with socket.create_server(("127.0.0.1", 0)) as probe_socket:
        emulator = Emulator(probe_socket.getsockname()[1], directory / "log")
    # The functions inherit this environment. It omits the test settings, and points outbound requests at the emulator.
    environment = FAKE_AWS_ENVIRONMENT | {
        "PATH": os.environ["PATH"],
        "HOME": str(directory),
        "TMPDIR": str(directory),
        "AUTH": "true",
        "BIND_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(emulator.port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "NEWS_GDELT_URL": f"{emulator.url}/no-news",
        "HTTPS_PROXY": emulator.url,
    }
    with emulator.log.open("w") as log:
        command = [ROOT / "build/ministack/bin/python", "-P", ROOT / "tests/deployment/run_ministack.py"]
        process = subprocess.Popen(command, cwd=directory, env=environment, stdout=log, stderr=log)
    try:
        while not _is_healthy(emulator):
            assert process.poll() is None, emulator.log.read_text()
            time.sleep(0.2)
        yield emulator
    finally:
        process.terminate()
        process.wait()


def _is_healthy(emulator):
    try:
        return httpx.get(f"{emulator.url}/_ministack/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
