"""Runs peril on one thread, and counts the processor time that it takes."""

import json
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MOST_RUNS = 20  # A search may cost as much as this many default runs.
FRESH_SEED = 2  # Searches report on seed 1, and play neither.

Json = dict[str, Any]


@dataclass(frozen=True)
class Timed:
    result: Json
    seconds: float

    def metric(self, name: str) -> float:
        return float(self.result["metrics"][name]["value"])


def timed(peril: Path, *arguments: object) -> Timed:
    """A missed target ends with 1, and is a result too."""
    command = [str(peril), *map(str, arguments), "--threads=1", "--json", "--quiet"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)}\n{done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timed(json.loads(done.stdout), seconds)


def name_of(scenario: Path) -> str:
    return scenario.name.removesuffix(".json").removesuffix(".peril")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print(f"|{'---|' * len(titles)}")


def exit_code(targets: dict[str, bool]) -> int:
    print()
    for target, is_met in targets.items():
        print(f"{'met' if is_met else 'MISSED'}: {target}")
    return int(not all(targets.values()))
