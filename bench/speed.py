#!/usr/bin/env python3
"""Runs each speed benchmark beside its reference, and prints their ratios.

The two take turns in many short rounds, so that a machine whose speed drifts slows them alike.
Each is timed as a whole process, with its data files written and no report. Times are processor
time, except where two threads are compared with one. Inputs are in the checkout or generated,
but for those that the group `own` is given.
"""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from layouts import draw_layout, ground_of
from timed import ROOT, Json

STUDY_GAME = ROOT / "scenarios" / "games" / "mario-study.json"
SEEKER_SCENARIOS = ["crypt", "tower", "games/adventure-level"]
WALKER_EPISODES = 3000
SEEKER_EPISODES = 300
OWN_EPISODES = 1000  # as many as a run plays by default
GUARDS = 8
TRACK_BLOCKS = 8
TRACK_SKY = 12  # cells
PLAYER = ("player_ticks",)
ACTORS = (*PLAYER, "enemy_ticks")
USUAL_SIDE = 32  # cells
TENFOLD_SIDE = 101  # cells, for ten times as many
LARGE_SIDE = 512  # cells
LARGEST_SIDE = 2048  # cells
TENTH_OF_LARGEST_SIDE = 648  # cells
LARGE_GUARDS = 20
LARGE_EPISODES = 40
DEATH_TOLERANCE = 0.05  # The loop's deaths may differ from peril's by this share, through luck.
TOWN_SIDE = 512  # cells
TOWN_BLOCKS = 300
TOWN_BLOCK_SIDES = (4, 32)  # cells
PATH_QUERIES = 500
LENGTH_TOLERANCE = 0.01  # cells; libtcod's lengths are printed to six digits


def processor_seconds() -> float:
    """Of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_of(
    *command: object,
    output: Path = Path(os.devnull),
    clock: Callable[[], float] = processor_seconds,
) -> float:
    with output.open("w") as file:
        start = clock()
        subprocess.run([str(word) for word in command], stdout=file, check=True)
        return clock() - start


def elapsed_seconds_of(*command: object) -> float:
    return seconds_of(*command, clock=time.perf_counter)


def write_town(level: Path, queries: Path) -> None:
    """Writes a Moving AI map of solid blocks, and queries between cells that a path joins."""
    luck = random.Random(1)
    free = {(x, y) for x in range(TOWN_SIDE) for y in range(TOWN_SIDE)}
    for _ in range(TOWN_BLOCKS):
        left, top = luck.randrange(TOWN_SIDE), luck.randrange(TOWN_SIDE)
        width, height = luck.randint(*TOWN_BLOCK_SIDES), luck.randint(*TOWN_BLOCK_SIDES)
        free -= {(left + x, top + y) for x in range(width) for y in range(height)}
    joined = [min(free)]
    free.remove(joined[0])
    for x, y in joined:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in free:
                free.remove(near)
                joined.append(near)
    rows = [["@"] * TOWN_SIDE for _ in range(TOWN_SIDE)]
    for x, y in joined:
        rows[y][x] = "."
    header = ["type octile", f"height {TOWN_SIDE}", f"width {TOWN_SIDE}", "map"]
    level.write_text("\n".join([*header, *map("".join, rows)]) + "\n")
    lines = ["version 1"]
    for _ in range(PATH_QUERIES):
        start, goal = luck.sample(joined, 2)
        lines.append("\t".join(map(str, (0, level.name, TOWN_SIDE, TOWN_SIDE, *start, *goal, 0))))
    queries.write_text("\n".join(lines) + "\n")


def hall(side: int, brain: str, enemies: int) -> Json:
    """A hall of pillars. Walkers meet a random player, and guards a seeker that crosses it."""
    cells = [(x, y) for y in range(side) for x in range(side)]
    solid = {(x, y) for x, y in cells if {x, y} & {0, side - 1} or x % 4 == y % 4 == 0}
    rows = ["".join("#" if (x, y) in solid else "." for x in range(side)) for y in range(side)]
    places = [(x, y) for x, y in cells if (x, y) not in solid and x + y > 12]
    scenario: Json = {
        "map": {"rows": rows, "tile_size": 30},
        "player": {"at": [45, 45], "lives": 1000},
        "enemies": [
            {"id": f"e{number}", "brain": brain, "at": [30 * x + 15, 30 * y + 15]}
            for number, (x, y) in enumerate(random.Random(1).sample(places, enemies))
        ],
    }
    if brain == "guard":
        scenario["player"]["lives"] = 3
        scenario["zones"] = {"exit": [30 * (side - 2), 30 * (side - 2), 30, 30]}
        scenario["goal"] = [{"reach": "exit"}]
    return scenario


def large_hall(guards: int, is_leashed: bool) -> Json:
    """Too large for each guard's distance field to be kept. Each patrols a route of its own."""
    scenario = hall(LARGE_SIDE, "guard", guards)
    scenario |= {"goal": None, "duration": "60 s"}
    scenario["player"]["bot"] = "random"
    for guard in scenario["enemies"]:
        x, y = guard["at"]
        end = x + 240 if x < 15 * LARGE_SIDE else x - 240
        guard["params"] = {"waypoints": [[end, y], "@start"]}
        if is_leashed:
            guard["leash"] = [x - 315, y - 315, 630, 630]
    return scenario


def track(blocks: int) -> Json:
    """A side view, each block of which has a pit and a walker that sleeps until it is in view."""
    ground = ["........#......g..#.", "############..######"]
    rows = [row * blocks for row in ["." * len(ground[0])] * TRACK_SKY + ground]
    return {"extends": [str(STUDY_GAME)], "map": {"rows": rows}, "player": {"lives": 1000}}


# A name, and what measures one round of it.
Benchmarks = Iterator[tuple[str, Callable[[], float]]]


@dataclass
class Bench:
    peril: Path
    loop: Path
    tcod: Path
    scratch: Path
    own_scenarios: list[Path]
    top_views: list[list[str]]
    study_levels: list[Path]

    @cached_property
    def walkers(self) -> Path:
        file = self.scratch / "walkers.peril.json"
        seconds_of(self.loop, "--scenario", output=file)
        return file

    @cached_property
    def town(self) -> tuple[Path, Path]:
        level, queries = self.scratch / "town.map", self.scratch / "town.map.scen"
        write_town(level, queries)
        return level, queries

    def save(self, name: str, scenario: Json) -> Path:
        file = self.scratch / f"{name}.peril.json"
        file.write_text(json.dumps(scenario))
        return file

    def command(self, scenario: Path, episodes: int, threads: int = 1) -> list[object]:
        flags = ["--episodes", episodes, "--threads", threads, "--no-report", "--quiet"]
        return [self.peril, "run", scenario, *flags, "--out", self.scratch / "run"]

    def run(self, scenario: Path, episodes: int) -> float:
        return seconds_of(*self.command(scenario, episodes))

    def peak_memory(self, *command: object) -> int:
        """In kB, by GNU time. A child of this script would count the script's own memory."""
        peak = self.scratch / "peak"
        seconds_of("time", "--format=%M", f"--output={peak}", *command)
        return int(peak.read_text())

    def against_loop(
        self, scenario: Path, episodes: int, counted: tuple[str, ...] = ACTORS
    ) -> float:
        """In those layers' ticks a second. On the loop's own scene, any layers give the same."""
        totals = self.scratch / "totals.json"
        loop_seconds = seconds_of(self.loop, WALKER_EPISODES, output=totals)
        theirs = json.loads(totals.read_text())
        seconds = self.run(scenario, episodes)
        layers = json.loads((self.scratch / "run" / "heat.json").read_text())["layers"]
        ours = {name: sum(counts) for name, counts in layers.items()}
        deaths = ours["player_deaths"] / theirs["player_deaths"]
        if scenario == self.walkers and abs(deaths - 1) > DEATH_TOLERANCE:
            raise SystemExit(
                f"The two play different games: peril has {deaths:.2f} times the deaths"
            )
        work, loop_work = (sum(side[layer] for layer in counted) for side in (ours, theirs))
        return float(work / seconds / (loop_work / loop_seconds))

    def against_tcod(self) -> float:
        level, queries = self.town
        answers = self.scratch / "lengths"
        ours = seconds_of(self.peril, "path", level, "--queries", queries, "--json", output=answers)
        found = [json.loads(line)["length"] for line in answers.read_text().splitlines()]
        theirs = seconds_of(self.tcod, level, queries, output=answers)
        best = map(float, answers.read_text().split())
        if any(abs(a - b) > LENGTH_TOLERANCE for a, b in zip(found, best, strict=True)):
            raise SystemExit("peril and libtcod found paths of different lengths")
        return theirs / ours

    def two_threads(self, scenario: Path, episodes: int) -> float:
        one, two = (elapsed_seconds_of(*self.command(scenario, episodes, n)) for n in (1, 2))
        return one / two

    def two_loops(self) -> float:
        """What the machine itself gives for a second core: two processes that share nothing."""
        alone = elapsed_seconds_of(self.loop, WALKER_EPISODES)
        at_once = '"$0" "$1" & "$0" "$1"; wait'
        return 2 * alone / elapsed_seconds_of("sh", "-c", at_once, self.loop, WALKER_EPISODES)


def shipped(name: str) -> Path:
    return ROOT / "scenarios" / f"{name}.peril.json"


def walkers(bench: Bench) -> Benchmarks:
    yield "walkers / loop", lambda: bench.against_loop(bench.walkers, WALKER_EPISODES)


def seeker(bench: Bench) -> Benchmarks:
    scenarios = {"a hall of guards": bench.save("guards", hall(USUAL_SIDE, "guard", GUARDS))}
    scenarios |= {name: shipped(name) for name in SEEKER_SCENARIOS}
    for name, scenario in scenarios.items():
        yield f"seeker on {name} / loop", partial(bench.against_loop, scenario, SEEKER_EPISODES)


def own(bench: Bench) -> Benchmarks:
    against_loop = partial(bench.against_loop, episodes=OWN_EPISODES)
    for scenario in bench.own_scenarios:
        for unit, counted in (("actor-ticks", ACTORS), ("ticks", PLAYER)):
            yield (
                f"{scenario.name} / loop, {unit}",
                partial(against_loop, scenario, counted=counted),
            )
    for file, solid in bench.top_views:
        ground = ground_of(bench.peril, Path(file), solid)
        scenario = bench.save("guards", draw_layout(ground, random.Random(1), GUARDS))
        yield f"guards on {Path(file).name} / loop", partial(against_loop, scenario)
    for level in bench.study_levels:
        study = {"extends": [str(STUDY_GAME)], "map": {"file": str(level.resolve())}}
        scenario = bench.save("study", study)
        yield f"{level.name} / loop, ticks", partial(against_loop, scenario, counted=PLAYER)


def loading(bench: Bench) -> Benchmarks:
    def validate(side: int) -> list[object]:
        return [bench.peril, "validate", bench.save(str(side), hall(side, "guard", GUARDS))]

    tenth, largest = validate(TENTH_OF_LARGEST_SIDE), validate(LARGEST_SIDE)
    yield "seconds to load the largest level", lambda: seconds_of(*largest)
    yield "MB to load it", lambda: bench.peak_memory(*largest) / 1000
    yield "time of loading 10x cells", lambda: seconds_of(*largest) / seconds_of(*tenth)
    yield "memory of it", lambda: bench.peak_memory(*largest) / bench.peak_memory(*tenth)


def threads(bench: Bench) -> Benchmarks:
    yield (
        "two threads / one, walkers",
        partial(bench.two_threads, bench.walkers, 4 * WALKER_EPISODES),
    )
    yield (
        "two threads / one, seeker",
        partial(bench.two_threads, shipped("crypt"), 4 * SEEKER_EPISODES),
    )
    yield "two loops at once / one", bench.two_loops


def paths(bench: Bench) -> Benchmarks:
    yield "paths / libtcod", bench.against_tcod


def scaling(bench: Bench) -> Benchmarks:
    def time_ratio(usual: Path, large: Path, episodes: int, times: int = 1) -> float:
        return bench.run(large, episodes * times) / bench.run(usual, episodes)

    def memory_ratio(usual: Path, large: Path, episodes: int, times: int = 1) -> float:
        few = bench.peak_memory(*bench.command(usual, episodes))
        return bench.peak_memory(*bench.command(large, episodes * times)) / few

    def costs(name: str, usual: Path, large: Path, episodes: int, times: int = 1) -> Benchmarks:
        yield f"time of 10x {name}", partial(time_ratio, usual, large, episodes, times)
        yield f"memory of 10x {name}", partial(memory_ratio, usual, large, episodes, times)

    for brain, episodes in (("walker", WALKER_EPISODES // 2), ("guard", SEEKER_EPISODES)):
        usual = bench.save("usual", hall(USUAL_SIDE, brain, GUARDS))
        crowded = bench.save("crowded", hall(USUAL_SIDE, brain, 10 * GUARDS))
        wide = bench.save("wide", hall(TENFOLD_SIDE, brain, GUARDS))
        yield from costs(f"episodes, {brain}s", usual, usual, episodes, 10)
        yield from costs(f"enemies, {brain}s", usual, crowded, episodes)
        yield from costs(f"cells, {brain}s", usual, wide, episodes)
    short, long = (bench.save(f"track{n}", track(n * TRACK_BLOCKS)) for n in (1, 10))
    yield from costs("length, side view", short, long, LARGE_EPISODES)
    for name, is_leashed in (("free", False), ("leashed", True)):
        few = bench.save("few", large_hall(LARGE_GUARDS, is_leashed))
        many = bench.save("many", large_hall(10 * LARGE_GUARDS, is_leashed))
        yield f"time of 10x {name} guards, large", partial(time_ratio, few, many, LARGE_EPISODES)


GROUPS = {
    group.__name__: group for group in (walkers, seeker, own, loading, threads, paths, scaling)
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", type=Path, nargs="*", help="your own, for the group `own`")
    parser.add_argument(
        "--guards-on",
        nargs=2,
        action="append",
        default=[],
        metavar=("LEVEL", "SOLID"),
        help="for `own`: a top-down level to place guards on, and the selector of its walls or ''",
    )
    parser.add_argument(
        "--study", type=Path, nargs="+", default=[], help="for `own`: text levels of the study"
    )
    parser.add_argument("--only", choices=GROUPS, action="append", help="may be repeated")
    parser.add_argument("--rounds", type=positive, default=5, help="default %(default)s")
    parser.add_argument("--peril", type=Path, default=ROOT / "build" / "peril")
    parser.add_argument("--loop", type=Path, default=ROOT / "build" / "bench" / "walkers_loop")
    parser.add_argument("--tcod", type=Path, default=ROOT / "build" / "bench" / "tcod_paths")
    args = parser.parse_args()
    print(f"{'Ratio':40} {'Median':>7} {'Least':>7} {'Most':>7}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            places = (args.peril, args.loop, args.tcod, Path(scratch))
            peril, loop, tcod, folder = (place.resolve() for place in places)
            bench = Bench(peril, loop, tcod, folder, args.scenarios, args.guards_on, args.study)
            for group in args.only or GROUPS:
                for name, measure in GROUPS[group](bench):
                    ratios = [measure() for _ in range(args.rounds)]
                    figures = (statistics.median(ratios), min(ratios), max(ratios))
                    print(f"{name:40}", *(f"{figure:#7.3g}" for figure in figures), flush=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"speed.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
