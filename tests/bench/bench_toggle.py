"""What /toggle proves within the time limit, and how fast its vector kernels are."""

import subprocess

from harness import baseline, body_of, grid_of, median_of, request_seconds, row, span, table
from support import replay
from support.service import BUILD, Client, Service

SEEDS = (1, 2, 3)
PROMISED = ("toggle-64", "toggle-974", "toggle-39", "toggle-999")
LIGHT = ("toggle-123-light", "toggle-159-light", "toggle-991-sparse")
NULLITY_64 = ("toggle-79", "toggle-63x95", "toggle-79-all-on")
BEYOND = ("toggle-61", *LIGHT, *NULLITY_64, "toggle-991")
HURRIED = ("toggle-61", "toggle-991", "toggle-991-sparse")
ON_CORES = ("toggle-19", "toggle-39", "toggle-999", "toggle-61", "toggle-79", "toggle-79-all-on")
PATIENT_MS = 60000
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
        for seed in SEEDS[:1] if name.endswith("all-on") else SEEDS:
            row(f"`{name}`", seed, *solve(service, name, seed))


def hurried(service: Client) -> None:
    columns = ("board", "limit ms", "nullity", "status", "bound", "answer", "solve ms")
    table("/toggle under shorter limits", *columns)
    for name in HURRIED:
        for limit_ms in (50, 200, 400):
            row(f"`{name}`", limit_ms, *solve(service, name, 1, limit_ms))


def rising(one_worker: Client) -> None:
    """Half of the time on one core stands for a machine half as fast."""
    limits_ms = (50, 400, 700, 1000, 1500, 3000)
    table("/toggle at nullity 64 on one core", "board", *(f"{ms} ms" for ms in limits_ms))
    for name in NULLITY_64:
        paths = (f"/toggle?solution=false&time_limit_ms={ms}" for ms in limits_ms)
        replies = (one_worker.post(path, body_of(name)).json() for path in paths)
        row(f"`{name}`", *(span(reply["lower_bound"], reply["answer"]) for reply in replies))


def proof_ms(service: Client, name: str) -> tuple[bytes, float]:
    """A proven reply, and the median time of its solve. A long one is timed once."""
    path = f"/toggle?time_limit_ms={PATIENT_MS}"
    response = service.post(path, body_of(name))
    if response.json()["status"] != "optimal":
        raise RuntimeError(f"{name}: no proof")
    ms = response.timing_ms()["solve"]
    if ms < 100:
        ms = median_of(21, lambda: service.post(path, body_of(name)).timing_ms()["solve"])
    return response.body, ms


def on_cores(one_worker: Client, two_workers: Client) -> None:
    table("/toggle on idle cores, ms to a proof", "board", "one worker", "two", "times faster")
    for name in ON_CORES:
        reply, alone = proof_ms(one_worker, name)
        same_reply, helped = proof_ms(two_workers, name)
        if reply != same_reply:
            raise RuntimeError(f"{name}: the proof depends on the cores")
        row(f"`{name}`", f"{alone:,.2f}", f"{helped:,.2f}", f"{alone / helped:.2f}")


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
    patient = ("--max-time-ms", str(PATIENT_MS))
    with Service("--workers", "1", *patient) as one, Service("--workers", "2", *patient) as two:
        rising(one)
        on_cores(one, two)
    kernels()


if __name__ == "__main__":
    main()
