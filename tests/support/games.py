"""/toggle under any rules: a replay of its replies, and the benchmark requests."""

import random
from collections.abc import Callable
from itertools import product
from typing import Any

from support.instances import below
from support.replay import Grid, Reply, require

Cell = tuple[int, int]
Request = dict[str, Any]

HOLE = ANY = -1
NEAR = list(product((-1, 0, 1), repeat=2))
SHAPES = {
    "plus": [(down, right) for down, right in NEAR if not (down and right)],
    "x": [(down, right) for down, right in NEAR if abs(down) == abs(right)],
    "square": NEAR,
}


class Game:
    """The rules of a request. A move is a cell or, if the request has `moves`, an index."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.grid: Grid = request["grid"]
        self.rows, self.cols = len(self.grid), len(self.grid[0])
        self.states: int = request.get("states", 2)
        self.cells = list(product(range(self.rows), range(self.cols)))
        self.bulbs = {(r, c) for r, c in self.cells if self.grid[r][c] != HOLE}
        target, locked = request.get("target", 0), request.get("locked")
        wanted = (
            (r, c, target if isinstance(target, int) else target[r][c]) for r, c in self.cells
        )
        self.targets: dict[Cell, int] = {
            (r, c): t for r, c, t in wanted if t != ANY and (r, c) in self.bulbs
        }
        self.listed = request.get("moves")
        if self.listed == "lines":
            self.listed = [*map(self.row, range(self.rows)), *map(self.column, range(self.cols))]
        self.moves: list[Any] = (
            [
                (r, c)
                for r, c in self.cells
                if (r, c) in self.bulbs and not (locked and locked[r][c])
            ]
            if self.listed is None
            else list(range(len(self.listed)))
        )

    def row(self, r: int) -> list[Cell]:
        return [(r, c) for c in range(self.cols)]

    def column(self, c: int) -> list[Cell]:
        return [(r, c) for r in range(self.rows)]

    def reach(self, r: int, c: int) -> list[Cell]:
        shape = self.request.get("shape", "plus")
        if shape == "cross":
            return self.row(r) + self.column(c)
        offsets = SHAPES[shape] if isinstance(shape, str) else shape
        if self.request.get("wrap"):
            return [((r + down) % self.rows, (c + right) % self.cols) for down, right in offsets]
        return [(r + down, c + right) for down, right in offsets]

    def effect(self, move: Any) -> dict[Cell, int]:
        steps = self.reach(*move) if self.listed is None else self.listed[move]
        return {(r, c): step[0] if step else 1 for r, c, *step in steps if (r, c) in self.bulbs}

    def after(self, made: dict[Any, int]) -> Grid:
        board = [list(row) for row in self.grid]
        for move, times in made.items():
            for (r, c), step in self.effect(move).items() if times else ():
                board[r][c] = (board[r][c] + times * step) % self.states
        return board

    def owed(self, cell: Cell) -> int:
        return (self.targets[cell] - self.grid[cell[0]][cell[1]]) % self.states

    def counted(self, entries: list[list[int]]) -> dict[Cell, int]:
        """Cells with their times or factors, which are written only with more than two states."""
        size = 2 if self.states == 2 else 3
        require(all(len(entry) == size for entry in entries), f"an entry has not {size} numbers")
        return {(r, c): times[0] if times else 1 for r, c, *times in entries}


def check_conflict(game: Game, reply: Reply) -> None:
    factors = game.counted(reply["conflict"])
    require(factors.keys() <= game.targets.keys(), "a conflict cell has no target")
    owed = sum(factor * game.owed(cell) for cell, factor in factors.items())
    require(owed % game.states != 0, "the conflict's sum is right already")
    for move in game.moves:
        added = sum(factors.get(cell, 0) * step for cell, step in game.effect(move).items())
        require(added % game.states == 0, f"the move {move} changes the conflict's sum")


def check(request: Request, reply: Reply) -> None:
    """Raises unless the solution or the conflict holds."""
    game, closest = Game(request), request.get("goal") == "closest"
    if reply["status"] == "infeasible":
        require(not closest and reply["answer"] == -1, "this cannot be infeasible")
        check_conflict(game, reply)
        return
    require(0 <= reply["lower_bound"] <= reply["answer"], "the bound is out of range")
    proven = reply["lower_bound"] == reply["answer"]
    require(reply["status"] == ("optimal" if proven else "feasible"), "the status is wrong")
    entries = reply["presses" if game.listed is None else "moves_made"]
    made: dict[Any, int] = game.counted(entries) if game.listed is None else dict(entries)
    require(
        len(made) == len(entries) and entries == sorted(entries), "moves repeat or are unsorted"
    )
    require(made.keys() <= set(game.moves), "a move is not allowed")
    require(all(0 < times < game.states for times in made.values()), "times are out of range")
    board = game.after(made)
    left = [[r, c] for (r, c), target in game.targets.items() if board[r][c] != target]
    require(left == (reply["left"] if closest else []), "other cells are left")
    require(reply["answer"] == (len(left) if closest else sum(made.values())), "a wrong answer")


def scrambled(rng: random.Random, side: int, holes: float = 0, **rules: Any) -> Request:
    """A dark board after each move is made any number of times."""
    dark = [[HOLE if rng.random() < holes else 0 for _ in range(side)] for _ in range(side)]
    game = Game({"grid": dark, **rules})
    made = {move: below(rng, game.states) for move in game.moves}
    return {"grid": game.after(made), **rules}


def noisy(rng: random.Random, side: int, **rules: Any) -> Request:
    grid = [[below(rng, rules.get("states", 2)) for _ in range(side)] for _ in range(side)]
    return {"grid": grid, "goal": "closest", **rules}


def blobs(rng: random.Random, side: int) -> list[list[list[int]]]:
    """As in Flip's random games: each cell flips itself, and each neighbour by a toss."""
    return [
        [
            [r + down, c + right]
            for down, right in NEAR
            if 0 <= r + down < side and 0 <= c + right < side
            if (down, right) == (0, 0) or rng.random() < 0.5
        ]
        for r, c in product(range(side), repeat=2)
    ]


KINDS: dict[str, Callable[[random.Random, int], Request]] = {
    "torus": lambda rng, side: scrambled(rng, side, wrap=True),
    "x": lambda rng, side: scrambled(rng, side, shape="x"),
    "square": lambda rng, side: scrambled(rng, side, shape="square"),
    "cross": lambda rng, side: scrambled(rng, side, shape="cross"),
    "alien": lambda rng, side: scrambled(rng, side, shape="cross", states=4),
    "three": lambda rng, side: scrambled(rng, side, states=3),
    "four": lambda rng, side: scrambled(rng, side, states=4),
    "six": lambda rng, side: scrambled(rng, side, states=6),
    "holes": lambda rng, side: scrambled(rng, side, holes=0.1),
    "moves": lambda rng, side: scrambled(rng, side, moves=blobs(rng, side)),
    "closest": noisy,
    "lines": lambda rng, side: noisy(rng, side, moves="lines"),
}


def make(name: str, seed: int = 1) -> Request:
    """A name is "game-", a kind, a dash and the board's side."""
    _, kind, side = name.split("-")
    return KINDS[kind](random.Random(seed), int(side))
