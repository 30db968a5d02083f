"""A search that borrows idle cores gives the reply that it would have given alone."""

import pytest

from support import floors, instances, samples
from support.service import Service, encode

PROVEN = {
    "toggle": ("/toggle", encode(instances.make("toggle-61"))),
    "cctv": ("/cctv", encode(instances.make("cctv-300"))),
}


@pytest.fixture(scope="module")
def alone():
    with Service("--workers", "1", *samples.ENDLESS) as running:
        yield running


@pytest.mark.parametrize("name", PROVEN)
def test_a_proof_is_the_same_on_any_number_of_cores(patient, alone, name):
    before = patient.metric("search_work_total")
    response = patient.post(*PROVEN[name])
    assert patient.metric("search_work_total") > before
    assert response.headers["Solver-Status"] == "optimal"
    assert response.body == alone.post(*PROVEN[name]).body


@pytest.mark.parametrize("name", ["lamps-cave-300", "cameras-office-300"])
def test_a_placement_on_borrowed_cores_is_valid(patient, name):
    request, route = floors.make(name), floors.route_of(name)
    placed = patient.post(f"{route}?time_limit_ms=400", encode(**request)).json()
    devices = {member: placed[member] for member in ("lamps", "cameras") if member in placed}
    checked = patient.post(f"{route}/check?result=false", encode(**request, **devices)).json()
    assert (checked["valid"], checked["answer"]) == (True, placed["answer"])
