"""Seeded layouts of a start, an exit and guards, on a given level or in a generated dungeon."""

import json
import random
import subprocess
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from timed import ROOT, Json, timed

Cell = tuple[int, int]

DUNGEONS = 3
SHIPPED = ("crypt", "demo")
WIDTH, HEIGHT = 44, 30  # cells
TILE = 30  # pixels
ROOMS = 9
ROOM_SIDES = (5, 10)  # cells
WIN_RATES = (0.6, 0.9)
TUNING_SEED = 1000
TUNING_EPISODES = 200
ENEMIES = 6
LONGEST_WAY = 70  # cells, from the start to the exit
NEAREST_ENEMY = 8  # cells, from the start
LEAST_OPEN_CELLS = 2 * NEAREST_ENEMY**2  # Some of so many are that far from any start.
PATROL = 10  # cells, at most
MOST_DRAWS = 40


def block(corner: Cell, other: Cell) -> set[Cell]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, other, strict=True))
    return {(x, y) for x in range(left, right + 2) for y in range(top, bottom + 2)}


@dataclass(frozen=True)
class Ground:
    """The open cells of a level, all joined, and the scenario's `map` that gives them."""

    map: Json
    open: set[Cell]
    origin: tuple[float, float] = (0, 0)  # pixels
    tile: tuple[float, float] = (TILE, TILE)  # pixels

    @cached_property
    def cells(self) -> list[Cell]:
        return sorted(self.open)

    def pixels(self, cell: Cell, share: float = 0.5) -> list[float]:
        return [self.origin[axis] + (cell[axis] + share) * self.tile[axis] for axis in (0, 1)]

    def steps_from(self, start: Cell) -> dict[Cell, int]:
        steps = {start: 0}
        waiting = deque([start])
        while waiting:
            x, y = cell = waiting.popleft()
            for near in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
                if near in self.open and near not in steps:
                    steps[near] = steps[cell] + 1
                    waiting.append(near)
        return steps

    def straight_from(self, cell: Cell, way: Cell) -> Cell:
        for _ in range(PATROL):
            ahead = (cell[0] + way[0], cell[1] + way[1])
            if ahead not in self.open:
                break
            cell = ahead
        return cell


def dungeon(dice: random.Random) -> Ground:
    """Rooms in a ring of corridors, which are two cells wide."""
    cells: set[Cell] = set()
    middles = []
    for _ in range(ROOMS):
        width, height = dice.randint(*ROOM_SIDES), dice.randint(*ROOM_SIDES)
        x, y = dice.randint(1, WIDTH - width - 1), dice.randint(1, HEIGHT - height - 1)
        cells |= block((x, y), (x + width - 2, y + height - 2))
        middles.append((x + width // 2, y + height // 2))
    middles.sort()
    for start, end in pairwise([*middles, middles[0]]):
        bend = (end[0], start[1])
        cells |= block(start, bend) | block(bend, end)
    rows = ["".join("." if (x, y) in cells else "#" for x in range(WIDTH)) for y in range(HEIGHT)]
    return Ground({"rows": rows, "tile_size": TILE}, cells)


def ground_of(peril: Path, level: Path, solid: str) -> Ground:
    """The largest open part of a level. `solid` selects its walls, unless it is empty."""
    flags = [f"--solid={solid}"] if solid else []
    command = [str(peril), "map", str(level), *flags, "--json"]
    shown = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    rows = enumerate(shown["rows"])
    left = {(x, y) for y, row in rows for x, sign in enumerate(row) if sign != "#"}
    whole, parts = Ground({}, set(left)), []
    while left:
        parts.append(set(whole.steps_from(min(left))))
        left -= parts[-1]
    largest: set[Cell] = max(parts, key=len, default=set())
    if len(largest) < LEAST_OPEN_CELLS:
        raise SystemExit(
            f"{level}: no {LEAST_OPEN_CELLS} open cells are joined, to place guards on"
        )
    given = {"file": str(level.resolve())} | ({"solid": solid} if solid else {})
    return Ground(given, largest, shown["origin"], shown["tile_size"])


WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def enemy_at(ground: Ground, cell: Cell, dice: random.Random) -> Json:
    """Half of the guards patrol."""
    way = dice.choice(WAYS)
    end = max(
        (ground.straight_from(cell, way) for way in WAYS),
        key=lambda end: abs(end[0] - cell[0]) + abs(end[1] - cell[1]),
    )
    params: Json = {"direction": list(way)}
    if dice.random() < 0.5:
        params["waypoints"] = [ground.pixels(end), "@start"]
    return {"kind": "foe", "at": ground.pixels(cell), "params": params}


def draw_layout(ground: Ground, dice: random.Random, guards: int = ENEMIES) -> Json:
    start = dice.choice(ground.cells)
    steps = ground.steps_from(start)
    way = min(LONGEST_WAY, max(steps.values()))
    goal = dice.choice([cell for cell in ground.cells if 0.8 * way <= steps[cell] <= way])
    places = [cell for cell in ground.cells if steps[cell] >= NEAREST_ENEMY]
    enemies = [enemy_at(ground, dice.choice(places), dice) for _ in range(guards)]
    return {
        "format": 1,
        "map": ground.map,
        "zones": {"exit": [*ground.pixels(goal, 0), *ground.tile]},
        "kinds": {"foe": {"brain": "guard"}},
        "player": {"at": ground.pixels(start)},
        "goal": [{"reach": "exit"}],
        "enemies": [{"id": f"guard{i + 1}", **enemy} for i, enemy in enumerate(enemies)],
    }


def with_menace(layout: Json, menace: float) -> Json:
    """From 0 to 1, the guards grow quicker."""
    params = {
        "chase_speed": f"{2.5 + 4.5 * menace:.2f} tiles/s",
        "wind_up": f"{0.5 - 0.45 * menace:.2f} s",
    }
    return {**layout, "kinds": {"foe": {"brain": "guard", "params": params}}}


def tune(peril: Path, layout: Json, path: Path) -> bool:
    """Writes the layout at the first menace, by bisection, whose win rate is within range."""
    low, high = 0.0, 1.0
    for _ in range(5):
        menace = (low + high) / 2
        path.write_text(json.dumps(with_menace(layout, menace), indent=1))
        run = timed(
            peril,
            "run",
            path,
            "--seed",
            TUNING_SEED,
            "--episodes",
            TUNING_EPISODES,
            "--no-report",
            "--out",
            path.with_suffix(".tuning"),
        )
        wins = run.metric("win_rate")
        if WIN_RATES[0] <= wins <= WIN_RATES[1]:
            return True
        low, high = (menace, high) if wins > sum(WIN_RATES) / 2 else (low, menace)
    return False


def write_dungeon(peril: Path, folder: Path, number: int) -> Path:
    """A layout that no menace can tune is drawn again. Nothing here looks at learning."""
    dice = random.Random(number)
    path = folder / f"dungeon-{number}.json"
    for _ in range(MOST_DRAWS):
        if tune(peril, draw_layout(dungeon(dice), dice), path):
            return path
    raise SystemExit(f"{path.name}: no layout could be tuned in {MOST_DRAWS} draws")


def usual_scenarios(peril: Path, folder: Path) -> list[Path]:
    """The levels that the manual's figures are for."""
    folder.mkdir(parents=True, exist_ok=True)
    dungeons = [write_dungeon(peril, folder, number + 1) for number in range(DUNGEONS)]
    return dungeons + [ROOT / f"scenarios/{name}.peril.json" for name in SHIPPED]
