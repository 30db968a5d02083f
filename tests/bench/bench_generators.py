"""How long one request for a pack takes, against drawing scrambles and solving each."""

import time

from harness import row, table
from support.service import Client, Service, encode

SEEDS = (1, 2, 3)
RETRIES = 1000

# The size, the rules, the par and the count.
PACKS = [
    *((5, "", par, 200) for par in (3, 6, 9, 12, 15)),
    (9, "", 25, 200),
    (6, "wrap=true", 9, 50),
    (19, "", 120, 10),
    (9, "", 37, 10),
    (19, "", 150, 10),
    (39, "", 620, 10),
    (5, "states=3", 24, 200),
    (8, "shape=cross", 40, 200),
]
ORDERS = [
    "toggle/random?rows=5&par=16",
    "toggle/random?rows=5&par=1&count=7",
    "toggle/random?rows=10&solvable=false",
    "toggle/random?rows=5&solvable=false&count=1000",
    "lights/random?rows=44&solvable=false&count=1000&format=judge",
    "cctv/random?rows=8&camera_count=8&count=1000&format=judge",
    *(f"{problem}/random?rows=1000&count=2" for problem in ("lights", "toggle", "cctv")),
    *(f"cctv/place/random?rows=1000&plan={plan}" for plan in ("rooms", "cave", "warehouse")),
]


def proven_par(service: Client, rules: str, body: bytes) -> int | None:
    reply = service.post(f"/toggle?solution=false&{rules}", body).json()
    return int(reply["answer"]) if reply["status"] == "optimal" else None


def pack_seconds(service: Client, side: int, rules: str, par: int, count: int, seed: int) -> float:
    response = service.get(
        f"/toggle/random?rows={side}&par={par}&count={count}&seed={seed}&{rules}"
    )
    if response.status != 200:
        raise RuntimeError(response.json()["detail"])
    pars = [proven_par(service, rules, encode(grid)) for grid in response.json()["grids"]]
    if pars != [par] * count:
        raise RuntimeError(f"pars {set(pars)} in place of {par}")
    return response.total_s


def retry_seconds(service: Client, side: int, rules: str, par: int) -> tuple[int, float]:
    """How many of the tries hit the par, and their time. The chance is the one that suits it."""
    chance = 0.5 if "states" in rules else min(0.5, par / side**2)
    path = f"/toggle/random?rows={side}&presses={chance}&{rules}"
    start = time.perf_counter()
    boards = (service.get(f"{path}&seed={seed}").body for seed in range(RETRIES))
    hits = sum(proven_par(service, rules, board) == par for board in boards)
    return hits, time.perf_counter() - start


def packs(service: Client) -> None:
    columns = (
        "board",
        "par",
        "levels",
        "slowest ms",
        f"hits in {RETRIES} scrambles",
        "times faster",
    )
    table(f"Level packs in one request, over {len(SEEDS)} seeds", *columns)
    for side, rules, par, count in PACKS:
        slowest = max(pack_seconds(service, side, rules, par, count, seed) for seed in SEEDS)
        hits, seconds = retry_seconds(service, side, rules, par)
        ratio = f"{'' if hits else 'over '}{seconds * count / max(hits, 1) / slowest:,.0f}"
        row(f"{side}x{side} {rules}".strip(), par, count, f"{slowest * 1e3:.1f}", hits, ratio)


def orders(service: Client) -> None:
    table(f"Other orders, over {len(SEEDS)} seeds", "request", "status", "slowest ms")
    for order in ORDERS:
        responses = [service.get(f"/{order}&seed={seed}") for seed in SEEDS]
        slowest = max(response.total_s for response in responses)
        row(f"`/{order}`", responses[0].status, f"{slowest * 1e3:.1f}")


def main() -> None:
    with Service() as service:
        packs(service)
        orders(service)


if __name__ == "__main__":
    main()
