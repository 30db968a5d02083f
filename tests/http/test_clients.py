"""Slow, idle and vanished clients."""

import contextlib
import resource
import socket
import struct
import time

import pytest

from support import samples, wire
from support.samples import ENDLESS, await_searches, hard_request
from support.service import MIB, Service, doubling, wait_until


def with_a_short_client_timeout(check):
    """A slow machine can make the test's own prompt requests late, and then gets a longer one."""
    for timeout_ms in doubling(500):
        with Service("--client-timeout-ms", str(timeout_ms), *ENDLESS) as service:
            with contextlib.suppress(ConnectionError):
                return check(service, timeout_ms)
    pytest.fail("a prompt client is cut off at every timeout")


@contextlib.contextmanager
def idle_connections(service, count):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(service.connect()) for _ in range(count)]


@pytest.mark.parametrize("reset", [False, True])
def test_a_hang_up_cancels_its_search_whether_running_or_waiting(reset):
    with Service("--workers", "1", *ENDLESS) as service:
        running = wire.send(service, hard_request())
        await_searches(service, busy=1)
        waiting = wire.send(service, hard_request())
        await_searches(service, busy=1, waiting=1)
        for connection, busy in [(waiting, 1), (running, 0)]:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
            connection.close()
            await_searches(service, busy)
        samples.await_idle(service)
        wait_until(lambda: service.requests("/toggle", 499) == 2)


def test_a_client_that_has_only_finished_sending_gets_its_whole_search(patient):
    def share_of_limit_used(limit):
        request = hard_request(f"?time_limit_ms={limit}")
        with patient.connect(), wire.send(patient, request) as connection:
            connection.shutdown(socket.SHUT_WR)
            response = wire.receive(connection)
        samples.solved_hard(response)
        return sum(response.timing_ms().values()) / limit

    # No search follows a trial that has taken half of the limit.
    assert any(share_of_limit_used(limit) > 2 / 3 for limit in doubling(1500))


def test_half_closed_clients_get_quick_replies_too(service):
    with service.connect():
        for _ in range(50):
            with wire.send(service, wire.post("/lights", b"[[1]]")) as connection:
                connection.shutdown(socket.SHUT_WR)
                assert wire.receive(connection).json()["answer"] == 1


def test_an_abandoned_upload_is_let_go():
    with Service() as service:
        for _ in range(20):
            wire.send(service, wire.post("/lights", samples.padded(MIB))[:5000]).close()
        wait_until(lambda: service.requests("/lights", 499) == 20)
        samples.await_idle(service)


@pytest.mark.parametrize(
    "start",
    [
        b"POST /lights HTTP/1.1\r\nX-Slow: ",
        wire.head("/lights", "Content-Length: 100000"),
        wire.head("/lights", "Transfer-Encoding: chunked") + b"FFFFF\r\n",
        wire.head("/lights", f"Content-Length: {100 * MIB}"),
    ],
    ids=["headers", "body", "chunk", "refused"],
)
def test_sending_a_byte_at_a_time_ends(start):
    def check(service, _):
        with wire.send(service, start) as connection, pytest.raises(ConnectionError):
            wait_until(lambda: connection.sendall(b"1"))
        samples.await_idle(service)

    with_a_short_client_timeout(check)


def test_reading_a_byte_at_a_time_ends():
    def check(service, _):
        with wire.send(service, wire.post("/lights", samples.LARGE_REPLY_BODY)) as connection:
            status_line = connection.recv(12)
            if not status_line:
                raise ConnectionError("the upload was cut off")
            assert status_line == b"HTTP/1.1 200"
            wait_until(lambda: connection.recv(1) and service.requests("/lights", 499) == 1)
        samples.await_idle(service)

    with_a_short_client_timeout(check)


@pytest.mark.parametrize("path, status", [("/lights", 200), ("/nowhere", 404)])
def test_a_slow_but_steady_upload_outlasts_the_timeout(path, status):
    def check(service, timeout_ms):
        piece = timeout_ms * 16
        with wire.send(service, wire.head(path, f"Content-Length: {8 * piece}")) as connection:
            for number in range(8):
                time.sleep(timeout_ms / 5000)
                connection.sendall(b" " * piece if number else samples.padded(piece))
            assert wire.receive(connection).status == status

    with_a_short_client_timeout(check)


def test_a_slow_but_steady_download_outlasts_the_timeout():
    def check(service, timeout_ms):
        request = wire.post("/lights", samples.LARGE_REPLY_BODY, "Connection: close")
        with wire.send(service, request) as connection, connection.makefile("rb") as reply:
            for _ in range(8):
                reply.read(MIB // 2)
                time.sleep(timeout_ms / 5000)
            if not reply.read().endswith(b"[999,999,1]]}\n"):
                raise ConnectionError("the reply was cut short")

    with_a_short_client_timeout(check)


def test_a_search_is_not_counted_against_its_client():
    def check(service, timeout_ms):
        path = f"/toggle?time_limit_ms={2 * timeout_ms}"
        samples.solved_hard(service.post(path, samples.HARD_BODY))

    with_a_short_client_timeout(check)


def test_a_thousand_idle_connections_block_nobody():
    with Service(*ENDLESS) as service, idle_connections(service, 1000) as connections:
        wait_until(lambda: service.metric("connections") > 1000)
        samples.solves_small(service)
        for connection in connections:
            connection.sendall(wire.post("/lights", b"[[1]]"))
        assert {wire.receive(connection).status for connection in connections} == {200}


def test_idle_connections_make_room_for_new_ones():
    with Service("--max-connections", "10") as service:
        with idle_connections(service, 200) as connections:
            samples.solves_small(service)
            wait_until(lambda: wire.is_closed(connections[0]))


def test_clients_that_wait_to_be_accepted_all_get_a_reply():
    with Service("--max-connections", "1") as service:
        with service.paused():
            request = wire.head("/healthz", "Connection: close", method="GET")
            connections = [wire.send(service, request) for _ in range(100)]
        assert {wire.receive(connection).status for connection in connections} == {200}
