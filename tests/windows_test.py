"""Under Wine, the Windows program does what the Linux one does, and suits its users' habits."""

import bz2
import gzip
import json
import lzma
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import sys
import termios
import unittest
import zipfile

from support.commands import FIXTURES, ONLY_PRINT, ROOM, WRITE_A_FILE, WRITE_A_FOLDER, CommandsTest
from support.program import CHECKPOINT, DATA, PATIENCE, ROOT, RUNNER, SCENARIOS
from support.wine import BUILD, EXE, WineTest, new_wine

ENDLESS = ["room.peril.json", "--episodes", 1_000_000_000, "--no-report"]
IN_USE = "another program has this file open"
LANE = "P.....^.....X\n"
# A red picture of 80 by 60 pixels.
WEBP = bytes.fromhex(
    "5249464624000000574542505650384c170000002f4fc00e0007508f22d7a3ff012021fc9f2f45f43fb50200"
)


def setUpModule():
    unittest.enterModuleContext(new_wine())


class Test(WineTest):
    def data(self, folder):
        return {name: (self.folder / folder / name).read_bytes() for name in DATA}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def write_lane(self, scenario, level, path_in_scenario):
        self.write(level, LANE)
        self.write(scenario, json.dumps({"map": {"file": path_in_scenario}, **RUNNER}))


class SameAsOnLinux(Test, CommandsTest):
    def test_the_pinned_digests_hold(self):
        subprocess.run([sys.executable, ROOT / "tests/determinism_test.py", *EXE], check=True)

    def test_every_command_that_writes_gives_the_same_files(self):
        self.play_a_run_that_has_a_rule()
        for command in [[*each, "--out", "out"] for each in WRITE_A_FOLDER] + WRITE_A_FILE:
            with self.subTest(command):
                written = []
                for program in (self.peril, self.exe):
                    shutil.rmtree(self.out, ignore_errors=True)
                    program(*command)
                    written.append(self.files("out"))
                linux, windows = written
                self.assertEqual(sorted(windows), sorted(linux))
                # The other files hold figures from the C library, or commands for a shell.
                exact = (*DATA, ".peril.json", "scenario.json", "baseline.json", "sweep.csv")
                for name in linux:
                    if name.endswith(exact):
                        self.assertEqual(windows[name], linux[name], name)

    def test_every_command_that_prints_gives_the_same_text(self):
        for command in ONLY_PRINT:
            with self.subTest(command):
                self.assertEqual(self.exe(*command).stdout, self.peril(*command).stdout)

    def test_a_log_is_read_in_every_format(self):
        log = (self.folder / "played/kills.csv").read_bytes()
        zstd = subprocess.run(["zstd"], input=log, capture_output=True, check=True).stdout
        forms = {
            "ž.csv.gz": gzip.compress(log),
            "ž.csv.bz2": bz2.compress(log),
            "ž.csv.xz": lzma.compress(log),
            "ž.csv.zst": zstd,
            "ž.csv": log.decode().replace("\n", "\r\n").encode("utf-16"),
        }
        for name, content in forms.items():
            (self.folder / name).write_bytes(content)
        with zipfile.ZipFile(self.folder / "ž.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("día 1/kills.csv", log)
        self.peril("heatmap", "played/kills.csv", "--no-report", "--out", "linux")
        for name in (*forms, "ž.zip"):
            self.exe("heatmap", name, "--no-report", "--out", "out")
            self.assertEqual(self.files("out")["heat.json"], self.files("linux")["heat.json"], name)

    def test_a_webp_picture_is_read(self):
        (self.folder / "back.webp").write_bytes(WEBP)
        pictures = []
        for program in (self.peril, self.exe):
            program("heatmap", "played/kills.csv", "--image", "back.webp", "--out", "out")
            pictures.append(self.files("out")["deaths.png"])
        self.assertEqual(*pictures)

    def test_what_an_earlier_release_stored_opens(self):
        self.exe("report", "stored")
        self.exe("compare", "stored", FIXTURES / "run", "--out", "out")


class Zip(Test):
    def test_the_program_works_alone_in_an_empty_folder(self):
        [package] = BUILD.glob("peril-*.zip")
        with zipfile.ZipFile(package) as archive:
            files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
        (self.folder / "room.peril.json").unlink()
        (self.folder / "peril.exe").write_bytes(files["peril.exe"])
        self.peril("demo", "--episodes", 20, program=("wine", "peril.exe"))
        self.assertIn(b"<!DOCTYPE html>", self.files("runs/demo")["report.html"])

        dump = ["x86_64-w64-mingw32-objdump", "-p", self.folder / "peril.exe"]
        needed = re.findall(r"DLL Name: (\S+)", subprocess.check_output(dump, text=True))
        of_windows = {"kernel32", "msvcrt", "advapi32", "shell32", "shlwapi", "user32"}
        self.assertLessEqual({name.lower().removesuffix(".dll") for name in needed}, of_windows)
        self.assertFalse(os.fsencode(ROOT) + b"/" in files["peril.exe"])
        self.assertIn("docs/windows.md", files)
        for name in ("libarchive", "libwebp", "nlopt", "pugixml", "mingw-w64-common", "LGPL-2.1"):
            self.assertIn(f"licences/{name}.txt", files)


class Paths(Test):
    def test_drives_backslashes_spaces_and_any_letters(self):
        self.add_drive("g", self.folder / "drive")
        self.write_lane(
            "drive/Mes niveaux/地下 🐉.peril.json", "drive/Карты/é.txt", r"..\Карты\é.txt"
        )
        done = self.exe("run", r"G:\Mes niveaux\地下 🐉.peril.json", "--out", "g:\\résultats 1\\")
        self.assertIn("地下 🐉: 1,000 episodes", done.stdout)
        self.peril("run", "drive/Mes niveaux/地下 🐉.peril.json", "--out", "linux")
        self.assertEqual(self.data("drive/résultats 1"), self.data("linux"))
        self.assert_same(self.files("drive/résultats 1/inputs"), self.files("linux/inputs"))
        self.peril("compare", "drive/résultats 1", "linux", "--out", "compared")
        for name, content in self.files("drive/résultats 1").items():
            self.assertNotIn(b"G:", (content or b"") if name.endswith(".json") else b"", name)

    def test_a_scenario_and_a_baseline_pass_between_the_systems(self):
        self.write_lane("levels/one/a.peril.json", "maps/Lane.txt", r"..\..\MAPS\lane.txt")
        self.write("maps/Lane.txt", LANE.replace("^", "."))
        self.exe("init", r"MAPS\LANE.txt", "-o", r"levels\one\b.peril.json")
        self.assertIn(
            '"../../maps/Lane.txt"', (self.folder / "levels/one/b.peril.json").read_text()
        )
        flags = ["--episodes", 50, "--baseline"]
        self.exe("check", r"Levels\one", *flags, "windows.json", "--update")
        self.peril("check", "levels/one", *flags, "linux.json", "--update")
        self.assertEqual(self.files()["windows.json"], self.files()["linux.json"])
        self.peril("check", "levels/one", *flags, "windows.json")
        self.exe("check", "levels\\one\\", *flags, "linux.json")

    def test_a_project_may_be_at_the_root_of_a_drive(self):
        self.add_drive("g", self.folder / "drive")
        self.write_lane("drive/levels/a.peril.json", "drive/levels/lane.txt", "lane.txt")
        flags = ["--episodes", 20, "--update", "--baseline"]
        self.exe("check", r"G:\levels", *flags, r"G:\windows.json")
        self.peril("check", "drive/levels", *flags, "drive/linux.json")
        self.assertEqual(self.files("drive")["windows.json"], self.files("drive")["linux.json"])
        self.exe("run", r"G:\levels\a.peril.json", "--no-report", "--out", r"G:\runs\a")
        self.assertIn(b'"../../levels/lane.txt"', self.files("drive/runs/a")["run.json"])
        self.exe("run", r"G:\levels\a.peril.json", "--no-report", "--out", "far")
        self.assertNotIn(b"levels/lane.txt", self.files("far")["run.json"])

    def test_init_says_when_it_must_write_a_whole_path(self):
        self.add_drive("g", self.folder / "drive")
        self.write("drive/lane.txt", LANE)
        self.assertIn("on another drive", self.exe("init", r"G:\lane.txt").stderr)
        self.exe("validate", "lane.peril.json")
        done = self.exe("init", r"G:\lane.txt", "-o", r"G:\lane.peril.json")
        self.assertNotIn("on another drive", done.stderr)

    def test_a_tileset_may_be_on_another_drive(self):
        self.add_drive("g", self.folder / "drive")
        level = json.loads((FIXTURES / "vault.tmj").read_text())
        tiles = {"tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1, "name": "more"}
        self.write("drive/more.tsj", json.dumps(tiles))
        level["tilesets"].append({"firstgid": 1000, "source": "G:/more.tsj"})
        self.write("vault.tmj", json.dumps(level))
        self.exe("init", "vault.tmj")
        self.exe("run", "vault.peril.json", "--episodes", 2, "--no-report")
        self.assertIn("level/g/more.tsj", self.files("runs/vault/inputs"))

    def test_wildcards_are_expanded_in_paths_alone(self):
        for name in ("a/1", "a/2", "a/.hidden", "b/3"):
            self.write_lane(f"{name}.peril.json", "lane.txt", "../lane.txt")
        self.write("a/4.peril.json-old", "")
        lines = self.exe("validate", r"?\*.json", "--json").stdout.splitlines()
        found = [json.loads(line)["file"] for line in lines]
        self.assertEqual(found, [r"a\1.peril.json", r"a\2.peril.json", r"b\3.peril.json"])
        self.assertIn("matches 2 names", self.exe("trace", r"a\*.json", code=2).stderr)
        self.assertIn("none*.json", self.exe("run", "none*.json", code=2).stderr)
        self.write("enemies.x.damage=2", "")
        self.exe("run", "ro*.json", "--set", "enemies.*.damage=2", "--no-report")
        self.assertIn('"damage": 2', (self.folder / "runs/room/inputs/scenario.json").read_text())

    def test_a_path_that_windows_would_misread_is_refused(self):
        before = self.files()
        for path, cause in (
            (r"runs\12:30", "none of < > : |"),
            (r"runs\aux", "for a device"),
            ('my runs" --quiet', "ended in a backslash"),
            (r"\\.\Z:\runs", "needs a drive letter"),
            ("folder\\" * 40, "only 259 characters"),
            (r"q:\runs", "there is no drive q:"),
            ("Z:runs", "a backslash after the drive"),
            ("runs*", "no file matches"),
            (r"runs \a", "no space or dot"),
            ("runs.", "no space or dot"),
            ("'runs'", "write double quotes"),
        ):
            self.assertIn(cause, self.exe("run", *ROOM, "--out", path, code=2).stderr)
        self.assert_same(self.files(), before)

    def test_a_folder_whose_files_would_pass_the_longest_path_is_left_unwritten(self):
        before = self.files()
        out = "x" * (245 - len(f"Z:{self.folder}/"))
        self.assertIn("only 259 characters", self.exe("run", *ROOM, "--out", out, code=3).stderr)
        self.assert_same(self.files(), before)

    def test_names_that_differ_only_in_case_lose_nothing(self):
        self.write("other/ROOM.peril.json", (self.folder / "room.peril.json").read_text())
        done = self.exe("run", "room.peril.json", "other", code=2)
        self.assertIn("would share the run folder", done.stderr)
        self.exe("run", *ROOM, "--no-report")
        self.write("runs/room/Report.HTML", "mine")
        self.exe("run", *ROOM)
        self.assertEqual(self.files("runs/room/previous/1")["Report.HTML"], b"mine")

    def test_an_input_is_never_replaced_under_another_spelling(self):
        self.write("lane.txt", LANE)
        done = self.exe("init", "lane.txt", "--force", "-o", rf"z:{self.folder}\LANE.TXT", code=2)
        self.assertIn("never replaces an input", done.stderr)

    def test_a_command_to_paste_is_quoted_for_powershell(self):
        self.write("Bob's lane.txt", LANE)
        self.assertIn(
            "peril run 'Bob''s lane.peril.json'", self.exe("init", "Bob's lane.txt").stderr
        )

    def test_crlf_gives_the_same_results_and_digests(self):
        for name in ("scenarios", "maps"):
            shutil.copytree(ROOT / name, self.folder / name)
        self.peril("run", *ROOM, "--no-report", "--out", "first")
        for file in self.folder.rglob("*"):
            if file.suffix in (".json", ".txt") and "first" not in file.parts:
                file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        few = ["--episodes", 5, "--no-report", "--out"]
        self.exe("run", "scenarios", *few, "crlf")
        self.peril("run", SCENARIOS, *few, "lf")
        for run in (self.folder / "lf").iterdir():
            self.assertEqual(self.data(f"crlf/{run.name}"), self.data(run), run.name)

        # Shards merge only if their inputs have the same fingerprints.
        heat = (self.folder / "first/heat.json").read_bytes()
        (self.folder / "crlf.json").write_bytes(heat.replace(b"\n", b"\r\n"))
        self.peril("run", *ROOM, "--heat", "first/heat.json", "--shard", "1/2", "--out", "parts/1")
        self.exe("run", *ROOM, "--heat", "crlf.json", "--shard", "2/2", "--out", "parts/2")
        self.exe("merge", r"parts\*", "--no-report")

    def test_the_deepest_nesting_fits_the_stack(self):
        self.write("0.json", (self.folder / "room.peril.json").read_text())
        for depth in range(1, 70):
            self.write(f"{depth}.json", json.dumps({"extends": f"{depth - 1}.json"}))
        self.exe("validate", "60.json")
        self.assertIn("64", self.exe("validate", "69.json", code=2).stderr)


class Stopping(Test):
    def test_a_run_resumes_after_ctrl_c_and_after_a_kill(self):
        for stop, code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
            process = self.start_exe("run", *ENDLESS, "--out", stop.name)
            self.wait_for(f"{stop.name}/{CHECKPOINT}", process)
            refused = self.exe("run", *ROOM, "--out", stop.name.lower(), code=2)
            self.assertIn("another run is writing", refused.stderr)
            process.send_signal(stop)
            self.assertEqual("add --resume" in self.finish(process, code).stderr, code == 130)
            kept = json.loads((self.folder / stop.name / CHECKPOINT).read_text())
            run = ["run", "room.peril.json", "--episodes", kept["tallies"]["episodes"] + 100]
            done = self.exe(*run, "--no-report", "--resume", "--out", stop.name)
            self.assertIn("going on from", done.stderr)
            self.peril(*run, "--no-report", "--out", f"linux-{stop.name}")
            self.assert_same(self.files(stop.name), self.files(f"linux-{stop.name}"))

    def test_a_search_resumes_after_ctrl_c(self):
        learn = ["learn", "room.peril.json", "--episodes", 2000, "--rounds", 2, "--no-report"]
        process = self.start_exe(*learn, "--out", "out")
        self.wait_for(f"out/{CHECKPOINT}", process)
        process.send_signal(signal.SIGINT)
        self.finish(process, 130)
        self.assertIn("Going on from", self.exe(*learn, "--out", "out", "--resume").stderr)
        self.peril(*learn, "--out", "linux")
        self.assertEqual(self.files("out")["heat.json"], self.files("linux")["heat.json"])


class Console(Test):
    def test_it_shows_colour_progress_and_any_letters_and_takes_ctrl_c(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        termios.tcsetwinsize(device, (40, 200))
        self.write("地.peril.json", "{")
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
        program = ("setsid", "--ctty", *EXE)
        shown = b""

        def read_until(pattern):
            nonlocal shown
            while not re.search(pattern, shown.decode(errors="replace"), re.DOTALL):
                self.assertTrue(select.select([terminal], [], [], PATIENCE)[0], shown)
                shown += os.read(terminal, 4096)

        self.addCleanup(os.close, device)
        process = self.start("run", "地.peril.json", program=program, **streams)
        read_until(r"\x1b\[91merror:.*地")
        self.finish(process, 2)
        process = self.start("run", *ENDLESS, program=program, **streams)
        read_until(r"\[-{24}\].*1,000,000,000")
        os.write(terminal, b"\x03")
        read_until(r"interrupted;.*--resume")
        self.finish(process, 130)


class FilesInUse(Test):
    def test_a_run_is_refused_before_it_plays(self):
        self.exe("run", *ROOM, "--no-report", "--out", "out")
        before = self.files("out")
        with self.held("out/kills.csv"):
            done = self.exe("run", *ENDLESS, "--out", "out", code=3)
            self.exe("heatmap", "out/kills.csv", "--no-report")
        self.assertIn(rf"out\kills.csv: {IN_USE}", done.stderr)
        self.assert_same(self.files("out"), before)

    def test_a_file_that_is_opened_during_a_run_loses_neither_run_nor_its_edits(self):
        run = ["run", "room.peril.json", "--episodes", 30_000, "--threads", 1, "--no-report"]
        self.exe(*run, "--out", "out")
        before = self.data("out")
        process = self.start_exe(*run, "--out", "out")
        self.wait_for("out/.peril-unfinished/kills.csv", process)
        process.send_signal(signal.SIGSTOP)
        with self.held("out/kills.csv"):
            process.send_signal(signal.SIGCONT)
            self.assertIn("The new results are kept", self.finish(process, 3).stderr)
        self.assertEqual(self.data("out"), before)
        self.write("out/kills.csv", "edited")
        self.assertIn("going on from 30,000", self.exe(*run, "--out", "out", "--resume").stderr)
        self.assertEqual(self.data("out"), before)
        self.assertEqual(self.files("out/previous/1")["kills.csv"], b"edited")

    def test_an_open_file_of_a_killed_run_gives_a_message(self):
        self.write("out/.peril-unfinished/kills.csv", "")
        with self.held("out/.peril-unfinished/kills.csv"):
            self.assertIn(IN_USE, self.exe("run", *ROOM, "--out", "out", code=3).stderr)
        self.exe("run", *ROOM, "--out", "out", "--no-report")

    def test_a_single_file_is_left_whole(self):
        self.exe("map", "room.peril.json", "--png", "map.png")
        self.write("log.csv", "victim_x,victim_y\n1,2\n")
        before = self.files()
        for name, how, command in (
            ("map.png", [], ["map", "room.peril.json", "--png", "map.png"]),
            ("room.peril.json", ["alone"], ["run", "room.peril.json"]),
            ("log.csv", ["alone"], ["heatmap", "log.csv"]),
        ):
            with self.held(name, *how):
                self.assertIn(f"{name}: {IN_USE}", self.exe(*command, code=3).stderr)
        self.assert_same(self.files(), before)

    def test_a_watch_sees_each_save_and_waits_for_a_file(self):
        def win_rate():
            return json.loads(process.stdout.readline())["metrics"]["win_rate"]["value"]

        def save(level, nanoseconds):
            """Every version has the same size, and the same time to the second."""
            self.write("saving", level)
            os.utime(self.folder / "saving", ns=(10**18, 10**18 + nanoseconds))
            (self.folder / "saving").replace(self.folder / "lane.txt")

        self.write_lane("lane.peril.json", "lane.txt", "lane.txt")
        save(LANE, 0)
        flags = ["--watch", "--json", "--episodes", 10, "--out", "out"]
        process = self.start_exe("run", "lane.peril.json", *flags)
        self.assertEqual(win_rate(), 0)
        save(LANE.replace("^", "."), 1_000_000)
        self.assertEqual(win_rate(), 1)
        with self.held("out/kills.csv"):
            save(LANE, 2_000_000)
            self.assertTrue(any(IN_USE in line for line in process.stderr))
        self.assertEqual(win_rate(), 0)
        process.send_signal(signal.SIGINT)
        self.finish(process, 130)


if __name__ == "__main__":
    unittest.main()
