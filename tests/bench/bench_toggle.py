"""What /toggle proves within the time limit, and how fast its vector kernels are."""

import subprocess

from harness import baseline, body_of, grid_of, median_of, request_seconds, row, table
from support import replay
from support.service import BUILD, Client, Service

SEEDS = (1, 2, 3)
PROMISED = ("toggle-64", "toggle-974", "toggle-39", "toggle-999")
BEYOND = ("toggle-61", "toggle-79", "toggle-991", "toggle-991-sparse")
LEVELS = ("portable", "AVX2", "AVX-512")


def solve(service: Client, name: str, seed: int, limit_ms: int = 3000) -> tuple[object, ...]:
    """A row's cells for one replayed reply."""
    response = service.post(f"/toggle?time_limit_ms={limit_ms}", body_of(name, seed))
    reply = response.json()
    replay.check("toggle", grid_of(name, seed), reply)
    return (
        reply["nullity"],
        reply["status"],
        f"{reply['lower_bound']:,}",
        f"{reply['answer']:,}",
        f"{response.timing_ms()['solve']:.1f}",
    )


def proofs(service: Client) -> None:
    table("/toggle within 3 s", "board", "seed", "nullity", "status", "bound", "answer", "solve ms")
    for name in PROMISED + BEYOND:
        for seed in SEEDS:
            row(f"`{name}`", seed, *solve(service, name, seed))


def hurried(service: Client) -> None:
    columns = ("board", "limit ms", "nullity", "status", "bound", "answer", "solve ms")
    table("/toggle under shorter limits", *columns)
    for name in BEYOND:
        for limit_ms in (50, 200, 400):
            row(f"`{name}`", limit_ms, *solve(service, name, 1, limit_ms))


def largest(service: Client) -> None:
    body = body_of("toggle-1000")
    with baseline("tree") as tree:
        as_tree = request_seconds(tree, "/", body) * 1e3
    whole = request_seconds(service, "/toggle", body) * 1e3
    solving = median_of(9, lambda: service.post("/toggle", body).timing_ms()["solve"])
    table("`toggle-1000` against decoding it as a jansson tree", "step", "ms", "share of the tree")
    for step, ms in (("baseline: the tree", as_tree), ("whole request", whole), ("solve", solving)):
        row(step, f"{ms:.1f}", f"{ms / as_tree:.1%}")


def kernels() -> None:
    table("The /toggle scan, ns for 1000 scores (times the portable)", "terms", "lanes", *LEVELS)
    report = subprocess.check_output([BUILD / "bench" / "toggle_kernels"], text=True)
    for line in report.splitlines():
        terms, lane_bytes, *times = line.split()
        cells = [f"{float(ns):.0f} ({float(times[0]) / float(ns):.1f}x)" for ns in times]
        row(terms, f"{8 * int(lane_bytes)}-bit", *cells, *["-"] * (len(LEVELS) - len(cells)))


def main() -> None:
    with Service() as service:
        proofs(service)
        hurried(service)
        largest(service)
    kernels()


if __name__ == "__main__":
    main()
