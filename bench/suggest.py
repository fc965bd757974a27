#!/usr/bin/env python3
"""Measures how near the first suggestion lands to its target, and what finding it costs.

The target is a win rate of 70%, or of 40% for a level that is within 15 points of that already. The
suggestion is then played on a seed that `suggest` never saw. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from layouts import usual_scenarios
from timed import (
    FRESH_SEED,
    MOST_RUNS,
    ROOT,
    exit_code,
    name_of,
    print_heading,
    print_row,
    timed,
)

TARGETS = (0.7, 0.4)
LEAST_DISTANCE = 0.15
TOLERANCE = 0.05
LEAST_SHARE_LANDED = 0.8


def measure(peril: Path, scenario: Path, folder: Path) -> tuple[bool, float]:
    """Returns whether the first suggestion landed, and the cost in default runs."""
    plain = timed(peril, "run", scenario, "--out", folder / "plain")
    before = plain.metric("win_rate")
    target = next(value for value in TARGETS if abs(value - before) >= LEAST_DISTANCE)
    out = folder / "suggestions"
    found = timed(peril, "suggest", scenario, f"--target=win_rate={target}", "--out", out)
    after, text = before, "None"
    if suggestions := found.result["suggestions"]:
        flags = [f"--seed={FRESH_SEED}", "--no-report", "--out", folder / "fresh"]
        after = timed(peril, "run", out / suggestions[0]["scenario"], *flags).metric("win_rate")
        text = suggestions[0]["text"]
    cost = found.seconds / plain.seconds
    print_row(
        name_of(scenario), f"{before:.0%}", f"{target:.0%}", f"{after:.1%}", f"{cost:.1f}", text
    )
    return round(abs(after - target), 6) <= TOLERANCE, cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", type=Path, nargs="*", help="by default those of layouts.py")
    parser.add_argument("--peril", type=Path, default=ROOT / "build/peril")
    parser.add_argument("--out", type=Path, help="a folder to keep the results in")
    options = parser.parse_args()
    print_heading("Level", "Wins", "Target", "Fresh seeds", "Cost in runs", "First suggestion")
    with tempfile.TemporaryDirectory() as scratch:
        out = options.out or Path(scratch)
        scenarios = options.scenarios or usual_scenarios(options.peril, out)
        rows = [measure(options.peril, scenario, out / name_of(scenario)) for scenario in scenarios]
    landed = sum(has_landed for has_landed, _ in rows)
    return exit_code(
        {
            f"8 in 10 land within 5 points ({landed} of {len(rows)})": (
                landed >= LEAST_SHARE_LANDED * len(rows)
            ),
            f"each costs at most {MOST_RUNS} runs": all(cost <= MOST_RUNS for _, cost in rows),
        }
    )


if __name__ == "__main__":
    sys.exit(main())
