"""The time limit in bursts and under overload, and the time that pictures take."""

import json
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from bursts import bursts
from harness import body_of, grid_of, route_of, row, table
from support import replay
from support.service import MIB, Client, Response, Service

HARD = ("toggle-79", "cctv-1000-hall")
JUDGE_SIZE = ("toggle-10", "cctv-8")
SECONDS = 20


def keep_posting(client: Client, name: str, until: float) -> list[Response]:
    responses = []
    while time.monotonic() < until:
        responses.append(client.post(route_of(name), body_of(name)))
        if responses[-1].status == 503:
            time.sleep(float(responses[-1].headers["Retry-After"]))
    return responses


def sample(client: Client, until: float) -> dict[str, list[Response]]:
    seen: dict[str, list[Response]] = {name: [] for name in (*JUDGE_SIZE, "/readyz")}
    while time.monotonic() < until:
        for name in JUDGE_SIZE:
            seen[name].append(client.post(route_of(name), body_of(name)))
        seen["/readyz"].append(client.get("/readyz"))
        time.sleep(0.005)
    return seen


def report(name: str, responses: list[Response], seconds: list[float]) -> None:
    counts = Counter(response.status for response in responses)
    statuses = ", ".join(f"{count} x {status}" for status, count in sorted(counts.items()))
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    times = (statistics.median(seconds), p99, max(seconds))
    row(f"`{name}`", statuses, *(f"{1000 * value:.1f} ms" for value in times))


def overload(hard_clients: int) -> None:
    names = HARD * (hard_clients // len(HARD))
    for name in (*HARD, *JUDGE_SIZE):
        body_of(name)
    with Service() as service, ThreadPoolExecutor(hard_clients) as clients:
        until = time.monotonic() + SECONDS
        loops = [clients.submit(keep_posting, service, name, until) for name in names]
        small = sample(service, until)
        hard: dict[str, list[Response]] = {name: [] for name in HARD}
        for name, loop in zip(names, loops):
            hard[name] += loop.result()
        peak = service.memory()

    title = f"{hard_clients} clients looping on hard grids for {SECONDS} s"
    table(f"{title} (peak memory {peak // MIB} MiB)", "request", "replies", "median", "p99", "most")
    for name, responses in small.items():
        report(name, responses, [response.total_s for response in responses])
    for name, responses in hard.items():
        for body in {response.body for response in responses[:8] if response.status == 200}:
            replay.check(route_of(name)[1:], grid_of(name), json.loads(body))
        report(name, responses, [response.first_byte_s for response in responses])


def pictures() -> None:
    formats = ("json", "text", "png")
    table("Time to the first byte, by format", "grid", "limit", *formats)
    with Service() as service:
        for name in ("lights-1000", "toggle-991", "cctv-1000-pillars"):
            for limit in (500, 3000):
                path = f"{route_of(name)}?time_limit_ms={limit}&format="
                replies = [service.post(path + form, body_of(name)) for form in formats]
                row(
                    f"`{name}`",
                    f"{limit} ms",
                    *(f"{1000 * r.first_byte_s:.0f} ms" for r in replies),
                )


if __name__ == "__main__":
    bursts()
    overload(16)
    overload(96)
    pictures()
