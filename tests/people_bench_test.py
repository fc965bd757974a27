"""Runs bench/people.py on a tiny made-up study, whose right answers are known."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "bench" / "people.py"
PIT_X = 22 * 16  # px
LEVEL = ["-" * 40] * 14 + ["X" * 21 + "---" + "X" * 16] * 2


class PeopleBench(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "levels").mkdir()
        (self.folder / "levels/pit.txt").write_text("\n".join(LEVEL) + "\n")
        (self.folder / "plays.csv").write_text(
            f"play,level,outcome,farthest_x\n0,pit,win,639\n1,pit,loss,{PIT_X}\n"
        )
        (self.folder / "deaths.csv").write_text(
            f"play,x,cause\n0,{PIT_X},fall\n1,{PIT_X},fall\n1,{PIT_X},goomba\n"
        )

    def score(self):
        command = [sys.executable, "-B", SCRIPT, "deaths", self.folder, "--episodes", "100"]
        command += ["--peril", os.environ["PERIL"]]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_the_seeker_agrees_with_people_who_die_only_at_the_pit(self):
        done = self.score()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("2 plays, 50% won, 1.5 deaths in a play, 67% of them falls", done.stdout)
        self.assertRegex(done.stdout, r"The seeker +(0\.9\d|1\.00)\n")

    def test_a_missing_column_is_named(self):
        (self.folder / "deaths.csv").write_text("play,cause\n0,fall\n")
        done = self.score()
        self.assertEqual(done.returncode, 2)
        self.assertIn("deaths.csv, line 1: there is no column x", done.stderr)


if __name__ == "__main__":
    unittest.main()
