"""For the tests that run the built program as a process. Its path is in the variable PERIL."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
PERIL = Path(os.environ["PERIL"]).resolve()
SCENARIOS = ROOT / "scenarios"
CHECKPOINT = ".peril-unfinished/.checkpoint/checkpoint.json"
DATA = ("kills.csv", "episodes.csv", "heat.json", "summary.json")
PATIENCE = 120  # seconds, only so that a hang ends
POLL = 0.002  # seconds

ROOM = """{
  "map": {"rows": ["#######", "#P...g#", "#..#..#", "#g....#", "#######"]},
  "duration": 300,
  "player": {"at": "name=P", "bot": "random"},
  "enemies": [{"id": "w", "brain": "walker", "at": "name=g", "params": {"speed": 3}}]
}"""
# A scenario without its map. The player has one life, and runs right from P to X.
RUNNER = {
    "duration": "10 s",
    "player": {
        "at": "name=P",
        "lives": 1,
        "bot": "script",
        "params": {"steps": [{"move": [1, 0], "ticks": 300}]},
    },
    "goal": [{"reach": "name=X"}],
}


def contents(folder):
    """All that it holds, hidden or not. A folder's own entry is None."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def visible(files):
    return {name: content for name, content in files.items() if ".peril-" not in name}


class ProgramTest(unittest.TestCase):
    """Each test works in a new folder, which holds room.peril.json."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "room.peril.json").write_text(ROOM)

    def start(self, *arguments, program=(PERIL,), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [*program, *map(str, arguments)]
        process = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, text=True, **options)
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code):
        out, err = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, code, f"{process.args}\n{err}")
        return subprocess.CompletedProcess(process.args, code, out, err)

    def peril(self, *arguments, code=0, **options):
        return self.finish(self.start(*arguments, **options), code)

    def wait_for(self, name, process):
        """Until that file exists, or the process has ended."""
        deadline = time.monotonic() + PATIENCE
        while not (self.folder / name).exists() and process.poll() is None:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{name} never came")
            time.sleep(POLL)

    def files(self, name="."):
        return contents(self.folder / name)

    def assert_same(self, found, wanted):
        self.assertEqual(sorted(found), sorted(wanted))
        self.assertEqual([name for name in wanted if found[name] != wanted[name]], [])
