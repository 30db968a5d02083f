"""How close a request comes to the speed of the wire, against bare libmicrohttpd."""

import json
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import baseline, body_of, grid_of, median_of, request_seconds, route_of, row, table
from support.replay import Grid
from support.service import MIB, Client, Service, encode

ROUNDS = 15
LOAD_SECONDS = 1

WRK_SCRIPT = """
wrk.method = "POST"
function init(args)
  wrk.body = args[1]
end
"""


def lines(grid: Grid, separator: str, ending: str) -> str:
    return "".join(separator.join(map(str, cells)) + ending for cells in grid)


FORMS: dict[str, Callable[[Grid], str]] = {
    "compact JSON": lambda grid: encode(grid).decode(),
    "JSON with spaces": lambda grid: json.dumps({"grid": grid}),
    "JSON indented by 2": lambda grid: json.dumps({"grid": grid}, indent=2),
    "CSV": lambda grid: lines(grid, ",", "\r\n"),
    "the judge's text": lambda grid: f"{len(grid)} {len(grid[0])}\n" + lines(grid, " ", "\n"),
}


def in_turns(*measures: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a busy moment falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [statistics.median(results) for results in zip(*rounds)]


def requests_a_second(client: Client, name: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "post.lua")
        script.write_text(WRK_SCRIPT)
        url = f"http://127.0.0.1:{client.port}{route_of(name)}"
        flags = ["-t1", "-c32", f"-d{LOAD_SECONDS}s", "-s", str(script)]
        report = subprocess.check_output(["wrk", *flags, url, body_of(name).decode()], text=True)
    rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if not rate or "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(report)
    return float(rate[1])


def phase_ms(client: Client, path: str, body: bytes, *phases: str) -> float:
    def once() -> float:
        response = client.post(path, body)
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {response.body[:200]!r}")
        return sum(response.timing_ms()[phase] for phase in phases)

    return median_of(9, once)


def memory_for(body: bytes) -> tuple[int, int]:
    """What one /lights request adds to a new service's peak, and the size of its reply."""
    with Service() as service:
        service.post("/lights", encode([[1]]))
        before = service.memory("VmRSS")
        reply = service.post("/lights", body).body
        return service.memory("VmHWM") - before, len(reply)


def large_requests(service: Client, discard: Client, tree: Client) -> None:
    usual, crowded = body_of("lights-1000"), body_of("lights-1000-every-cell")
    as_tree, upload, ours, every_cell = in_turns(
        lambda: request_seconds(tree, "/", usual, runs=1),
        lambda: request_seconds(discard, "/", usual),
        lambda: request_seconds(service, "/lights", usual),
        lambda: request_seconds(service, "/lights", crowded),
    )
    table("A whole 1000x1000 /lights request", "request", "ms", "faster than the tree", "uploads")
    for name, seconds in (
        ("baseline: `lights-1000` as a jansson tree", as_tree),
        ("baseline: `lights-1000` uploaded and discarded", upload),
        ("`lights-1000`", ours),
        ("`lights-1000-every-cell`", every_cell),
    ):
        row(name, f"{seconds * 1e3:.1f}", f"{as_tree / seconds:.1f}x", f"{seconds / upload:.1f}")


def small_requests(service: Client, discard: Client) -> None:
    table("Requests a second, 32 connections", "grid", "gridsolve", "discarding baseline", "share")
    for name in ("toggle-10", "cctv-8"):
        ours, bare = in_turns(
            lambda: requests_a_second(service, name), lambda: requests_a_second(discard, name)
        )
        row(f"`{name}`", f"{ours:,.0f}", f"{bare:,.0f}", f"{ours / bare:.0%}")


def forms(service: Client) -> None:
    table("Decoding 1000x1000 cells", "grid", "form", "MB", "ms", "GB/s")
    for name in ("lights-1000", "toggle-1000"):
        grid = grid_of(name)
        for form, write in FORMS.items():
            body = write(grid).encode()
            ms = phase_ms(service, route_of(name) + "?solution=false", body, "decode")
            megabytes = len(body) / 1e6
            row(f"`{name}`", form, f"{megabytes:.1f}", f"{ms:.2f}", f"{megabytes / ms:.1f}")


def memory() -> None:
    table("Memory for one request, MiB", "grid", "body", "reply", "peak", "peak less both")
    for name in ("lights-1000", "lights-1000-every-cell"):
        body = body_of(name)
        peak, reply = memory_for(body)
        sizes = (len(body), reply, peak, peak - len(body) - reply)
        row(f"`{name}`", *(f"{size / MIB:.1f}" for size in sizes))


def growth(service: Client) -> None:
    """Linear growth shows as a steady cost for each cell. A corner of a map is a valid map."""
    columns = ("side", "request ms", "work ms", "work ns a cell", "peak MiB", "bytes a cell")
    table("Growth over corners of `lights-1000`; work is decode, solve and encode", *columns)
    grid = grid_of("lights-1000")
    for side in (100, 200, 400, 700, 1000):
        body = encode([cells[:side] for cells in grid[:side]])
        whole = request_seconds(service, "/lights", body) * 1e3
        work = phase_ms(service, "/lights", body, "decode", "solve", "encode")
        peak, _ = memory_for(body)
        times = (f"{whole:.2f}", f"{work:.3f}", f"{work * 1e6 / side**2:.1f}")
        row(side, *times, f"{peak / MIB:.2f}", f"{peak / side**2:.1f}")


def main() -> None:
    with Service() as service, baseline("discard") as discard, baseline("tree") as tree:
        large_requests(service, discard, tree)
        small_requests(service, discard)
        forms(service)
        memory()
        growth(service)


if __name__ == "__main__":
    main()
