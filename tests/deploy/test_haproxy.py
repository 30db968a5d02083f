"""server/deploy/haproxy.cfg, while replicas restart, die and refuse."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from cluster import HOSTS, Cluster
from shipping import check_serves_everything

from support import contract, wire
from support.samples import HARD_BODY, hard_request
from support.service import PATIENCE_S, encode, wait_until

RETRIED_BYTES = 250 << 10
SMALL = encode([[1, 1, 0], [1, 0, 1], [0, 1, 1]])
LARGEST_RETRIED = SMALL.ljust(RETRIED_BYTES)
NOT_RETRIED = SMALL.ljust(1 << 20)


@pytest.fixture
def cluster():
    with ExitStack() as stack:
        yield Cluster(stack, "--workers", "1", "--max-time-ms", "50000")


def outcome(cluster, body):
    """The answer, or else the HTTP status or the error."""
    try:
        reply = cluster.post("/toggle?format=answer", body)
    except ConnectionError as error:
        return repr(error)
    return reply.body.decode().strip() if reply.status == 200 else reply.status


@contextmanager
def load(cluster, bodies):
    """A client for each body, posting it over and over. Yields their lists of outcomes."""
    stop, deadline = threading.Event(), time.monotonic() + 5 * PATIENCE_S
    outcomes = [[] for _ in bodies]

    def repeat(body, seen):
        while not stop.wait(0.005) and time.monotonic() < deadline:
            seen.append(outcome(cluster, body))

    with ThreadPoolExecutor(len(bodies)) as pool:
        clients = pool.map(repeat, bodies, outcomes)
        try:
            yield outcomes
        finally:
            stop.set()
        list(clients)


def wait_until_serving(cluster, host):
    wait_until(lambda: len(cluster.statuses(host, "/toggle")) >= 10)


def wait_for_one_search(cluster):
    """Returns the host of the replica that runs it."""

    def searching():
        return [host for host in HOSTS if cluster.searches(host)]

    wait_until(searching)
    (host,) = searching()
    return host


def test_everything_is_served_through_it(cluster):
    check_serves_everything(cluster)
    assert outcome(cluster, SMALL.ljust(32 << 20)) == "2"
    assert cluster.post("/toggle", SMALL.ljust(33 << 20)).json()["code"] == "body_too_large"


def test_a_rolling_restart_under_load_loses_no_request(cluster):
    with load(cluster, [SMALL, LARGEST_RETRIED, NOT_RETRIED] * 2) as outcomes:
        for host in HOSTS:
            wait_until_serving(cluster, host)
            cluster.replicas[host].process.send_signal(signal.SIGTERM)
            assert cluster.replicas[host].wait() == 0
            cluster.start(host)
            wait_until_serving(cluster, host)
    assert [set(seen) for seen in outcomes] == [{"2"}] * 6


def test_killing_a_replica_under_load_loses_only_large_requests_that_it_held(cluster):
    with load(cluster, [SMALL, LARGEST_RETRIED, NOT_RETRIED] * 2) as outcomes:
        wait_until_serving(cluster, HOSTS[0])
        cluster.kill(HOSTS[0])
        counts = [len(seen) for seen in outcomes]
        wait_until(lambda: all(len(seen) > n + 50 for seen, n in zip(outcomes, counts)))
    lost = [[each for each in seen if each != "2"] for seen in outcomes]
    assert lost[0] == lost[1] == lost[3] == lost[4] == []
    assert len(lost[2]) <= 1 and len(lost[5]) <= 1


@pytest.mark.parametrize("size, status", [(RETRIED_BYTES, 200), (1 << 20, 502)])
def test_a_search_whose_replica_dies_is_sent_again_if_it_fits_the_buffer(cluster, size, status):
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(cluster.post, "/toggle", HARD_BODY.ljust(size))
        cluster.kill(wait_for_one_search(cluster))
        if status == 200:
            # A second signal makes a search reply with what it has.
            successor = cluster.replicas[wait_for_one_search(cluster)]
            successor.process.send_signal(signal.SIGTERM)
            successor.process.send_signal(signal.SIGINT)
            assert successor.wait() == 0
        assert reply.result().status == status


def test_a_request_of_any_size_goes_on_from_a_closed_port(cluster):
    cluster.kill(*HOSTS[:2])
    assert [outcome(cluster, NOT_RETRIED) for _ in HOSTS] == ["2"] * 3


def test_a_request_goes_on_from_a_replica_that_has_no_room(cluster):
    cluster.kill(HOSTS[0])
    cluster.start(HOSTS[0], "--max-connections", "1")
    unfinished = wire.head("/lights", "Content-Length: 5")

    def was_refused_there():
        assert outcome(cluster, SMALL) == "2"
        return 503 in cluster.statuses(HOSTS[0], "/toggle")

    with wire.send(cluster.replicas[HOSTS[0]], unfinished):
        wait_until(was_refused_there)


def test_new_requests_avoid_a_busy_replica_and_a_hang_up_cancels_its_search(cluster):
    with cluster.connect() as connection:
        connection.sendall(hard_request())
        busy = wait_for_one_search(cluster)
        assert {outcome(cluster, SMALL) for _ in range(9)} == {"2"}
        assert cluster.statuses(busy, "/toggle") == []
    wait_until(lambda: cluster.statuses(busy, "/toggle") == [499])
    wait_until(lambda: not any(cluster.searches(host) for host in HOSTS))


def test_with_no_replica_left_the_reply_still_keeps_the_contract(cluster):
    cluster.kill(*HOSTS)
    reply = cluster.post("/toggle", SMALL)
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (503, "*")
    contract.conforms("POST", "/toggle", reply)
    assert reply.headers["Access-Control-Expose-Headers"] == "Retry-After"

    def preflight():
        asked = {"Origin": "https://game.example", "Access_Control_Request_Method": "POST"}
        return cluster.call("OPTIONS", "/toggle", **asked)

    wait_until(lambda: preflight().status == 204)
    assert preflight().headers["Access-Control-Allow-Origin"] == "*"
    assert "Authorization" in preflight().headers["Access-Control-Allow-Headers"]
