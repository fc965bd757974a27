"""Seeded layouts on real levels: a start, an exit and enemies, tuned to a middling win rate."""

import json
import random
import subprocess
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

WIN_RATES = (0.5, 0.85)
TUNING_SEED = 1000
TUNING_EPISODES = 300
ENEMIES = 5
LONGEST_WAY = 70  # cells, from the start to the exit
NEAREST_ENEMY = 8  # cells, from the start
PATROL = 10  # cells, at most
MOST_DRAWS = 40


@dataclass(frozen=True)
class Level:
    name: str
    file: str
    solid: str | None = None
    inside: Cell | None = None  # A cell of the part to play in; by default, the largest part.
    level: str | None = None


LEVELS = [
    Level("dungeon", "tiled/darkness-dungeon/map.json", "shapes", inside=(3, 3)),
    Level("zombies", "tiled/kidscancode-zombies/maps/level1.tmx", "name=wall"),
    Level("tosios", "tiled/tosios/gigantic.json", "layer=collisions"),
    Level("city", "tiled/excalibur-city/example-city-zstd.tmx", "solid=true"),
    Level("top-down", "ldtk/Typical_TopDown_example.ldtk", "name=walls", (3, 4), "World_Level_0"),
    Level("den312d", "movingai/dao/den312d.map"),
]


def peril_json(peril: Path, *arguments: object) -> Json:
    command = [str(peril), *map(str, arguments), "--json", "--quiet"]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)}\n{done.stderr}")
    result: Json = json.loads(done.stdout)
    return result


class Ground:
    """The part of a level that is played in."""

    def __init__(self, peril: Path, data: Path, level: Level) -> None:
        given = {"file": str(data / level.file), "solid": level.solid, "level": level.level}
        self.map = {key: value for key, value in given.items() if value}
        flags = [f"--{key}={value}" for key, value in self.map.items() if key != "file"]
        self.shown = peril_json(peril, "map", self.map["file"], *flags)
        rows = self.shown["rows"]
        self.open = {
            (x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "#"
        }
        parts = self.parts() if level.inside is None else [self.steps_from(level.inside)]
        largest = max(parts, key=len)
        self.cells = sorted(largest)

    def parts(self) -> Iterator[dict[Cell, int]]:
        left = set(self.open)
        while left:
            part = self.steps_from(min(left))
            left -= part.keys()
            yield part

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

    def pixels(self, cell: Cell) -> list[float]:
        return [
            self.shown["origin"][i] + (cell[i] + 0.5) * self.shown["tile_size"][i] for i in (0, 1)
        ]

    def straight_from(self, cell: Cell, way: Cell) -> Cell:
        for _ in range(PATROL):
            ahead = (cell[0] + way[0], cell[1] + way[1])
            if ahead not in self.open:
                break
            cell = ahead
        return cell


WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def enemy_at(ground: Ground, cell: Cell, brain: str, dice: random.Random) -> Json:
    """Half of the guards patrol, and every patroller does."""
    way = dice.choice(WAYS)
    end = max(
        (ground.straight_from(cell, way) for way in WAYS),
        key=lambda end: abs(end[0] - cell[0]) + abs(end[1] - cell[1]),
    )
    params: Json = {"direction": list(way)} if brain in ("guard", "walker") else {}
    if brain == "patroller" or (brain == "guard" and dice.random() < 0.5):
        params["waypoints"] = [ground.pixels(end), "@start"]
    return {"kind": "foe", "at": ground.pixels(cell), "params": params}


def draw_layout(ground: Ground, brain: str, dice: random.Random) -> Json:
    """With more enemies than any step of the tuning uses."""
    start = dice.choice(ground.cells)
    steps = ground.steps_from(start)
    way = min(LONGEST_WAY, max(steps.values()))
    goal = dice.choice([cell for cell in ground.cells if 0.8 * way <= steps[cell] <= way])
    places = [cell for cell in ground.cells if steps[cell] >= NEAREST_ENEMY]
    enemies = [enemy_at(ground, dice.choice(places), brain, dice) for _ in range(400)]
    x, y = ground.pixels(goal)
    width, height = ground.shown["tile_size"]
    return {
        "format": 1,
        "map": ground.map,
        "zones": {"exit": [x - width / 2, y - height / 2, width, height]},
        "player": {"at": ground.pixels(start)},
        "goal": [{"reach": "exit"}],
        "enemies": [{"id": f"{brain}{i + 1}", **enemy} for i, enemy in enumerate(enemies)],
    }


def with_menace(layout: Json, brain: str, menace: float) -> Json:
    """From 0 to 1: five guards grow quicker, and other enemies grow in number."""
    params: Json = {}
    count = round(2 * 200**menace)
    if brain == "guard":
        count = ENEMIES
        params = {
            "chase_speed": f"{2.5 + 2.5 * menace:.2f} tiles/s",
            "wind_up": f"{0.5 - 0.4 * menace:.2f} s",
        }
    if brain == "walker":
        params = {"speed": "3 tiles/s"}
    kinds = {"foe": {"brain": brain, "params": params}}
    return {**layout, "kinds": kinds, "enemies": layout["enemies"][:count]}


def tune(peril: Path, layout: Json, brain: str, path: Path) -> bool:
    """Writes the layout at the first menace, by bisection, whose win rate is well within range."""
    low, high = 0.0, 1.0
    for _ in range(5):
        menace = (low + high) / 2
        path.write_text(json.dumps(with_menace(layout, brain, menace), indent=1))
        run = peril_json(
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
        wins = run["metrics"]["win_rate"]
        if WIN_RATES[0] <= wins["low"] and wins["high"] <= WIN_RATES[1]:
            return True
        low, high = (menace, high) if wins["value"] > sum(WIN_RATES) / 2 else (low, menace)
    return False


def write_layout(peril: Path, ground: Ground, brain: str, key: str, path: Path) -> None:
    """A layout that no menace can tune is drawn again. Nothing here looks at learning."""
    dice = random.Random(key)
    for _ in range(MOST_DRAWS):
        if tune(peril, draw_layout(ground, brain, dice), brain, path):
            return
    raise SystemExit(f"{key}: no layout could be tuned in {MOST_DRAWS} draws")
