"""The rules of the two placement routes, written to be plain and not to be quick."""

import functools
import math
from collections.abc import Iterable, Sequence

from support.floors import Request
from support.instances import WALL
from support.replay import STEPS, Reply, require

Cell = tuple[int, int]
Device = tuple[int, int, int]


@functools.cache
def crossed(down: int, right: int) -> frozenset[Cell]:
    """The squares, edges included, that the line from the centre of (0, 0) to this cell's meets."""
    rows = range(min(down, 0), max(down, 0) + 1)
    cols = range(min(right, 0), max(right, 0) + 1)
    half_width = (abs(down) + abs(right)) / 2
    return frozenset((r, c) for r in rows for c in cols if abs(r * right - c * down) <= half_width)


@functools.cache
def is_in_view(down: int, right: int, heading: int, fov: int) -> bool:
    aside = (math.degrees(math.atan2(right, -down)) - heading) % 360
    return down == right == 0 or min(aside, 360 - aside) <= fov / 2 + 1e-9


class Floor:
    def __init__(self, route: str, request: Request) -> None:
        self.has_lamps = route == "/lights/place"
        self.member = "lamps" if self.has_lamps else "cameras"
        self.request = request
        wall = -1 if self.has_lamps else WALL
        weights = request.get("weights")
        self.weight: dict[Cell, int] = {
            (r, c): weights[r][c] if weights else 1
            for r, row in enumerate(request["grid"])
            for c, cell in enumerate(row)
            if cell != wall
        }
        self.in_sight = functools.lru_cache(maxsize=1)(self._in_sight)

    def open_neighbours(self, cell: Cell) -> list[Cell]:
        around = ((cell[0] + down, cell[1] + right) for down, right in STEPS.values())
        return [neighbour for neighbour in around if neighbour in self.weight]

    def is_site(self, cell: Cell) -> bool:
        sites = self.request.get("sites", "any" if self.has_lamps else "walls")
        if isinstance(sites, list):
            return bool(sites[cell[0]][cell[1]])
        return bool(sites == "any" or len(self.open_neighbours(cell)) < 4)

    def candidates(self) -> list[Device]:
        values: Sequence[int] = range(0, 360, self.request.get("turn", 45))
        if self.has_lamps:
            values = [self.request.get("brightness", 14)]
        elif self.request.get("fov") == 360:
            values = [0]
        return [(*cell, value) for cell in self.weight if self.is_site(cell) for value in values]

    def need(self, cell: Cell) -> int:
        return int(max(self.request["grid"][cell[0]][cell[1]], self.request.get("level", 1)))

    def _lit(self, lamp: Cell, brightness: int) -> set[Cell]:
        light = {lamp: brightness}
        queue = [lamp]
        for cell in queue:
            for neighbour in self.open_neighbours(cell) if light[cell] > 1 else ():
                if neighbour not in light:
                    light[neighbour] = light[cell] - 1
                    queue.append(neighbour)
        return {cell for cell, level in light.items() if level >= self.need(cell)}

    def _in_sight(self, row: int, col: int) -> list[Cell]:
        """As offsets from this cell."""
        reach = self.request.get("range", 20)
        span = range(-reach, reach + 1)
        clear = {(r, c) for r in span for c in span if (row + r, col + c) in self.weight}
        return [at for at in clear if math.hypot(*at) <= reach and crossed(*at) <= clear]

    def covers(self, device: Sequence[int]) -> set[Cell]:
        row, col, value = device
        if self.has_lamps:
            return self._lit((row, col), value)
        fov = self.request.get("fov", 90)
        offsets = self.in_sight(row, col)
        return {(row + r, col + c) for r, c in offsets if is_in_view(r, c, value, fov)}

    def uncovered(self, devices: Iterable[Sequence[int]]) -> set[Cell]:
        """Of the cells that have a weight, with the installed devices at work too."""
        left = {cell for cell, weight in self.weight.items() if weight}
        if self.has_lamps:
            left = set(filter(self.need, left))
        for device in (*self.request.get("installed", ()), *devices):
            left -= self.covers(device)
        return left

    def weigh(self, cells: Iterable[Cell]) -> int:
        return sum(self.weight[cell] for cell in cells)

    def slack(self, unreachable: int) -> int:
        """The weight that `percent` lets a solution leave, beside the unreachable."""
        reachable = self.weigh(self.weight) - unreachable
        return int(reachable * (100 - self.request.get("percent", 100)) // 100)


def check(route: str, request: Request, reply: Reply) -> None:
    """Raises Wrong unless a solve's reply holds for the request."""
    floor = Floor(route, request)
    devices = [tuple(device) for device in reply[floor.member]]
    require(devices == sorted(set(devices)), "devices repeated or not sorted")
    require(set(devices) <= set(floor.candidates()), "a device that the options do not allow")
    left = floor.uncovered(devices)
    uncovered = floor.weigh(left)
    unreachable = floor.weigh(floor.uncovered(floor.candidates())) if left else 0
    told = (reply["total"], reply["uncovered"], reply["unreachable"])
    require(told == (floor.weigh(floor.weight), uncovered, unreachable), "wrong weights")
    if "count" in request:
        require(len(devices) <= request["count"], "too many devices")
    else:
        require(uncovered - unreachable <= floor.slack(unreachable), "too little covered")
    require(reply["answer"] == (uncovered if "count" in request else len(devices)), "wrong answer")
    require(0 <= reply["lower_bound"] <= reply["answer"], "bound out of range")
    proven = reply["lower_bound"] == reply["answer"]
    require(reply["status"] == ("optimal" if proven else "feasible"), "wrong status")
