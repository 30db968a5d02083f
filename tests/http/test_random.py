"""GET /lights/random, /toggle/random and /cctv/random."""

import hashlib

import pytest

from support import contract, replay

ENDPOINTS = ["lights", "toggle", "cctv"]


def grid(service, path):
    return service.get(path).json()["grid"]


@pytest.mark.parametrize("endpoint", ENDPOINTS)
@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 11), (11, 1), (4, 4), (5, 5), (9, 19)])
def test_a_random_grid_posts_back_and_is_solvable(service, endpoint, rows, cols):
    for seed in range(8):
        made = service.get(f"/{endpoint}/random?rows={rows}&cols={cols}&seed={seed}")
        reply = service.post(f"/{endpoint}", made.body).json()
        replay.check(endpoint, made.json()["grid"], reply)
        assert (reply["status"], reply["rows"], reply["cols"]) == ("optimal", rows, cols)


@pytest.mark.parametrize("endpoint", ENDPOINTS)
def test_the_largest_grid_posts_back(service, endpoint):
    made = service.get(f"/{endpoint}/random?rows=1000&seed=1")
    reply = service.post(f"/{endpoint}?time_limit_ms=1&solution=false", made.body).json()
    assert (reply["rows"], reply["cols"]) == (1000, 1000)
    assert reply["answer"] > 0


@pytest.mark.parametrize(
    "endpoint, digest",
    [("lights", "232b9f55343d4d07"), ("toggle", "8f601bf61ea18878"), ("cctv", "e6ce202847a298fd")],
)
def test_a_seed_gives_the_same_grid_in_every_release(service, endpoint, digest):
    body = service.get(f"/{endpoint}/random?rows=30&cols=40&seed=9007199254740991").body
    assert hashlib.sha256(body).hexdigest()[:16] == digest


def test_a_seed_that_the_service_picks_is_named(service):
    first, second = (service.get("/toggle/random") for _ in range(2))
    assert first.body != second.body
    assert service.get(f"/toggle/random?seed={first.headers['Grid-Seed']}").body == first.body


@pytest.mark.parametrize("query, side", [("", 10), ("rows=3", 3), ("cols=4", 4)])
def test_a_side_that_is_left_out_makes_a_square(service, query, side):
    assert [len(row) for row in grid(service, f"/cctv/random?{query}")] == [side] * side


def test_densities_at_their_ends(service):
    assert grid(service, "/lights/random?rows=2&walls=1") == [[-1, -1], [-1, -1]]
    assert grid(service, "/lights/random?rows=2&walls=0&lamps=0") == [[0, 0], [0, 0]]
    assert grid(service, "/lights/random?rows=2&walls=0&lamps=1&brightness=1") == [[1, 1], [1, 1]]
    assert grid(service, "/toggle/random?rows=1&cols=3&presses=1") == [[0, 1, 0]]
    assert set(sum(grid(service, "/cctv/random?seed=1&walls=0&cameras=1"), [])) == {1, 2, 3, 4, 5}


def test_a_density_is_the_share_of_cells(service):
    cells = sum(grid(service, "/cctv/random?rows=100&seed=1&walls=.3"), [])
    assert 2800 < cells.count(6) < 3200


def test_the_brightest_lamps_stay_in_range(service):
    made = service.get("/lights/random?rows=40&seed=1&lamps=0.5&walls=0.4&brightness=10000")
    lamps = service.post("/lights", made.body).json()["lamps"]
    assert {5000 <= level <= 10000 for _, _, level in lamps} == {True}


@pytest.mark.parametrize("query", ["rows=0", "cols=1001", "seed=-1", "presses=5", "walls=0.1"])
def test_a_bad_parameter_is_named(service, query):
    response = service.get(f"/toggle/random?{query}")
    contract.conforms("GET", "/toggle/random", response)
    assert (response.status, response.json()["code"]) == (400, "invalid_option")
    assert query.split("=")[0] in response.json()["detail"]
