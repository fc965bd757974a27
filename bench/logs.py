#!/usr/bin/env python3
"""Compares `peril heatmap` with DuckDB on one large, made-up kill log.

Both count victims and killers in the same cells, on all cores, and take turns. Each is timed as a
whole process; peril's time includes its findings, pictures and report. The counts must agree.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import positive
from timed import ROOT

CELL = 16
DISTINCT_ROWS = 250_000
WEAPONS = ["rifle", "shotgun", "pistol", '"knife, thrown"', "grenade"]
QUERY = """
SELECT grouping(vx), coalesce(vx, kx)::INT, coalesce(vy, ky)::INT, count(*)
FROM (SELECT floor(victim_x / {cell}) AS vx, floor(victim_y / {cell}) AS vy,
             floor(killer_x / {cell}) AS kx, floor(killer_y / {cell}) AS ky FROM read_csv('{log}'))
GROUP BY GROUPING SETS ((vx, vy), (kx, ky))
"""
LAYERS = ["player_deaths", "killer_positions"]

Counts = dict[tuple[int, ...], int]


def write_log(path: Path, rows: int) -> None:
    luck = random.Random(1)

    def row(number: int) -> str:
        x, y = luck.gauss(0, 300), luck.gauss(0, 300)
        killer = f"{x + luck.gauss(0, 60):.2f},{y + luck.gauss(0, 60):.2f}"
        return (
            f"{number // 150},harbour,{luck.randrange(600_000)},player{luck.randrange(5000)},"
            f"{killer},{x:.2f},{y:.2f},{luck.choice(WEAPONS)}\n"
        )

    lines = [row(number) for number in range(min(rows, DISTINCT_ROWS))]
    with path.open("w") as log:
        log.write("match,map,time_ms,killer,killer_x,killer_y,victim_x,victim_y,weapon\n")
        for written in range(0, rows, len(lines)):
            log.writelines(lines[: rows - written])


def measure(command: list[str | Path], scratch: Path) -> tuple[float, float, str]:
    """Its seconds, its most megabytes and its output. GNU time keeps this script's memory out."""
    figures = scratch / "time.txt"
    timed: list[str | Path] = ["time", "-f", "%e %M", "-o", figures, *command]
    output = subprocess.run(timed, check=True, stdout=subprocess.PIPE, text=True).stdout
    seconds, kilobytes = figures.read_text().split()
    return float(seconds), int(kilobytes) / 1024, output


def counts_of_peril(folder: Path) -> Counts:
    heat = json.loads((folder / "heat.json").read_text())
    left, top = (round(edge / CELL) for edge in heat["origin"])
    return {
        (layer, left + cell % heat["width"], top + cell // heat["width"]): count
        for layer, name in enumerate(LAYERS)
        for cell, count in enumerate(heat["layers"][name])
        if count
    }


def counts_of_duckdb(output: str) -> Counts:
    rows = [[int(cell) for cell in line.split(",")] for line in output.splitlines()]
    return {tuple(row[:3]): row[3] for row in rows}


def compare(peril: Path, duckdb: str, rows: int, rounds: int, scratch: Path) -> bool:
    log, out = scratch / "kills.csv", scratch / "out"
    write_log(log, rows)
    print(f"{rows:,} rows, {log.stat().st_size / 1e6:.0f} MB")
    ratios = []
    for number in range(1, rounds + 1):
        query = QUERY.format(cell=CELL, log=log)
        theirs = measure([duckdb, "-csv", "-noheader", "-c", query], scratch)
        flags = ["--quiet", "--cell-size", str(CELL)]
        ours = measure([peril, "heatmap", log, *flags, "--out", out], scratch)
        if counts_of_peril(out) != counts_of_duckdb(theirs[2]):
            print("The counts differ.", file=sys.stderr)
            return False
        ratios.append(ours[0] / max(theirs[0], 0.01))
        print(
            f"round {number}: DuckDB {theirs[0]:.2f} s, {theirs[1]:.0f} MB; "
            f"peril {ours[0]:.2f} s, {ours[1]:.0f} MB ({ratios[-1]:.2f}x the time)",
            flush=True,
        )
    median = statistics.median(ratios)
    print(f"median {median:.2f}x DuckDB's time, from {min(ratios):.2f} to {max(ratios):.2f}")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peril", type=Path, default=ROOT / "build" / "peril")
    parser.add_argument("--duckdb", default="duckdb", help="its program; default %(default)s")
    parser.add_argument("--rows", type=positive, default=10_000_000, help="default %(default)s")
    parser.add_argument("--rounds", type=positive, default=7, help="default %(default)s")
    args = parser.parse_args()
    if not shutil.which(args.duckdb) or not shutil.which("time"):
        print("This needs GNU time and DuckDB (conda-forge's duckdb-cli).", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as scratch:
        agreed = compare(args.peril.resolve(), args.duckdb, args.rows, args.rounds, Path(scratch))
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
