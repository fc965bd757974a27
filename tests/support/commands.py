"""Every command, by what it writes, and a folder in which each of them can run."""

import shutil

from support.program import ROOT, SCENARIOS, ProgramTest

FIXTURES = ROOT / "tests/fixtures/format-1"
ROOM = ["room.peril.json", "--episodes", 100]
PIT_FILE = "pit/pit.peril.json"
PIT = """{"view": "side", "map": {"rows": ["........", "........", "P......X", "####.###"]},
  "player": {"at": "name=P"}, "goal": [{"reach": "name=X"}]}"""

WRITE_A_FOLDER = [
    ["demo", "--episodes", 2],
    ["run", *ROOM],
    ["run", *ROOM, "--shard", "1/2"],
    ["merge", "shard"],
    ["compare", "played", "played"],
    ["what-if", *ROOM],
    ["learn", "room.peril.json", "--episodes", 30, "--rounds", 1, "--no-controls"],
    ["suggest", PIT_FILE, "--episodes", 30, "--set", "player.lives=1", "--target", "win_rate=0.98"],
    ["check", *ROOM, "--set", "expect.deaths_per_episode.max=9"],
    ["sweep", *ROOM, "--vary", "player.lives=1,2"],
    ["tune", *ROOM, "--vary", "player.lives=1..2", "--target", "deaths_per_episode=1"],
    ["predict", "room.peril.json", "--rule", "rule.json"],
    ["heatmap", "played/kills.csv"],
]
WRITE_A_FILE = [
    ["init", "vault.tmj", "--force", "-o", "out/vault.peril.json"],
    ["init", "godot-4", "--force", "-o", "out"],
    ["export", "hall", "--force", "-o", "out/danger.tscn"],
    ["map", "room.peril.json", "--png", "out/map.png"],
    ["moves", "room.peril.json", "--set", "view=side", "--png", "out/arcs.png"],
    ["export", "stored", "--force", "-o", "out/danger.tmj"],
    ["fit", PIT_FILE, "--log", "pit/falls/kills.csv", "--episodes", 30, "-o", "out/fitted.json"],
    ["rule", "ruled", "-o", "out/rule.json"],
    ["check", *ROOM, "--update", "--baseline", "out/baseline.json"],
]
ONLY_PRINT = [
    ["--help"],
    ["--version"],
    ["usage"],
    ["reference"],
    ["trace", "room.peril.json", "--json"],
    ["validate", "room.peril.json"],
    ["chart", "guard"],
    ["map", "room.peril.json"],
    ["moves", "room.peril.json"],
    ["rule", "played"],
    ["path", "vault.tmj", "--from", "1,1", "--to", "2,1"],
]


class CommandsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"
        self.peril("run", *ROOM, "--no-report", "--out", "played")
        self.peril("run", *ROOM, "--shard", "1/1", "--out", "shard")
        shutil.copytree(FIXTURES / "run", self.folder / "stored")
        (self.folder / "pit").mkdir()
        (self.folder / PIT_FILE).write_text(PIT)
        clumsy = ["--set", "player.params.skill=0", "--episodes", 100]
        self.peril("run", PIT_FILE, *clumsy, "--no-report", "--out", "pit/falls")
        for name in ("rule.json", "vault.tmj"):
            shutil.copy(FIXTURES / name, self.folder)
        shutil.copytree(ROOT / "tests/fixtures/godot-4", self.folder / "godot-4")
        self.peril("init", "godot-4/hall.tscn", "-o", "godot-4/hall.peril.json")
        hall = ["godot-4/hall.peril.json", "--episodes", 2]
        self.peril("run", *hall, "--no-report", "--out", "hall")

    def play_a_run_that_has_a_rule(self):
        sentry = SCENARIOS / "sentry.peril.json"
        self.peril("run", sentry, "--episodes", 400, "--no-report", "--out", "ruled")
