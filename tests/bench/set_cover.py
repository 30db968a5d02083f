"""A placement request as a plain covering model, for the peers: greedy and HiGHS."""

import heapq
from collections import Counter, defaultdict

import highs
from support.floors import Request
from support.placement import Cell, Floor


class Model:
    """Lists every candidate's cells, which suits floors of up to about 300x300."""

    def __init__(self, route: str, request: Request) -> None:
        self.floor = Floor(route, request)
        wanted = self.floor.uncovered([])
        covers = (frozenset(self.floor.covers(d) & wanted) for d in self.floor.candidates())
        self.sets = [cells for cells in dict.fromkeys(covers) if cells]
        self.reachable: set[Cell] = set().union(*self.sets)
        self.unreachable = self.floor.weigh(wanted - self.reachable)
        self.count: int | None = request.get("count")
        self.slack = self.floor.slack(self.unreachable)

    def greedy(self) -> int:
        """The answer from taking the largest gain each time, and then dropping needless sets."""
        left = set(self.reachable)
        weight_left = self.floor.weigh(left)
        queue = [(-self.floor.weigh(cells), i) for i, cells in enumerate(self.sets)]
        heapq.heapify(queue)
        chosen: list[frozenset[Cell]] = []
        while weight_left > self.slack and len(chosen) != self.count:
            promised, i = heapq.heappop(queue)
            gain = self.floor.weigh(self.sets[i] & left)
            if gain < -promised:
                heapq.heappush(queue, (-gain, i))
            else:
                chosen.append(self.sets[i])
                left -= self.sets[i]
                weight_left -= gain
        if self.count is not None:
            return weight_left + self.unreachable
        times = Counter(cell for cells in chosen for cell in cells)
        needed = 0
        for cells in chosen:
            if min(map(times.__getitem__, cells)) > 1:
                times.subtract(cells)
            else:
                needed += 1
        return needed

    def lp_text(self) -> str:
        """x chooses a set, and u leaves a cell uncovered."""
        chosen = [f"x{i}" for i in range(len(self.sets))]
        rows: dict[Cell, list[str]] = defaultdict(list)
        for name, cells in zip(chosen, self.sets):
            for cell in cells:
                rows[cell].append(name)
        left = " + ".join(f"{self.floor.weight[r, c]} u{r}_{c}" for r, c in rows)
        used = " + ".join(chosen)
        if self.count is not None:
            head = [left, "subject to", f"{used} <= {self.count}"]
        else:
            head = [used, "subject to", *([f"{left} <= {self.slack}"] if self.slack else [])]
        if self.count is not None or self.slack:
            for (r, c), names in rows.items():
                names.append(f"u{r}_{c}")
        covering = (" + ".join(names) + " >= 1" for names in rows.values())
        return "\n".join(["minimize", *head, *covering, "binary", *chosen, "end\n"])

    def by_highs(self, seconds: float) -> highs.Outcome:
        found = highs.minimise(self.lp_text(), seconds) if self.sets else highs.Outcome(0, 0, 0)
        base = 0 if self.count is None else self.unreachable
        answer = None if found.answer is None else base + found.answer
        return highs.Outcome(answer, base + found.bound, found.seconds)
