"""Holds both placement routes against HiGHS, on seeded floors with the options mixed.

Each side's bound must be no more than the other's answer. The argument is the number of floors.
"""

import json
import random
import sys

import highs
from set_cover import Model
from support import floors, placement
from support.replay import require
from support.service import Client, Service

HIGHS_SECONDS = 2


def compare(service: Client, seed: int) -> tuple[bool, bool]:
    """Whether gridsolve and HiGHS proved the floor."""
    rng = random.Random(seed)
    route = ("/lights/place", "/cctv/place")[seed % 2]
    request = floors.mixed(rng, route, rng.randint(12, 32))
    reply = service.post(f"{route}?time_limit_ms=500", json.dumps(request)).json()
    placement.check(route, request, reply)
    peer = Model(route, request).by_highs(HIGHS_SECONDS)
    agree = peer.bound <= reply["answer"]
    agree &= peer.answer is None or reply["lower_bound"] <= peer.answer
    require(agree, f"seed {seed}: {reply['lower_bound']}..{reply['answer']}, but HiGHS has {peer}")
    return reply["status"] == "optimal", peer.answer == peer.bound


def main(count: int) -> None:
    if not highs.installed():
        sys.exit("This needs the program highs on PATH.")
    with Service() as service:
        ours, theirs = map(sum, zip(*(compare(service, seed) for seed in range(count))))
    print(f"{count} floors agree with HiGHS. gridsolve proved {ours}, and HiGHS {theirs}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
