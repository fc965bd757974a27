#!/usr/bin/env python3
"""Measures what `learn` gains, whether that is fair, and what it costs.

A gain is the player's deaths in a try over those without heat, on a seed that no search played.
Gains are joined by their geometric mean. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from layouts import usual_scenarios
from timed import (
    FRESH_SEED,
    MOST_RUNS,
    ROOT,
    Json,
    exit_code,
    name_of,
    print_heading,
    print_row,
    timed,
)

LEAST_EXPERT_WINS = 0.25
LEAST_LEAD_OVER_GEOMETRY = 1.25
MOST_WINS_GAINED = 0.06  # More than this is no luck, in two runs of 1,000 episodes.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Row:
    gain: float
    lead: float
    cost: float
    is_fair: bool
    heat_weakens: bool


def value(evaluation: Json, metric: str) -> float:
    return float(evaluation["metrics"][metric]["value"])


def ratio(estimate: Json | None) -> float:
    return float(estimate["value"]) if estimate else 1.0


def is_fair(learning: Json) -> bool:
    if not learning["helped"]:
        return True
    spawn = [learning[when]["metrics"]["spawn_deaths"] for when in ("before", "after")]
    expert = learning["expert"] or learning
    least = min(LEAST_EXPERT_WINS, value(expert["before"], "win_rate"))
    return bool(
        value(expert["after"], "win_rate") >= least
        and spawn[1]["low"] <= spawn[0]["high"] + 0.02
        and (not learning["adapted"] or learning["adapted"]["survives"])
    )


def measure(peril: Path, scenario: Path, folder: Path) -> Row:
    plain = timed(peril, "run", scenario, "--out", folder / "plain")
    flags = ["--heat", folder / "plain/heat.json", "--no-report", "--out", folder / "heated"]
    heated = timed(peril, "run", scenario, *flags)
    run = timed(peril, "learn", scenario, "--out", folder / "learned")
    learning = run.result
    row = Row(
        ratio(learning["gain"]),
        ratio(learning["controls"]["geometry"]["lead"]),
        run.seconds / plain.seconds,
        is_fair(learning),
        heated.metric("win_rate") > plain.metric("win_rate") + MOST_WINS_GAINED,
    )
    copy, expert = learning["copy"], learning["expert"]
    print_row(
        name_of(scenario),
        f"{plain.metric('win_rate'):.0%}",
        f"{heated.metric('win_rate'):.0%}",
        f"{value(learning['after'], 'win_rate'):.0%}",
        f"{value(copy, 'win_rate'):.0%}" if copy else "-",
        f"{value(expert['after'], 'win_rate'):.0%}" if expert else "-",
        f"{row.gain:.2f}",
        f"{row.lead:.2f}",
        f"{row.cost:.1f}",
    )
    return row


def deadliest(peril: Path, scenarios: list[Path], out: Path) -> dict[str, bool]:
    wins = ["Wins", "With `--heat`", "After `learn`", "In the copy", "An expert's"]
    print_heading("Level", *wins, "Gain", "Over geometry", "Cost in runs")
    rows = [measure(peril, scenario, out / name_of(scenario)) for scenario in scenarios]
    lead = geometric_mean(row.lead for row in rows)
    gain = geometric_mean(row.gain for row in rows)
    print_row("All", *[""] * len(wins), f"{gain:.2f}", f"{lead:.2f}", "")
    return {
        "every result is fair": all(row.is_fair for row in rows),
        "one run's heat never weakens the enemies": not any(row.heat_weakens for row in rows),
        "the heat gains 1.25 times as much as geometry": lead >= LEAST_LEAD_OVER_GEOMETRY,
        f"each costs at most {MOST_RUNS} runs": all(row.cost <= MOST_RUNS for row in rows),
    }


def to_target(peril: Path, scenarios: list[Path], out: Path, target: float) -> dict[str, bool]:
    print_heading("Level", "Wins", "Says that it is met", "Fresh seeds", "Cost in runs")
    honest, costs = [], []
    for scenario in scenarios:
        folder = out / name_of(scenario)
        plain = timed(peril, "run", scenario, "--out", folder / "plain")
        aim = f"--target=win_rate={target}"
        run = timed(peril, "learn", scenario, aim, "--out", folder / "aimed")
        flags = [f"--seed={FRESH_SEED}", "--no-report", "--out", folder / "fresh"]
        fresh = timed(peril, "run", scenario, "--heat", folder / "aimed/heat.json", *flags)
        is_met = run.result["target"]["met"]
        honest.append(not is_met or round(abs(fresh.metric("win_rate") - target), 6) <= TOLERANCE)
        costs.append(run.seconds / plain.seconds)
        print_row(
            name_of(scenario),
            f"{plain.metric('win_rate'):.0%}",
            "yes" if is_met else "no",
            f"{fresh.metric('win_rate'):.1%}",
            f"{costs[-1]:.1f}",
        )
    return {
        "each lands within 5 points, or says that it cannot": all(honest),
        f"each costs at most {MOST_RUNS} runs": max(costs) <= MOST_RUNS,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", type=Path, nargs="*", help="by default those of layouts.py")
    parser.add_argument("--target", type=float, help="learn to this win rate")
    parser.add_argument("--peril", type=Path, default=ROOT / "build/peril")
    parser.add_argument("--out", type=Path, help="a folder to keep the results in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = options.out or Path(scratch)
        scenarios = options.scenarios or usual_scenarios(options.peril, out)
        if options.target is None:
            return exit_code(deadliest(options.peril, scenarios, out))
        return exit_code(to_target(options.peril, scenarios, out, options.target))


if __name__ == "__main__":
    sys.exit(main())
