"""/cctv on the benchmark plans: beside HiGHS if it is on PATH, over seeds, and cut short.

HIGHS_SECONDS is HiGHS's limit for each plan: 60 unless set, and 0 leaves it out.
"""

import os
from collections.abc import Callable

import highs
from harness import body_of, grid_of, request_seconds, row, span, table
from support import instances, replay
from support.replay import Reply
from support.service import MIB, Client, Service, encode

PLANS = [name for name in instances.INSTANCES if name.startswith("cctv-")]
LARGE_PLANS = [name for name in PLANS if name.startswith("cctv-1000")]
SEEDS = (1, 2, 3)
SHORT_LIMITS_MS = (50, 200, 400)

# Cells by row and column.
ODD_PLANS: dict[str, Callable[[int, int], int]] = {
    "a camera in every cell": lambda r, c: 1 + (r + c) % 5,
    "type 1 in every other cell": lambda r, c: (r + c) % 2,
    "type 1 down the diagonal": lambda r, c: int(r == c),
    "type 1 among walls, in a lattice": lambda r, c: int((r + 3 * c) % 5 == 0)
    if (r + 2 * c) % 7
    else instances.WALL,
}


def gap(reply: Reply) -> str:
    if reply["status"] == "optimal":
        return "optimal"
    return f"{1 - reply['lower_bound'] / reply['answer']:.3%}"


def beside_highs(service: Client, limit: float) -> None:
    columns = ("HiGHS", "its ms", "times faster") if limit else ()
    table("/cctv, whole requests", "plan", "cameras", "gridsolve", "ms", *columns)
    for name in PLANS:
        plan, body = grid_of(name), body_of(name)
        reply = service.post("/cctv", body).json()
        replay.check("cctv", plan, reply)
        seconds = request_seconds(service, "/cctv", body, runs=3 if name in LARGE_PLANS else 9)
        cells = [span(reply["lower_bound"], reply["answer"]), f"{seconds * 1e3:,.1f}"]
        if limit:
            peer = highs.solve(plan, limit)
            ratio = f"{'' if peer.answer == peer.bound else 'over '}{peer.seconds / seconds:,.0f}"
            cells += [span(peer.bound, peer.answer), f"{peer.seconds * 1e3:,.0f}", ratio]
        row(f"`{name}`", f"{len(reply['cameras']):,}", *cells)


def over_seeds(service: Client) -> None:
    table("/cctv over seeds: gap, and ms", "plan", *(f"seed {seed}" for seed in SEEDS))
    for name in LARGE_PLANS:
        responses = [service.post("/cctv", body_of(name, seed)) for seed in SEEDS]
        row(f"`{name}`", *(f"{gap(r.json())}, {r.total_s * 1e3:,.0f}" for r in responses))


def cut_short(service: Client) -> None:
    table("/cctv cut short: gap", "plan", *(f"{limit} ms" for limit in SHORT_LIMITS_MS))
    for name in LARGE_PLANS:
        paths = (f"/cctv?time_limit_ms={limit}" for limit in SHORT_LIMITS_MS)
        row(f"`{name}`", *(gap(service.post(path, body_of(name)).json()) for path in paths))


def odd_plans() -> None:
    table("/cctv on odd 1000x1000 plans", "plan", "gap", "ms", "peak MiB")
    for name, cell in ODD_PLANS.items():
        body = encode([[cell(r, c) for c in range(1000)] for r in range(1000)])
        with Service() as service:
            response = service.post("/cctv", body)
            peak = service.memory() / MIB
        row(name, gap(response.json()), f"{response.total_s * 1e3:,.0f}", f"{peak:.0f}")


def main() -> None:
    limit = float(os.environ.get("HIGHS_SECONDS", 60)) if highs.installed() else 0
    with Service() as service:
        beside_highs(service, limit)
        over_seeds(service)
        cut_short(service)
    odd_plans()


if __name__ == "__main__":
    main()
