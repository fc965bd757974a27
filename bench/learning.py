#!/usr/bin/env python3
"""Measures how much deadlier heat makes enemies, on seeded layouts of real levels.

A gain is the player's deaths a minute over those without heat, on seeds that neither the heat nor
a search saw. Gains are joined by their geometric mean. It exits with 1 if a target is missed.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, geometric_mean

from layouts import LEVELS, Ground, Json, peril_json, write_layout

ROOT = Path(__file__).resolve().parent.parent
HEAT_SEED = 2  # The gains are measured on seed 1.
UNTRAINED_PERSONAS = ["cautious", "rusher"]
SHIPPED = ["guard", "walker", "patroller", "platform-walker", "robo-gawk", "mr-ball", "snowballer"]

Row = dict[str, float]
Table = dict[str, list[Row]]  # By level, a row for each layout.


class Subject:
    """One scenario, and the runs made of it."""

    def __init__(self, peril: Path, file: Path, scratch: Path, *settings: str) -> None:
        self.peril = peril
        self.file = file
        self.scratch = scratch
        self.settings = settings
        self.heat = scratch / "plain/heat.json"
        self.learned = scratch / "learned/heat.json"
        self.call("run", "plain", "--seed", HEAT_SEED)
        start = time.perf_counter()
        self.before = self.call("run", "other")["metrics"]
        self.run_seconds = time.perf_counter() - start

    def call(self, command: str, out: str, *flags: object) -> Json:
        sets = [f"--set={setting}" for setting in self.settings]
        return peril_json(
            self.peril,
            command,
            self.file,
            *sets,
            *flags,
            "--no-report",
            "--out",
            self.scratch / out,
        )

    def deaths(self, *flags: object) -> Json:
        rate: Json = self.call("run", "other", *flags)["metrics"]["deaths_per_minute"]
        return rate

    def gain(self, *flags: object) -> float:
        return float(self.deaths(*flags)["value"] / self.before["deaths_per_minute"]["value"])

    def plain_row(self) -> Row:
        after = self.deaths("--heat", self.heat)
        before = self.before["deaths_per_minute"]
        return {
            "wins": self.before["win_rate"]["value"],
            "plain": after["value"] / before["value"],
            "worse": float(after["high"] < before["value"]),
        }

    def persona_gain(self, persona: str) -> float:
        setting = f"--set=player.params.persona={persona}"
        return float(
            self.deaths(setting, "--heat", self.learned)["value"] / self.deaths(setting)["value"]
        )


def adapted_gain(learning: Json) -> float:
    adapted = learning["adapted"]
    return float(adapted["after"]["gain"]["value"]) if adapted and adapted["after"]["gain"] else 1.0


def guard_row(subject: Subject) -> Row:
    row = subject.plain_row()
    start = time.perf_counter()
    learning = subject.call("learn", "learned")
    row["cost"] = (time.perf_counter() - start) / subject.run_seconds
    row["learned"] = learning["gain"]["value"]
    row["over shuffled"] = learning["controls"]["shuffled_heat"]["lead"]["value"]
    row["over geometry"] = learning["controls"]["geometry"]["lead"]["value"]
    row["player adapts"] = adapted_gain(learning)
    row |= {persona: subject.persona_gain(persona) for persona in UNTRAINED_PERSONAS}
    row["walk"] = subject.gain("--heat", subject.learned, "--set=learning.post=walk")
    row["live"] = subject.gain("--set=learning.live=true")
    heat_alone = subject.call("learn", "alone", "--candidates=heat")
    row["heat alone"] = heat_alone["gain"]["value"]
    row["alone over shuffled"] = heat_alone["controls"]["shuffled_heat"]["lead"]["value"]
    row["alone over geometry"] = heat_alone["controls"]["geometry"]["lead"]["value"]
    row["spawn before"] = subject.before["spawn_deaths"]["value"]
    row["spawn after"] = learning["after"]["metrics"]["spawn_deaths"]["value"]
    return row


def measure(
    options: argparse.Namespace, brain: str, row_of: Callable[[Subject], Row], scratch: Path
) -> Table:
    table: Table = {}
    for level in LEVELS:
        ground = Ground(options.peril, options.data.resolve(), level)
        for number in range(options.layouts):
            file = scratch / f"{brain}-{level.name}-{number}.json"
            write_layout(
                options.peril, ground, brain, f"{options.seed} {level.name} {number}", file
            )
            row = row_of(Subject(options.peril, file, scratch))
            table.setdefault(level.name, []).append(row)
            print(file.stem, json.dumps({key: round(row[key], 2) for key in row}), file=sys.stderr)
    return table


def rows_of(table: Table) -> list[Row]:
    return [row for rows in table.values() for row in rows]


def mean(rows: list[Row], key: str) -> float:
    return geometric_mean(row[key] for row in rows)


def print_table(title: str, lines: dict[str, Row]) -> None:
    keys = list(next(iter(lines.values())))
    print(f"\n| {title} | {' | '.join(keys)} |\n|{'---|' * (len(keys) + 1)}")
    for name, row in lines.items():
        print(f"| {name} | {' | '.join(f'{row[key]:.2f}' for key in keys)} |")


def print_gains(title: str, table: Table) -> None:
    everything = rows_of(table)
    keys = [key for key in everything[0] if key not in ("worse", "spawn before", "spawn after")]
    groups = {**table, "all": everything}
    print_table(
        title, {name: {key: mean(rows, key) for key in keys} for name, rows in groups.items()}
    )
    wins = [row["wins"] for row in everything]
    print(f"\nWin rates before learning: {min(wins):.0%} to {max(wins):.0%}.")


def guard_targets(table: Table) -> dict[str, bool]:
    rows = rows_of(table)
    for key in ("spawn before", "spawn after"):
        deaths = fmean(row[key] for row in rows)
        print(f"Deaths just after spawning, {key.split()[1]}: {deaths:.2f} an episode.")
    return {
        "learn gains 1.5 times on every level": all(
            mean(level, "learned") >= 1.5 for level in table.values()
        ),
        "learn gains 3 times": mean(rows, "learned") >= 3,
        "real heat gains 1.25 times as much as shuffled": mean(rows, "alone over shuffled") >= 1.25,
        "one run's heat gains 2 times": mean(rows, "plain") >= 2,
        "one run's heat is never worse": not any(row["worse"] for row in rows),
        "learn costs at most 100 runs on a 50 by 50 level": all(
            row["cost"] <= 100 for row in table["dungeon"]
        ),
    }


def shipped_rows(peril: Path, scratch: Path) -> dict[str, Row]:
    lines: dict[str, Row] = {}
    for name in SHIPPED:
        for bot in ("script", "seeker"):
            subject = Subject(
                peril, ROOT / f"scenarios/{name}.peril.json", scratch, f"player.bot={bot}"
            )
            row = lines.setdefault(name, {})
            row[f"{bot}, plain"] = subject.plain_row()["plain"]
            row[f"{bot}, learned"] = subject.call("learn", "learned", "--no-controls")["gain"][
                "value"
            ]
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the levels in layouts.py")
    parser.add_argument("--peril", type=Path, default=ROOT / "build/peril")
    parser.add_argument("--layouts", type=int, default=3, help="for each level")
    parser.add_argument("--seed", type=int, default=1, help="of the layouts")
    parser.add_argument("--only", choices=["guards", "walkers", "shipped"])
    options = parser.parse_args()
    targets: dict[str, bool] = {}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if options.only in (None, "guards"):
            guards = measure(options, "guard", guard_row, scratch)
            print_gains("Guards", guards)
            targets |= guard_targets(guards)
        if options.only in (None, "walkers"):
            walkers = measure(options, "walker", Subject.plain_row, scratch)
            print_gains("Walkers", walkers)
            targets["walkers gain 1.5 times"] = mean(rows_of(walkers), "plain") >= 1.5
        if options.only in (None, "shipped"):
            print_table("Shipped", shipped_rows(options.peril, scratch))
    print()
    for target, is_met in targets.items():
        print(f"{'met' if is_met else 'MISSED'}: {target}")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
