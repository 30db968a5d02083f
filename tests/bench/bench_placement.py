"""Both placement routes on the benchmark floors, beside greedy and, if it is on PATH, HiGHS.

HIGHS_SECONDS is HiGHS's limit for each floor: 60 unless set, and 0 leaves it out. MAPS names a
folder of MovingAI maps, which adds the floors made from them.
"""

import json
import os
import random
from collections.abc import Callable

import highs
from harness import row, span, table
from set_cover import Model
from support import floors, instances, placement
from support.floors import Request
from support.instances import WALL
from support.replay import Grid, Reply
from support.service import MIB, Response, Service

MOST_GREEDY_CELLS = 20_000
MOST_HIGHS_CELLS = 10_000


def plan(cell: Callable[[int, int], int], rows: int = 1000) -> Grid:
    return [[cell(r, c) for c in range(1000)] for r in range(rows)]


def maze(r: int, c: int) -> int:
    """One corridor that winds through every other row."""
    return WALL * (r % 2 == 1 and c != (0, 999)[r // 2 % 2])


def noise(most: int) -> Grid:
    rng = random.Random(1)
    return plan(lambda r, c: rng.randint(0, most))


EXTREMES: dict[str, Callable[[], Request]] = {
    "lamps of 10000 in a maze": lambda: floors.lamps(plan(maze), brightness=10000),
    "lamps of 300 in a hall": lambda: floors.lamps(floors.hall(1000), brightness=300),
    "lamps of 1": lambda: floors.lamps(floors.hall(1000), brightness=1),
    "lamps for needs that differ in every cell": lambda: {"grid": noise(14)},
    "lamps by count, with weights": lambda: floors.lamps(
        floors.hall(1000), count=500, weights=noise(1000)
    ),
    "cameras of range 1500, turn 5, in a hall": lambda: floors.cameras(
        floors.hall(1000), range=1500, sites="any", turn=5
    ),
    "cameras of fov 1": lambda: floors.cameras(floors.hall(1000), fov=1, sites="any"),
    "cameras of range 1": lambda: floors.cameras(floors.hall(1000), range=1, sites="any"),
    "cameras on a checkerboard": lambda: floors.cameras(plan(lambda r, c: WALL * ((r + c) % 2))),
}


def gap(reply: Reply) -> str:
    return f"{1 - reply['lower_bound'] / reply['answer']:.1%}" if reply["answer"] else "0.0%"


def solve(name: str, request: Request, query: str = "") -> tuple[Response, str]:
    """Also gives the peak memory, in a process of its own."""
    with Service() as service:
        response = service.post(floors.route_of(name) + query, json.dumps(request))
        return response, f"{service.memory() / MIB:.0f}"


def peers(name: str, request: Request, seconds: float, limit: float) -> list[str]:
    cells = len(request["grid"]) * len(request["grid"][0])
    if cells > MOST_GREEDY_CELLS:
        return ["", "", ""]
    model = Model(floors.route_of(name), request)
    if not limit or cells > MOST_HIGHS_CELLS:
        return [f"{model.greedy():,}", "", ""]
    peer = model.by_highs(limit)
    ratio = f"{'' if peer.answer == peer.bound else 'over '}{peer.seconds / seconds:,.0f}"
    return [f"{model.greedy():,}", f"{span(peer.bound, peer.answer)}, {peer.seconds:.1f} s", ratio]


def beside_peers(limit: float) -> None:
    table("Placement", "floor", "gridsolve", "gap", "ms", "MiB", "greedy", "HiGHS", "times faster")
    for name in [*floors.FLOORS, *(floors.PUBLIC_FLOORS if "MAPS" in os.environ else ())]:
        request = floors.make(name)
        response, memory = solve(name, request)
        reply, seconds = response.json(), response.first_byte_s
        if reply["rows"] * reply["cols"] <= MOST_HIGHS_CELLS:
            placement.check(floors.route_of(name), request, reply)
        ours = span(reply["lower_bound"], reply["answer"]), gap(reply), f"{seconds * 1e3:,.0f}"
        *theirs, ratio = peers(name, request, seconds, limit)
        row(f"`{name}`", *ours, memory, *theirs, ratio if reply["status"] == "optimal" else "")


def outcome(name: str, request: Request, query: str = "") -> list[str]:
    response, memory = solve(name, request, query)
    reply = response.json()
    found = reply.get("code") or span(reply["lower_bound"], reply["answer"])
    return [found, f"{response.first_byte_s * 1e3:,.0f}", memory]


def by_cell_size() -> None:
    """The same walls each time: 40 by 25 m of office, drawn at half a metre."""
    office = instances.office(random.Random(1), 80, 0)[:50]
    table("Cameras of 10 m in one office", "cell", "grid", "`range`", "all of it", "`percent=95`")
    for parts in (1, 2, 5):
        grid = [
            [cell for cell in line for _ in range(parts)] for line in office for _ in range(parts)
        ]
        request = floors.cameras(grid, range=20 * parts)
        answers = (outcome("cameras", request, f"?percent={share}")[0] for share in (100, 95))
        row(f"{0.5 / parts} m", f"{len(grid)}x{len(grid[0])}", request["range"], *answers)


def main() -> None:
    beside_peers(highs.limit())
    by_cell_size()
    table("Placement at `time_limit_ms=200`", "floor", "gridsolve", "ms", "MiB")
    for name in (name for name in floors.FLOORS if name.endswith("-1000")):
        row(f"`{name}`", *outcome(name, floors.make(name), "?time_limit_ms=200"))
    table("Placement at its extremes, 1000x1000", "request", "gridsolve", "ms", "MiB")
    for name, make in EXTREMES.items():
        row(name, *outcome(name, make()))


if __name__ == "__main__":
    main()
