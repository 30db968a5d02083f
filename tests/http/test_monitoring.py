"""Metrics and the log."""

import os
import re
import resource
import shutil
import subprocess

import pytest

from support import samples, wire
from support.service import Service, wait_until


def test_metrics_count_requests_and_outcomes():
    with Service() as service:
        for body in (b"[[1]]", b"[[2]]", b"[[1,3]]", b"[[1,"):
            service.post("/lights", body)
        service.get("/cctv/random")
        service.get('/no"where')
        expected = {
            'requests_total{route="/lights",status="200"}': 3,
            'requests_total{route="/lights",status="400"}': 1,
            'requests_total{route="/cctv/random",status="200"}': 1,
            'requests_total{route="unknown",status="404"}': 1,
            'solves_total{route="/lights",outcome="optimal"}': 2,
            'solves_total{route="/lights",outcome="infeasible"}': 1,
            "solves_total": 3,
            'request_duration_seconds_bucket{route="/lights",le="+Inf"}': 4,
            'request_duration_seconds_count{route="/lights"}': 4,
        }
        assert {sample: service.metric(sample) for sample in expected} == expected
        assert service.metric('request_duration_seconds_sum{route="/lights"}') > 0


def test_the_statuses_that_alerts_watch_start_at_zero():
    with Service() as service:
        for status in (200, 499, 503):
            assert service.metric(f'requests_total{{route="/cctv",status="{status}"}}') == 0


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs promtool")
def test_promtool_accepts_the_metrics(service):
    samples.solves_small(service)
    metrics = service.get("/metrics").body
    done = subprocess.run(["promtool", "check", "metrics"], input=metrics, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_each_request_has_one_log_line_with_its_id():
    with Service() as service:
        solved = service.post("/lights?format=answer", b"[[1,0]]")
        refused = service.post("/lights", b"[[1,", X_Request_Id="trace-1.a_b")
        wait_until(lambda: len(service.log()) == 2)
        first, second = service.log()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", first.pop("time"))
    assert first.pop("duration_ms") > 0
    assert first == {
        "id": solved.headers["X-Request-Id"],
        "method": "POST",
        "path": "/lights",
        "status": 200,
        "bytes_in": 7,
        "bytes_out": 2,
        "rows": 1,
        "cols": 2,
        "outcome": "optimal",
    }
    assert second["id"] == refused.headers["X-Request-Id"] == "trace-1.a_b"
    assert (second["status"], second["code"]) == (400, "malformed_body")


def test_the_log_has_the_bytes_that_were_really_sent():
    with Service(*samples.ENDLESS) as service:
        whole = len(service.post("/lights", samples.LARGE_REPLY_BODY).body)
        with wire.send(service, wire.post("/lights", samples.LARGE_REPLY_BODY)) as connection:
            with connection.makefile("rb") as reply:
                reply.read(500_000)
        wait_until(lambda: len(service.log()) == 2)
        service.call("HEAD", "/openapi.yaml")
        wait_until(lambda: len(service.log()) == 3)
        finished, abandoned, head = service.log()
    assert (finished["bytes_out"], abandoned["status"], head["bytes_out"]) == (whole, 499, 0)
    assert 0 < abandoned["bytes_out"] < whole


def test_a_clients_text_stays_text():
    with Service() as service:
        path = '/"%0a%1b[2J%ff\\' + "%01" * 500
        request = wire.head(path, 'X-Request-Id: a","status":200', method="GET")
        response = wire.exchange(service, request)
        wait_until(service.log)
        (line,) = service.log()
    assert line["status"] == 404
    assert line["path"].startswith("/%22%0A%1B%5B2J%FF%5C%01")
    assert re.fullmatch("[0-9a-f]{16}", response.headers["X-Request-Id"])
    assert r"""'/"\x0A\x1B[2J\xFF""" in response.json()["detail"]


def test_the_log_can_be_turned_off():
    with Service("--log-requests", "0") as service:
        samples.solves_small(service)
        service.process.terminate()
        service.wait()
        assert service.log() == []


def test_a_stalled_log_reader_costs_only_log_lines():
    unread, pipe = os.pipe()
    request = wire.head("/" + "x" * 100, "X-Request-Id: " + "y" * 64, method="GET")
    with Service(stdout=pipe) as service, service.connect() as connection:
        for _ in range(4000):
            connection.sendall(request)
            assert wire.receive(connection).status == 404
        samples.solves_small(service)
        assert service.metric("log_lines_dropped_total") > 0
    os.close(unread)
    os.close(pipe)


def test_a_log_reader_that_has_gone_does_no_harm():
    with Service(stdout=subprocess.PIPE) as service:
        service.process.stdout.close()
        for endpoint in samples.SMALL:
            samples.solves_small(service, endpoint)


def test_a_log_file_at_its_size_limit_costs_only_log_lines():
    with Service() as service:
        resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
        wait_until(lambda: service.metric("log_lines_dropped_total") > 0)
        samples.solves_small(service)
