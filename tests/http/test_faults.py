"""Running out of memory or descriptors loses one request at most."""

import contextlib
import ctypes
import itertools
import mmap
import os
import resource
import time
from pathlib import Path

import pytest

from support import instances, samples
from support.samples import SMALL
from support.service import BUILD, Service, encode


class Faults:
    """Starts gridsolve-faulty, and chooses which of its allocations fails."""

    def __init__(self, path):
        path.write_bytes(bytes(4))
        with path.open("r+b") as file:
            self.countdown = ctypes.c_int.from_buffer(mmap.mmap(file.fileno(), 4))
        self.env = {"FAULT_COUNTDOWN": str(path)}

    def start(self):
        return Service(*samples.ENDLESS, program=BUILD / "gridsolve-faulty", env=self.env)

    def each_in_turn(self):
        """Yields with the 1st, 2nd... allocation set to fail, until one is never reached."""
        for number in itertools.count(1):
            self.countdown.value = number
            yield
            if self.countdown.value > 0:
                self.countdown.value = 0
                return


@pytest.fixture
def faults(tmp_path):
    return Faults(tmp_path / "countdown")


REQUESTS = {
    **{name: ("POST", f"/{name}?echo=true", encode(grid)) for name, grid in SMALL.items()},
    **{f"random {name}": ("GET", f"/{name}/random?seed=1", None) for name in SMALL},
    "infeasible": ("POST", "/toggle", b"[[1,0]]"),
    "judge's text": ("POST", "/lights?format=answer", b"1 3\n1 2 1\n"),
    "large body": ("POST", "/lights", samples.padded(3 << 20)),
    "text": ("POST", "/cctv?format=text", encode(SMALL["cctv"])),
    "png": ("POST", "/cctv?format=png", encode(SMALL["cctv"])),
    "toggle search": ("POST", "/toggle", encode(instances.make("toggle-19"))),
    "cctv search": ("POST", "/cctv", encode(instances.make("cctv-30"))),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_each_failed_allocation_is_a_clean_503_or_does_no_harm(faults, name):
    with faults.start() as service:
        expected = service.call(*REQUESTS[name])
        refusals = 0
        for _ in faults.each_in_turn():
            response = service.call(*REQUESTS[name])
            if response.status == 503:
                assert response.json()["code"] == "overloaded"
                refusals += 1
            elif response.headers["Solver-Status"] == "feasible":
                assert response.json()["lower_bound"] <= expected.json()["answer"]
                assert response.json()["answer"] >= expected.json()["answer"]
            else:
                assert (response.status, response.body) == (200, expected.body)
        assert refusals > 0
        assert service.metric("held_bytes") == 0


def test_a_failed_allocation_loses_one_scrape(faults):
    with faults.start() as service:
        *failed, last = [service.get("/metrics").status for _ in faults.each_in_turn()]
        assert (set(failed), last) == ({503}, 200)
        assert service.metric("held_bytes") == 0


def test_a_failed_allocation_at_the_start_is_a_clean_exit(faults):
    failures = []
    for _ in faults.each_in_turn():
        try:
            with faults.start():
                pass
        except RuntimeError as error:
            failures.append(str(error).split("did not start: ")[1])
    assert set(failures) == {"gridsolve: cannot start: out of memory, threads or descriptors\n"}


def cpu_seconds(service):
    fields = Path(f"/proc/{service.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def test_running_out_of_descriptors_neither_spins_nor_lasts():
    with Service() as service:
        samples.solves_small(service)
        limits = resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, (5, limits[1]))
        with service.connect():
            before = cpu_seconds(service)
            time.sleep(1)
            assert cpu_seconds(service) - before < 0.2
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, limits)
        samples.solves_small(service)


def test_idle_connections_give_up_their_descriptors():
    with Service() as service, contextlib.ExitStack() as stack:
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, (40, 40))
        for _ in range(100):
            stack.enter_context(service.connect())
        samples.solves_small(service)
