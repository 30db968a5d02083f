"""SIGTERM loses no reply. Leaving `with Service()` checks that the exit status is 0."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import samples, wire
from support.samples import ENDLESS, await_searches, hard_request
from support.service import MIB, Service, wait_until

UNHURRIED_CLOSE = ("--shutdown-close-ms", "600000", *ENDLESS)


def terminate(service):
    service.process.send_signal(signal.SIGTERM)
    wait_until(lambda: service.get("/readyz").status == 503)


def test_accepted_requests_finish_and_later_ones_are_refused():
    with Service("--workers", "1", "--shutdown-grace-ms", "600000", *ENDLESS) as service:
        upload = wire.post("/lights", samples.padded(MIB))
        uploading = wire.send(service, upload[:-10])
        downloading = wire.send(service, wire.post("/lights", samples.LARGE_REPLY_BODY))
        downloading.recv(1, socket.MSG_PEEK)
        short = hard_request("?time_limit_ms=500")
        searches = [wire.send(service, short[:-1]) for _ in range(3)]
        endless = [wire.send(service, hard_request()) for _ in range(2)]
        await_searches(service, busy=1, waiting=1)

        terminate(service)
        assert service.get("/healthz").status == 200
        late = service.post("/lights", samples.padded(5 * MIB))
        assert (late.status, late.headers["Retry-After"]) == (503, "1")

        uploading.sendall(upload[-10:])
        finished = wire.receive(uploading)
        assert (finished.json()["answer"], finished.headers["Connection"]) == (1, "close")
        assert wire.receive(downloading).body.endswith(b"[999,999,1]]}\n")
        await_searches(service, busy=1, waiting=1)
        for connection in endless:
            connection.close()
        await_searches(service, busy=0)
        for connection in searches:
            connection.sendall(short[-1:])
        for connection in searches:
            samples.solved_hard(wire.receive(connection))
        assert service.wait() == 0
        assert (
            sum(line["status"] == 200 and line["method"] == "POST" for line in service.log()) == 5
        )


def test_a_pipelined_request_does_not_cut_the_last_reply_short():
    with Service("--drain-delay-ms", "600000", *ENDLESS) as service:
        terminate(service)
        with wire.send(service, wire.post("/lights", samples.LARGE_REPLY_BODY)) as connection:
            connection.recv(1, socket.MSG_PEEK)
            connection.sendall(wire.post("/lights", b"[[1]]"))
            response = wire.receive(connection)
        assert response.headers["Connection"] == "close"
        assert response.body.endswith(b"[999,999,1]]}\n")


def test_work_is_still_taken_during_the_drain_delay():
    with Service("--drain-delay-ms", "600000", *ENDLESS) as service:
        terminate(service)
        samples.solves_small(service)


@pytest.mark.parametrize("grace_ms, signals", [(200, 1), (600000, 2)])
def test_searches_that_outlast_the_grace_reply_with_what_they_have(grace_ms, signals):
    flags = ("--workers", "1", "--shutdown-grace-ms", str(grace_ms), *UNHURRIED_CLOSE)
    with Service(*flags) as service:
        searches = [wire.send(service, hard_request()) for _ in range(3)]
        await_searches(service, busy=1, waiting=2)
        for number in (signal.SIGTERM, signal.SIGINT)[:signals]:
            service.process.send_signal(number)
        for connection in searches:
            response = wire.receive(connection)
            samples.solved_hard(response)
            assert response.json()["stop_reason"] == "shutdown"
        assert service.wait() == 0


def test_a_stuck_client_does_not_hold_up_the_exit():
    with Service("--shutdown-grace-ms", "0", "--shutdown-close-ms", "0") as service:
        unfinished = wire.head("/lights", "Content-Length: 5", "Expect: 100-continue")
        with wire.send(service, unfinished) as stuck:
            assert stuck.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
            service.process.send_signal(signal.SIGTERM)
            assert service.wait() == 0
            wait_until(lambda: wire.is_closed(stuck))


def test_clients_that_had_connected_are_served():
    flags = ("--shutdown-grace-ms", "600000", *UNHURRIED_CLOSE)
    with Service(*flags) as service:
        with service.paused():
            connections = [wire.send(service, wire.post("/lights", b"[[1]]")) for _ in range(100)]
            service.process.send_signal(signal.SIGTERM)
        assert {wire.receive(connection).status for connection in connections} == {200}


def test_a_body_that_ends_after_the_grace_starts_no_search():
    with Service("--shutdown-grace-ms", "0", *UNHURRIED_CLOSE) as service:
        trial = service.post("/toggle?time_limit_ms=1", samples.HARD_BODY)
        uploading = wire.send(service, hard_request()[:-1])
        searching = wire.send(service, hard_request())
        await_searches(service, busy=1)
        service.process.send_signal(signal.SIGTERM)
        searching.recv(1, socket.MSG_PEEK)
        uploading.sendall(hard_request()[-1:])
        assert wire.receive(uploading).json() == {**trial.json(), "stop_reason": "shutdown"}
        samples.solved_hard(wire.receive(searching))


def test_idle_connections_do_not_hold_up_the_exit():
    with Service("--shutdown-grace-ms", "600000") as service, service.connect():
        service.process.send_signal(signal.SIGINT)
        assert service.wait() == 0


def test_under_load_every_solve_that_was_logged_arrived():
    def keep_posting(service):
        solved = 0
        for _ in range(20000):
            try:
                solved += service.post("/lights", b"[[1]]").status == 200
            except ConnectionError:
                break
        return solved

    with Service() as service, ThreadPoolExecutor(4) as clients:
        counts = clients.map(keep_posting, [service] * 4)
        wait_until(lambda: len(service.log()) > 100)
        service.process.send_signal(signal.SIGTERM)
        assert service.wait() == 0
        statuses = [line["status"] for line in service.log()]
        assert set(statuses) <= {200, 503}
        assert statuses.count(200) == sum(counts)
