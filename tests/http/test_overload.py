"""Hard searches and large bodies leave room for everyone. The timings are in `make bench`."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import contract, instances, samples, wire
from support.samples import ENDLESS, HARD_BODY, SANITIZED, await_searches, hard_request, padded
from support.service import MIB, Service, encode, wait_until


def assert_overloaded(response):
    contract.conforms("POST", "/lights", response)
    assert (response.status, response.json()["code"]) == (503, "overloaded")


def test_small_requests_and_probes_pass_while_every_search_is_busy():
    with Service("--workers", "2", *ENDLESS) as service, contextlib.ExitStack() as clients:
        for _ in range(6):
            clients.enter_context(wire.send(service, hard_request()))
        await_searches(service, busy=2, waiting=4)

        for endpoint in samples.SMALL:
            samples.solves_small(service, endpoint)
        assert service.post("/lights", padded(MIB)).json()["answer"] == 1
        assert service.get("/healthz").status == service.get("/readyz").status == 200
        assert service.metric('solves_total{route="/toggle",outcome="feasible"}') == 0


def test_a_running_search_gives_way_to_an_urgent_one():
    with Service("--workers", "1", *ENDLESS) as service:
        with wire.send(service, hard_request()) as patient:
            await_searches(service, busy=1)
            samples.solved_hard(service.post("/toggle?time_limit_ms=2000", HARD_BODY))
            samples.solved_hard(wire.receive(patient))


def test_a_full_search_queue_gives_the_trials_answer():
    with Service("--workers", "1", "--queue", "0", *ENDLESS) as service:
        with wire.send(service, hard_request()):
            await_searches(service, busy=1)
            samples.solved_hard(service.post("/toggle", HARD_BODY))


def test_a_request_does_not_wait_behind_an_image_that_would_make_it_late():
    large = encode(instances.make("toggle-991"))
    with Service("--workers", "1", *ENDLESS) as service:
        with wire.send(service, wire.post("/toggle?format=png", large)):
            await_searches(service, busy=1)
            samples.solved_hard(service.post("/toggle?time_limit_ms=250", HARD_BODY))
            assert service.metric('busy_workers{lane="search"}') == 1


def test_many_hard_requests_all_get_valid_answers():
    with Service("--workers", "2", *ENDLESS) as service, ThreadPoolExecutor(16) as clients:
        path = "/toggle?time_limit_ms=400"
        for response in clients.map(lambda _: service.post(path, HARD_BODY), range(32)):
            samples.solved_hard(response)
        assert service.metric("held_bytes") == 0


def test_a_full_bulk_queue_is_503():
    with Service("--workers", "1", "--queue", "0") as service:
        request = wire.head("/lights/random?rows=1000", method="GET")
        connections = [service.connect() for _ in range(12)]
        for connection in connections:
            connection.sendall(request)
        responses = [wire.receive(connection) for connection in connections]
        for connection in connections:
            connection.close()
    assert {response.status for response in responses} == {200, 503}
    assert_overloaded(max(responses, key=lambda response: response.status))


def test_a_request_that_cannot_start_within_the_cap_is_503():
    with Service("--workers", "1", "--max-time-ms", "1") as service:
        with ThreadPoolExecutor(48) as clients:
            path = "/lights/random?rows=1000&lamps=0.5"
            responses = list(clients.map(service.get, [path] * 48))
    refused = [response for response in responses if response.status != 200]
    assert 0 < len(refused) < len(responses)
    assert_overloaded(refused[0])
    assert "in time" in refused[0].json()["detail"]


def test_held_bodies_stop_at_half_of_the_memory_and_spare_small_requests():
    with Service("--max-memory-mib", "16") as service:
        with wire.send(service, wire.post("/lights", padded(7 * MIB))[:-1]) as holder:
            wait_until(lambda: service.metric("held_bytes") >= 7 * MIB)
            assert_overloaded(service.post("/lights", padded(2 * MIB)))
            samples.solves_small(service)
            holder.sendall(b" ")
            assert wire.receive(holder).status == 200
        assert service.post("/lights", padded(2 * MIB)).status == 200


def test_declaring_a_large_body_holds_no_memory(service):
    request = wire.head("/lights", f"Content-Length: {31 * MIB}") + b"["
    with wire.send(service, request):
        wait_until(lambda: service.metric("held_bytes") > 0)
        assert service.metric("held_bytes") < 1000


def test_an_unread_reply_counts_as_held():
    with Service("--max-memory-mib", "32") as service:
        with wire.send(service, wire.post("/lights", samples.LARGE_REPLY_BODY)):
            wait_until(lambda: service.metric("held_bytes") > 12 * MIB)
            assert_overloaded(service.post("/lights", samples.LARGE_REPLY_BODY))
        samples.await_idle(service)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has memory of its own")
@pytest.mark.parametrize("chunked", [False, True])
def test_32_uploads_of_31_mib_stay_under_512_mib(chunked):
    body = padded(31 * MIB)
    with Service("--workers", "2") as service, ThreadPoolExecutor(32) as clients:
        bodies = [iter([body]) if chunked else body for _ in range(32)]
        statuses = {r.status for r in clients.map(service.post, ["/lights"] * 32, bodies)}
        assert {200} <= statuses <= {200, 503}
        assert service.memory() < 512 * MIB


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has memory of its own")
def test_freed_memory_does_not_add_to_the_cap():
    """Every fourth body stays, and the holes between them are too small for the unread replies."""
    body = (b"10000 " * 1000 + b"\n") * 1000
    request = wire.post("/lights?echo=true", body)
    with Service("--max-memory-mib", "512") as service, contextlib.ExitStack() as clients:
        connections = []
        for _ in range(44):
            connections.append(clients.enter_context(wire.send(service, request[:-1])))
            wait_until(lambda: service.metric("held_bytes") > len(connections) * len(body))
        del connections[::4]
        for connection in connections[16:]:
            connection.close()
        wait_until(lambda: service.metric('requests_total{route="/lights",status="499"}') == 17)
        for connection in connections[:16]:
            connection.sendall(request[-1:])
            assert connection.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: service.memory("VmRSS") <= 512 * MIB)


def test_requests_past_the_connection_limit_are_told_so():
    with Service("--max-connections", "2") as service:
        unfinished = wire.head("/lights", "Content-Length: 5", "Expect: 100-continue")
        with wire.send(service, unfinished) as first, wire.send(service, unfinished) as second:
            assert first.recv(100) == second.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
            assert_overloaded(service.post("/lights", b"[[1]]"))
            assert service.get("/healthz").status == 200
