"""What a search gains from an idle core, and what that costs everyone else."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from bench_wire import requests_a_second
from bursts import request_of
from harness import body_of, row, span, table
from support.service import Response, Service

SEARCHES = (
    "toggle-79",
    "lamps-cave-1000",
    "lamps-office-1000",
    "cameras-office-1000",
    "cameras-warehouse-1000",
    "cctv-1000-hall",
)
SMALL = ("toggle-10", "cctv-8")
MIDDLING = ("toggle-39", "cctv-100", "lights-100")
ROUNDS = 5


def search(service: Service, name: str) -> tuple[float, str]:
    """The work done in a second of solving, and how far that got."""
    before = service.metric("search_work_total")
    response = service.post(*request_of(name))
    work = service.metric("search_work_total") - before
    reply = response.json()
    seconds = response.timing_ms()["solve"] / 1000
    return work / seconds, f"{span(reply['lower_bound'], reply['answer'])} in {seconds:.2f} s"


def searches(one: Service, two: Service) -> None:
    table("One search; the speed-up is in work a second", "request", "1 worker", "2", "speed-up")
    for name in SEARCHES:
        (slow, alone), (fast, helped) = search(one, name), search(two, name)
        row(f"`{name}`", alone, helped, f"{fast / slow:.2f}x")


def median_ms(responses: list[Response]) -> float:
    return 1000 * statistics.median(response.total_s for response in responses)


def small_requests(one: Service, two: Service) -> None:
    table("Small requests", "request", "measure", "1 worker", "2", "speed-up")
    for name in SMALL:
        rounds = [[requests_a_second(each, name) for each in (one, two)] for _ in range(ROUNDS)]
        slow, fast = map(statistics.median, zip(*rounds))
        row(f"`{name}`", "a second", f"{slow:,.0f}", f"{fast:,.0f}", f"{fast / slow:.2f}x")
    for name in MIDDLING:
        turns = [[each.post(*request_of(name)) for each in (one, two)] for _ in range(100)]
        slow, fast = (median_ms(list(responses)) for responses in zip(*turns))
        row(f"`{name}`", "ms", f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.2f}x")


def beside_a_search(service: Service, name: str) -> list[float]:
    """The milliseconds that `toggle-10` takes, again and again, while a search runs."""
    times: list[float] = []
    with ThreadPoolExecutor(1) as client:
        searching = client.submit(service.post, *request_of(name))
        while len(times) < 2 or not searching.done():
            time.sleep(0.01)
            times.append(1000 * service.post("/toggle", body_of("toggle-10")).total_s)
    return times


def giving_back(two: Service) -> None:
    table("`toggle-10` while a search has both cores", "search", "median", "p99")
    for name in SEARCHES:
        times = beside_a_search(two, name)
        p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
        row(f"`{name}`", f"{statistics.median(times):.1f} ms", f"{p99:.1f} ms")


def main() -> None:
    with Service("--workers", "1") as one, Service("--workers", "2") as two:
        searches(one, two)
        small_requests(one, two)
        giving_back(two)


if __name__ == "__main__":
    main()
