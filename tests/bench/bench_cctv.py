"""/cctv on the benchmark plans: beside HiGHS if on PATH, over seeds, cut short and on two cores.

HIGHS_SECONDS is HiGHS's limit for each plan: 60 unless set, and 0 leaves it out.
"""

from collections.abc import Callable

import highs
from harness import body_of, grid_of, request_seconds, row, span, table
from support import instances, replay
from support.replay import Reply
from support.service import MIB, Client, Response, Service, encode

PLANS = [name for name in instances.INSTANCES if name.startswith("cctv-")]
LARGE_PLANS = [name for name in PLANS if name.startswith("cctv-1000")]
RANDOM_PLANS = ["cctv-80-type1", "cctv-150-type3", *LARGE_PLANS]
CORE_PLANS = ["cctv-30", "cctv-300", "cctv-24-lattice1", "cctv-80-type1", *LARGE_PLANS]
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


def gap_and_time(response: Response) -> str:
    return f"{gap(response.json())}, {response.total_s * 1e3:,.0f}"


def typical_seconds(service: Client, body: bytes, first: Response) -> float:
    """Quick requests are repeated for a median."""
    if first.total_s > 1:
        return first.total_s
    return request_seconds(service, "/cctv", body, runs=3 if first.total_s > 0.02 else 9)


def beside_highs(service: Client, limit: float) -> None:
    columns = ("HiGHS", "its ms", "times faster") if limit else ()
    table("/cctv, whole requests", "plan", "cameras", "gridsolve", "ms", *columns)
    for name in PLANS:
        plan, body = grid_of(name), body_of(name)
        response = service.post("/cctv", body)
        reply = response.json()
        replay.check("cctv", plan, reply)
        seconds = typical_seconds(service, body, response)
        cells = [span(reply["lower_bound"], reply["answer"]), f"{seconds * 1e3:,.1f}"]
        if limit:
            peer = highs.solve(plan, limit)
            ratio = f"{'' if peer.answer == peer.bound else 'over '}{peer.seconds / seconds:,.0f}"
            cells += [
                span(peer.bound, peer.answer),
                f"{peer.seconds * 1e3:,.0f}",
                ratio,
            ]
        row(f"`{name}`", f"{len(reply['cameras']):,}", *cells)


def over_seeds(service: Client) -> None:
    table("/cctv over seeds: gap, and ms", "plan", *(f"seed {seed}" for seed in SEEDS))
    for name in RANDOM_PLANS:
        responses = [service.post("/cctv", body_of(name, seed)) for seed in SEEDS]
        row(f"`{name}`", *map(gap_and_time, responses))


def cut_short(service: Client) -> None:
    table(
        "/cctv cut short: gap, and ms",
        "plan",
        *(f"{limit} ms" for limit in SHORT_LIMITS_MS),
    )
    for name in LARGE_PLANS:
        paths = (f"/cctv?time_limit_ms={limit}" for limit in SHORT_LIMITS_MS)
        row(
            f"`{name}`",
            *(gap_and_time(service.post(path, body_of(name))) for path in paths),
        )


def on_cores() -> None:
    table("/cctv on idle cores: gap, and ms", "plan", "one worker", "two", "times faster")
    with Service("--workers", "1") as one, Service("--workers", "2") as two:
        for name in CORE_PLANS:
            body = body_of(name)
            replies, seconds = [], []
            for service in (one, two):
                response = service.post("/cctv", body)
                replies.append(response.json())
                seconds.append(typical_seconds(service, body, response))
            proven = all(reply["status"] == "optimal" for reply in replies)
            if proven and replies[0] != replies[1]:
                raise RuntimeError(f"{name}: the proof depends on the cores")
            cells = (f"{gap(reply)}, {s * 1e3:,.1f}" for reply, s in zip(replies, seconds))
            row(f"`{name}`", *cells, f"{seconds[0] / seconds[1]:.2f}" if proven else "")


def odd_plans() -> None:
    table("/cctv on odd 1000x1000 plans", "plan", "gap", "ms", "peak MiB")
    for name, cell in ODD_PLANS.items():
        body = encode([[cell(r, c) for c in range(1000)] for r in range(1000)])
        with Service() as service:
            response = service.post("/cctv", body)
            peak = service.memory() / MIB
        row(name, gap(response.json()), f"{response.total_s * 1e3:,.0f}", f"{peak:.0f}")


def main() -> None:
    limit = highs.limit()
    with Service() as service:
        beside_highs(service, limit)
        over_seeds(service)
        cut_short(service)
    on_cores()
    odd_plans()


if __name__ == "__main__":
    main()
