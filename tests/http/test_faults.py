"""Running out of memory or descriptors loses one request at most."""

import contextlib
import ctypes
import gzip
import itertools
import mmap
import resource
from pathlib import Path

import pytest

from support import instances, samples
from support.samples import SMALL
from support.service import BUILD, Service, encode, wait_until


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


def is_asleep(service):
    """Whether every thread is waiting for something to happen."""
    threads = Path(f"/proc/{service.process.pid}/task").glob("*/stat")
    return all(stat.read_text().rpartition(")")[2].split()[0] == "S" for stat in threads)


def call_to_the_end(service, method, path, body=None, headers=()):
    """A reply can arrive before the server is done, and what is left would meet the next fault."""
    response = service.call(method, path, body, **dict(headers))
    wait_until(lambda: is_asleep(service))
    return response


GZIP = {"Content_Encoding": "gzip", "Accept_Encoding": "gzip"}

REQUESTS = {
    **{name: ("POST", f"/{name}?echo=true", encode(grid)) for name, grid in SMALL.items()},
    **{f"random {name}": ("GET", f"/{name}/random?seed=1", None) for name in SMALL},
    "infeasible": ("POST", "/toggle", b"[[1,0]]"),
    "judge's text": ("POST", "/lights?format=answer", b"1 3\n1 2 1\n"),
    "large body": ("POST", "/lights", samples.padded(3 << 20)),
    "gzip": ("POST", "/lights", gzip.compress(encode([[1] * 80] * 80)), GZIP),
    "text": ("POST", "/cctv?format=text", encode(SMALL["cctv"])),
    "png": ("POST", "/cctv?format=png", encode(SMALL["cctv"])),
    "toggle search": ("POST", "/toggle", encode(instances.make("toggle-19"))),
    "cctv search": ("POST", "/cctv", encode(instances.make("cctv-30"))),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_each_failed_allocation_is_a_clean_503_or_does_no_harm(faults, name):
    with faults.start() as service:
        expected = call_to_the_end(service, *REQUESTS[name])
        refusals = 0
        for _ in faults.each_in_turn():
            response = call_to_the_end(service, *REQUESTS[name])
            if response.status == 503:
                assert response.json()["code"] == "overloaded"
                refusals += 1
            elif response.headers["Solver-Status"] == "feasible":
                assert response.json()["lower_bound"] <= expected.json()["answer"]
                assert response.json()["answer"] >= expected.json()["answer"]
            else:
                assert (response.status, response.content()) == (200, expected.content())
        assert refusals > 0
        samples.await_idle(service)


def test_a_failed_allocation_loses_one_scrape(faults):
    with faults.start() as service:
        scrapes = (call_to_the_end(service, "GET", "/metrics") for _ in faults.each_in_turn())
        *failed, last = [scrape.status for scrape in scrapes]
        assert (set(failed), last) == ({503}, 200)
        samples.await_idle(service)


def test_a_failed_allocation_at_the_start_is_a_clean_exit(faults):
    failures = []
    for _ in faults.each_in_turn():
        try:
            with faults.start() as service:
                wait_until(lambda: is_asleep(service))
        except RuntimeError as error:
            failures.append(str(error).split("did not start: ")[1])
    assert set(failures) == {"gridsolve: cannot start: out of memory, threads or descriptors\n"}


def test_running_out_of_descriptors_neither_spins_nor_lasts():
    with Service() as service:
        samples.solves_small(service)
        limits = resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, (8, limits[1]))
        with service.connect():
            # A thread that spins is always runnable, however little of a processor it gets.
            wait_until(lambda: all(is_asleep(service) for _ in range(100)))
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, limits)
        samples.solves_small(service)


def test_idle_connections_give_up_their_descriptors():
    with Service() as service, contextlib.ExitStack() as stack:
        resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE, (40, 40))
        for _ in range(100):
            stack.enter_context(service.connect())
        samples.solves_small(service)
