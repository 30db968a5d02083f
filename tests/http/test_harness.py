"""The helpers that other tests lean on can themselves fail."""

import pytest

from support.service import Service


def test_a_death_by_sigkill_is_no_clean_exit():
    with pytest.raises(RuntimeError, match="exit status -9"), Service() as service:
        service.process.kill()


def test_a_test_may_kill_its_service_on_purpose():
    with Service() as service:
        service.kill()
    assert service.wait() == -9


@pytest.mark.parametrize("sample", ["held_byte", "helt_bytes", 'busy_workers{lane="serach"}'])
def test_a_misspelt_metric_raises(service, sample):
    with pytest.raises(KeyError):
        service.metric(sample)


def test_requests_count_from_zero_on_routes_that_exist():
    with Service() as service:
        assert service.requests("/lights", 400) == 0
        service.post("/lights", b"[[")
        assert service.requests("/lights", 400) == 1
        with pytest.raises(KeyError):
            service.requests("/light", 400)
