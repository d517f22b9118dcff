"""Runs `conquest play` in a subprocess, on a free port, with a temporary data directory."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from conquest_infra.local.operator_token import read_token
from conquest_infra.local.timeouts import TIMEOUT_MESSAGE
from tests.support.pinning import PINNED_COMMAND, build_pinned_environment, compute_clock_offset

CLI_PATH = str(Path(sys.executable).with_name("conquest"))
TIMEOUT_SECONDS = 180
ACCESS_DENIED_MESSAGE = "AWS would refuse this"


class LocalServer:
    def __init__(self, directory, arguments, environment, command=PINNED_COMMAND):
        self.command = [str(part) for part in command]
        self.data = directory / "data"
        self.port = 0
        self.clock_offset = compute_clock_offset()
        self._log = directory / "log"
        self._log.touch()
        self._arguments = [str(argument) for argument in arguments]
        self._environment = os.environ | environment

    @property
    def output(self):
        """The server's stdout and stderr, across all restarts."""
        return self._log.read_text()

    @property
    def operator_headers(self):
        return {"Authorization": f"Bearer {read_token(self.data)}"}

    def start(self):
        log_offset = len(self.output)
        command = [*self.command, "play", "--no-browser", "--port", str(self.port), "--data", self.data]
        environment = self._environment | build_pinned_environment(self.clock_offset)
        with self._log.open("a") as log:
            self.process = subprocess.Popen([*command, *self._arguments], stdout=log, stderr=log, env=environment)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (ready := re.search(r"ready at (http://\S+:(\d+))\n", self.output[log_offset:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"conquest play did not start:\n{self.output[log_offset:]}")
            time.sleep(0.02)
        self.url, self.port = ready[1], int(ready[2])

    def kill(self):
        """Sends SIGKILL and waits for the process to exit."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Kills the server if it is running, and starts it with the same port and data directory."""
        self.kill()
        self.start()

    def advance(self, seconds):
        """Advances the clock, waits until all due work is done, and returns epoch seconds. 0 only waits."""
        return self._request_local_api("POST", f"clock?seconds={int(seconds)}")["now"]

    def now(self):
        return self._request_local_api("GET", "clock")["now"]

    def get_outbox(self):
        """Sent emails, newest first, each with `to`, `subject`, `text` and `headers`."""
        return self._request_local_api("GET", "outbox")

    def _request_local_api(self, method, path):
        url = f"{self.url}/local/{path}"
        response = httpx.request(method, url, headers=self.operator_headers, timeout=TIMEOUT_SECONDS, trust_env=False)
        return response.raise_for_status().json()


@contextmanager
def run_local_server(*arguments, command=PINNED_COMMAND, **environment):
    """Also fails if any function made a call that the template does not grant it, or exceeded its timeout."""
    with TemporaryDirectory() as directory:
        site = LocalServer(Path(directory), arguments, environment, command)
        site.start()
        try:
            yield site
        finally:
            site.kill()
            print(site.output)
        assert [
            line for line in site.output.splitlines() if ACCESS_DENIED_MESSAGE in line or TIMEOUT_MESSAGE in line
        ] == []
