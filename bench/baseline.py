#!/usr/bin/env python3
"""Compares peril on one thread with a plain C++ loop that plays the same scenario.

The programs take turns in many short rounds, so that a machine whose speed drifts slows them alike.
Each is timed as a whole process, start-up and output included.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def seconds_to_run(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def peril_speed(peril: Path, scenario: Path, episodes: int, out: Path) -> float:
    """In ticks a second."""
    flags = ["--threads", "1", "--no-report", "--quiet", "--episodes", str(episodes)]
    seconds = seconds_to_run([peril.resolve(), "run", scenario, *flags, "--out", out])
    return int(json.loads((out / "summary.json").read_text())["ticks"]) / seconds


def compare(folder: Path, builds: list[Path], rounds: int, episodes: int, scratch: Path) -> None:
    loop = scratch / "straight_loop"
    subprocess.run(
        ["g++", "-std=c++20", "-O3", folder / "straight_loop.cpp", "-o", loop], check=True
    )
    scenario = folder / "walkers.json"
    # The loop plays every episode to its end.
    loop_ticks = episodes * int(json.loads(scenario.read_text())["duration"])

    print("Millions of ticks a second: the loop, then", ", ".join(map(str, builds)))
    ratios: list[list[float]] = [[] for _ in builds]
    for number in range(1, rounds + 1):
        loop_speed = loop_ticks / seconds_to_run([loop, str(episodes)])
        line = f"round {number:3} {loop_speed / 1e6:8.2f}"
        for build, own in zip(builds, ratios, strict=True):
            speed = peril_speed(build, scenario, episodes, scratch / "run")
            own.append(speed / loop_speed)
            line += f" {speed / 1e6:8.2f} ({own[-1]:.2f}x)"
        print(line, flush=True)
    for build, own in zip(builds, ratios, strict=True):
        median = statistics.median(own)
        print(f"{build}: median {median:.2f}x the loop, from {min(own):.2f} to {max(own):.2f}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=ROOT.parent / "shared" / "baseline",
        help="holds straight_loop.cpp and walkers.json (default ../shared/baseline)",
    )
    parser.add_argument(
        "--peril", type=Path, action="append", help="a build to time; may be repeated"
    )
    parser.add_argument("--rounds", type=positive, default=21, help="default %(default)s")
    parser.add_argument(
        "--episodes", type=positive, default=1500, help="in each round; default %(default)s"
    )
    args = parser.parse_args()
    if not args.folder.is_dir():
        print(f"Skipped: there is no baseline folder at {args.folder}.")
        return 0
    builds = args.peril or [ROOT / "build" / "peril"]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            compare(args.folder, builds, args.rounds, args.episodes, Path(scratch))
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"baseline.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
