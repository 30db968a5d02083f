"""Starts a server program on a free loopback port and talks to it."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.replay import Grid

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
MIB = 1 << 20


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    first_byte_s: float  # from the request's last byte
    total_s: float

    def json(self) -> Any:
        return json.loads(self.body)

    def timing_ms(self) -> dict[str, float]:
        """The phases of Server-Timing."""
        phases = re.findall(r"(\w+);dur=([\d.]+)", self.headers["Server-Timing"])
        return {name: float(ms) for name, ms in phases}


def encode(grid: Grid, **options: Any) -> bytes:
    return json.dumps({"grid": grid, **options}, separators=(",", ":")).encode()


def wait_until(holds: Callable[[], object], seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"not so after {seconds} s")
        time.sleep(0.01)


@dataclass
class Client:
    port: int

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def call(self, method: str, path: str, body: Any = None, **headers: str) -> Response:
        """One request on a connection of its own. An iterable body is sent in chunks."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            start = time.monotonic()
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, named)
            sent = time.monotonic()
            reply = connection.getresponse()
            first = time.monotonic()
            data = reply.read()
            total = time.monotonic() - start
            return Response(reply.status, reply.headers, data, first - sent, total)
        finally:
            connection.close()

    def get(self, path: str, **headers: str) -> Response:
        return self.call("GET", path, **headers)

    def post(self, path: str, body: Any, **headers: str) -> Response:
        return self.call("POST", path, body, **headers)

    def metric(self, sample: str) -> float:
        """The sum of the samples that start with this text, after "gridsolve_"."""
        lines = self.get("/metrics").body.decode().splitlines()
        chosen = (line for line in lines if line.startswith(f"gridsolve_{sample}"))
        return sum(float(line.split()[-1]) for line in chosen)


class Service(Client):
    """A process that names its address on standard error. Use it in a `with` statement."""

    def __init__(
        self,
        *flags: str,
        program: Path = BUILD / "gridsolve",
        env: Mapping[str, str] | None = None,
        **popen: Any,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._out, self._err = (Path(self._folder.name, name) for name in ("out", "err"))
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("GRIDSOLVE_")}
        with self._out.open("wb") as out, self._err.open("wb") as err:
            options: dict[str, Any] = {"stdout": out, "stderr": err, **popen}
            self.process = subprocess.Popen(
                [program, *flags],
                env={**inherited, "GRIDSOLVE_PORT": "0", **(env or {})},
                **options,
            )
        wait_until(lambda: self._address() or self.process.poll() is not None)
        address = self._address()
        if not address:
            raise RuntimeError(f"{program} did not start: {self.stderr()}")
        super().__init__(int(address[1]))

    def _address(self) -> re.Match[str] | None:
        return re.search(r"http://\S+:(\d+)/", self.stderr())

    def stderr(self) -> str:
        return self._err.read_text(errors="replace")

    def log(self) -> list[dict[str, Any]]:
        """The log lines that are complete so far."""
        return [json.loads(line) for line in self._out.read_bytes().split(b"\n")[:-1]]

    def memory(self, field: str = "VmHWM") -> int:
        """Resident bytes: VmHWM is the peak and VmRSS the present."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        """A sanitizer's report shows here, as an exit status other than 0."""
        with self._folder:
            self.process.send_signal(signal.SIGTERM)
            try:
                status = self.process.wait(30)
            finally:
                self.process.kill()
            if status not in (0, -signal.SIGKILL):
                raise RuntimeError(f"exit status {status}: {self.stderr()}")
