"""Holds /cctv against HiGHS on seeded mid-size plans of mixed shape and density.

    check_cctv.py [PLANS [FIRST_SEED]]

Each side's bound must be at most the other's answer, so where both prove a minimum it is the same.
"""

import random
import sys

import highs
from support import instances, replay
from support.replay import Grid
from support.service import Service, encode

HIGHS_SECONDS = 20
MIXES = ("1112233445", "1112233445", "1234", "1", "2", "3", "4", "13")


def plan_of(seed: int) -> Grid:
    rng = random.Random(seed)
    if seed % 8 == 0:
        return instances.office(rng, rng.randint(30, 90), rng.uniform(0.02, 0.08))
    rows, cols = rng.randint(3, 70), rng.randint(15, 70)
    walls = rng.choice((0, 0, 0.01, 0.05, 0.1, 0.2, 0.3))
    # Plans are hardest with about one camera between two walls.
    cameras = (walls + 1 / max(rows, cols)) * rng.uniform(0.2, 1.2)
    types = rng.choice(MIXES)

    def cell() -> int:
        if rng.random() < walls:
            return instances.WALL
        return int(rng.choice(types)) if rng.random() < cameras else 0

    return [[cell() for _ in range(cols)] for _ in range(rows)]


def main(plans: int = 300, first_seed: int = 0) -> None:
    if not highs.installed():
        sys.exit("This check needs the program `highs` on PATH.")
    ours_proven = theirs_proven = 0
    with Service() as service:
        for seed in range(first_seed, first_seed + plans):
            plan = plan_of(seed)
            ours = service.post("/cctv", encode(plan)).json()
            replay.check("cctv", plan, ours)
            theirs = highs.solve(plan, HIGHS_SECONDS)
            too_high = theirs.answer is not None and ours["lower_bound"] > theirs.answer
            if too_high or theirs.bound > ours["answer"]:
                sys.exit(f"seed {seed}: {ours['lower_bound']}..{ours['answer']}, but {theirs}")
            ours_proven += ours["status"] == "optimal"
            theirs_proven += theirs.answer == theirs.bound
    print(f"{plans} plans agree. gridsolve proved {ours_proven} and HiGHS {theirs_proven}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
