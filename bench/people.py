#!/usr/bin/env python3
"""Scores peril against people's plays in the public study PneuC/Mario-Fun-Study.

`deaths` asks whether the seeker dies as often as they did, and in the same places.
`moves` holds their own buttons, and asks whether the player's body goes where theirs did.

docs/seeker.md says what the folder must hold, and where the study is published.
"""

import argparse
import csv
import gzip
import itertools
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from speed import STUDY_GAME, positive
from timed import ROOT

TILE = 16  # px
STRETCH = 4  # tiles
SHARP_RISK = 0.45  # A stretch counts as very deadly to the seeker above this risk.

OPENING = 90  # ticks from the first press, which is 3 s
NEAR = 4  # px
FEET_BELOW_CENTRE = 5  # px; the study records the last pixel of the feet

FLOOR_SIGNS = frozenset("X#SDQ!CL?@UtT<>[]Bb*%")
WALKER_SIGNS = frozenset("gEkKrRyYG")
GROUND_ROWS = 2
LOWER_ROWS = 8
WALKER_LEADS = (
    0,
    1,
    2,
)  # stretches; an enemy walks toward the player, so it kills before its place
FIT_ROUNDS = 30

Row = dict[str, str]


class StudyError(Exception):
    """The data or the program is not as this script needs it."""


def read_rows(path: Path, *columns: str) -> list[Row]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    reader = csv.DictReader(data.decode("utf-8-sig").splitlines(), restval="")
    if missing := [name for name in columns if name not in (reader.fieldnames or [])]:
        raise StudyError(f"{path}, line 1: there is no column {', '.join(missing)}")
    return list(reader)


def grouped(rows: Iterable[Row], column: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def stretch_of(x: float) -> int:
    return max(0, int(x // (TILE * STRETCH)))


@dataclass
class Play:
    won: bool
    farthest_x: float
    death_xs: list[float]
    falls: int

    def reached(self, stretch: int) -> bool:
        return stretch <= stretch_of(max([self.farthest_x, *self.death_xs]))

    def died_in(self, stretch: int) -> bool:
        return stretch in map(stretch_of, self.death_xs)


def play_of(won: bool, farthest_x: float, deaths: list[Row], x_column: str) -> Play:
    xs = [float(death[x_column]) for death in deaths]
    return Play(won, farthest_x, xs, sum(death["cause"] == "fall" for death in deaths))


def outcomes_in(stretch: int, plays: list[Play]) -> list[bool]:
    """For each play that got there, whether it died there."""
    return [play.died_in(stretch) for play in plays if play.reached(stretch)]


@dataclass
class Stretch:
    people: list[bool]
    seeker_risk: float
    counts: list[float]

    @property
    def risk(self) -> float:
        return statistics.fmean(self.people)


@dataclass
class Study:
    folder: Path
    peril: Path
    scratch: Path

    def level(self, name: str) -> Path:
        return self.folder / "levels" / f"{name}.txt"

    def call(self, command: str, level: str, *flags: object) -> str:
        scenario = self.scratch / "level.peril.json"
        scenario.write_text(
            json.dumps({"extends": [str(STUDY_GAME)], "map": {"file": str(self.level(level))}})
        )
        words = [str(word) for word in (self.peril, command, scenario, *flags)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise StudyError(f"{self.level(level)}: {done.stderr.strip()}")
        return done.stdout

    def people(self) -> dict[str, list[Play]]:
        plays = read_rows(self.folder / "plays.csv", "play", "level", "outcome", "farthest_x")
        deaths = grouped(read_rows(self.folder / "deaths.csv", "play", "x", "cause"), "play")
        return {
            level: [
                play_of(row["outcome"] == "win", float(row["farthest_x"]), deaths[row["play"]], "x")
                for row in rows
            ]
            for level, rows in grouped(plays, "level").items()
        }

    def seeker(self, level: str, episodes: int, threads: int) -> list[Play]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as out:
            flags = ["--episodes", episodes, "--threads", threads, "--no-report", "--out", out]
            self.call("run", level, *flags)
            heat = json.loads(Path(out, "heat.json").read_text())
            kills = read_rows(Path(out, "kills.csv"))
            played = read_rows(Path(out, "episodes.csv"))
        deaths = grouped((kill for kill in kills if kill["victim"] == "player"), "episode")
        cells = (cell for cell, ticks in enumerate(heat["layers"]["player_ticks"]) if ticks)
        farthest_x = TILE * max(cell % heat["width"] for cell in cells)
        # A run does not record how far each episode got. One that was lost got as far as its
        # deaths, and any other is taken to have got as far as the run did.
        return [
            play_of(
                row["won"] == "1",
                0 if row["lost"] == "1" else farthest_x,
                deaths[row["episode"]],
                "victim_x",
            )
            for row in played
        ]


def counts_by_stretch(level: Path) -> list[list[float]]:
    """What one can count in each stretch without playing: pits, plants and walking enemies."""
    columns = list(zip(*level.read_text().split(), strict=True))
    stretches = [columns[start : start + STRETCH] for start in range(0, len(columns), STRETCH)]
    walkers = [
        sum(sign in WALKER_SIGNS for column in part for sign in column) for part in stretches
    ]
    return [
        [
            sum(FLOOR_SIGNS.isdisjoint(column[-GROUND_ROWS:]) for column in part),
            sum(FLOOR_SIGNS.isdisjoint(column[-LOWER_ROWS:]) for column in part),
            sum("T" in column for column in part),
            *(sum(walkers[index + lead : index + lead + 1]) for lead in WALKER_LEADS),
        ]
        for index, part in enumerate(stretches)
    ]


def risks_from_counts(stretches: list[Stretch]) -> list[float]:
    """Fits a logistic regression to people's deaths, by Newton's method on one weight at a time."""
    inputs = [[1.0, *map(math.sqrt, stretch.counts)] for stretch in stretches]
    log_odds = [0.0] * len(stretches)

    def risks() -> list[float]:
        return [1 / (1 + math.exp(-value)) for value in log_odds]

    for _, term in itertools.product(range(FIT_ROUNDS), range(len(inputs[0]))):
        slope = curvature = 0.0
        for stretch, values, risk in zip(stretches, inputs, risks(), strict=True):
            slope += values[term] * (sum(stretch.people) - len(stretch.people) * risk)
            curvature += values[term] ** 2 * len(stretch.people) * risk * (1 - risk)
        if curvature > 0:
            for index, values in enumerate(inputs):
                log_odds[index] += values[term] * slope / curvature
    return risks()


def best_possible(stretches: list[Stretch]) -> float:
    """The correlation that the true risks would get, given how much of people's risks is luck.

    Two plays of one stretch share its true risk and nothing else, so their covariance estimates
    the variance of the true risks.
    """
    pairs = [pair for stretch in stretches for pair in itertools.permutations(stretch.people, 2)]
    if not pairs:
        return math.nan
    shared = statistics.covariance([a for a, _ in pairs], [b for _, b in pairs])
    return math.sqrt(max(0, shared) / statistics.variance(stretch.risk for stretch in stretches))


def print_totals(name: str, plays: list[Play]) -> None:
    deaths = sum(len(play.death_xs) for play in plays)
    print(
        f"{name}: {len(plays):,} plays, {statistics.fmean(play.won for play in plays):.0%} won, "
        f"{deaths / len(plays):.1f} deaths in a play, "
        f"{sum(play.falls for play in plays) / max(1, deaths):.0%} of them falls"
    )


def score_deaths(study: Study, episodes: int, threads: int) -> None:
    people = study.people()
    seeker = {level: study.seeker(level, episodes, threads) for level in people}
    stretches = [
        Stretch(outcomes, statistics.fmean(outcomes_in(index, seeker[level]) or [False]), counts)
        for level, plays in people.items()
        for index, counts in enumerate(counts_by_stretch(study.level(level)))
        if (outcomes := outcomes_in(index, plays))
    ]
    print(f"{len(people)} levels")
    print_totals("People", list(itertools.chain(*people.values())))
    print_totals("The seeker", list(itertools.chain(*seeker.values())))
    risks = [stretch.risk for stretch in stretches]
    print(f"Correlation with people's risk, over {len(stretches):,} stretches of {STRETCH} tiles:")
    for name, value in (
        ("The seeker", statistics.correlation([part.seeker_risk for part in stretches], risks)),
        ("Counting pits and enemies", statistics.correlation(risks_from_counts(stretches), risks)),
        ("The best possible", best_possible(stretches)),
    ):
        print(f"  {name:26} {value:.2f}")
    for name, chosen in (
        (f"over {SHARP_RISK:.0%}", [part for part in stretches if part.seeker_risk > SHARP_RISK]),
        ("0", [part for part in stretches if part.seeker_risk == 0]),
    ):
        if outcomes := [died for part in chosen for died in part.people]:
            print(
                f"Where the seeker's risk is {name}, people's is {statistics.fmean(outcomes):.0%}"
            )


def opening_of(rows: list[Row]) -> list[Row]:
    """The start of a play. It ends early at a hit or a stomp, since enemies are not replayed."""
    idle = sum(1 for _ in itertools.takewhile(lambda row: not row["buttons"], rows))
    return list(itertools.takewhile(lambda row: not row["event"], rows[: idle + OPENING]))


def largest_error(study: Study, level: str, rows: list[Row]) -> float:
    """In pixels. It is infinite if peril's episode ends before the rows do."""
    buttons = study.scratch / "buttons.csv"
    with buttons.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["tick", "buttons"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    settings = ["player.bot=recording", f"player.params.file={buttons}"]
    settings += ["player.params.curiosity=null", "player.params.wander=null"]
    flags = [f"--set={setting}" for setting in settings]
    trace = study.call("trace", level, *flags, "--episode=0", f"--to={len(rows)}", "--json")
    centres = [
        (actor["x"], actor["y"])
        for line in trace.splitlines()[1:]
        for actor in json.loads(line)["actors"]
        if actor["id"] == "player"
    ]
    if len(centres) < len(rows):
        return math.inf
    return max(
        math.dist(centre, (float(row["x"]), float(row["y"]) - FEET_BELOW_CENTRE))
        for centre, row in zip(centres, rows, strict=True)
    )


def score_moves(study: Study) -> None:
    columns = ("play", "tick", "buttons", "x", "y", "event")
    traces = grouped(read_rows(study.folder / "traces.csv.gz", *columns), "play")
    errors = [
        largest_error(study, play["level"], rows)
        for play in read_rows(study.folder / "plays.csv", "play", "level")
        if (rows := opening_of(traces[play["play"]]))
    ]
    near = statistics.fmean(error <= NEAR for error in errors)
    print(f"Of {len(errors)} plays, {near:.0%} stay within {NEAR} px.")
    print(f"The median play is never more than {statistics.median(errors):.2f} px off.")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("score", choices=["deaths", "moves"])
    parser.add_argument("folder", type=Path, help="the study's levels and tables")
    parser.add_argument("--peril", type=Path, default=ROOT / "build" / "peril")
    parser.add_argument("--episodes", type=positive, default=200, help="default %(default)s")
    parser.add_argument("--threads", type=int, default=0, help="default: one for each core")
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            study = Study(args.folder.resolve(), args.peril.resolve(), Path(scratch))
            if args.score == "deaths":
                score_deaths(study, args.episodes, args.threads)
            else:
                score_moves(study)
    except (OSError, ValueError, StudyError) as error:
        print(f"people.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
