"""Holds /cctv against HiGHS on seeded mid-size plans: mixed ones, halls of one type and lattices.

    check_cctv.py [PLANS [HIGHS_SECONDS [FIRST_SEED]]]

Each side's bound must be at most the other's answer, so where both prove a minimum it is the same.
"""

import random
import sys

import highs
from support import instances, replay
from support.replay import Grid
from support.service import Service, encode

MIXES = ("1112233445", "1112233445", "1234", "1", "2", "3", "4", "13")


def office(rng: random.Random) -> Grid:
    return instances.office(rng, rng.randint(30, 90), rng.uniform(0.02, 0.08))


def one_type_hall(rng: random.Random) -> Grid:
    side, camera = rng.randint(15, 40), rng.choice((1, 1, 3, 4))
    return instances.one_type(
        rng, side, camera, 0, rng.uniform(1, 2.4 if camera == 1 else 1.4) / side
    )


def rooks(rng: random.Random) -> Grid:
    return instances.rooks(rng, rng.randint(10, 24), 3)


def lattice(rng: random.Random) -> Grid:
    """With the walls close behind the cameras, which is where lattices are hard."""
    period = rng.randint(8, 20)
    slope, wall = rng.randint(2, period - 2), period - rng.choice((1, 1, 3, period // 2))
    camera = rng.choice((1, 2, 2, 3))
    return instances.lattice(rng.randint(16, 30), camera, slope=slope, period=period, wall=wall)


def mixed(rng: random.Random) -> Grid:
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


FAMILIES = (office, one_type_hall, lattice, mixed, rooks, lattice, one_type_hall, mixed)


def plan_of(seed: int) -> Grid:
    return FAMILIES[seed % len(FAMILIES)](random.Random(seed))


def main(plans: int = 300, highs_seconds: int = 20, first_seed: int = 0) -> None:
    if not highs.installed():
        sys.exit("This check needs the program `highs` on PATH.")
    ours_proven = theirs_proven = 0
    with Service() as service:
        for seed in range(first_seed, first_seed + plans):
            plan = plan_of(seed)
            ours = service.post("/cctv", encode(plan)).json()
            replay.check("cctv", plan, ours)
            theirs = highs.solve(plan, highs_seconds)
            too_high = theirs.answer is not None and ours["lower_bound"] > theirs.answer
            if too_high or theirs.bound > ours["answer"]:
                sys.exit(f"seed {seed}: {ours['lower_bound']}..{ours['answer']}, but {theirs}")
            ours_proven += ours["status"] == "optimal"
            theirs_proven += theirs.answer == theirs.bound
    print(f"{plans} plans agree. gridsolve proved {ours_proven} and HiGHS {theirs_proven}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
