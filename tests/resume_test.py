"""Stops `peril run` in every way, and holds what --resume writes against an unbroken run."""

import itertools
import json
import random
import shutil
import signal
import subprocess
import time
import unittest

from support.program import CHECKPOINT, PERIL, ROOM, SCENARIOS, ProgramTest, visible

KILLS = 100
RUN_SECONDS = 0.4  # Long enough for a few checkpoints.
LATEST_KILL = 0.3  # seconds
ENDLESS = 1_000_000_000  # episodes
CRYPT = SCENARIOS / "crypt.peril.json"
ROOM_RUN = ["run", "room.peril.json", "--no-report"]


def latest(files):
    return {name: content for name, content in files.items() if not name.startswith("previous")}


class ResumeTest(ProgramTest):
    def unbroken(self, *arguments):
        """The files of a run into `out`, which is then removed."""
        self.peril(*arguments, "--out", "out")
        files = latest(self.files("out"))
        shutil.rmtree(self.folder / "out")
        return files

    def episodes_for(self, scenario, seconds):
        """About as many as this build plays in that time, on two threads."""
        for episodes in (50 * 4**power for power in itertools.count()):
            start = time.monotonic()
            self.unbroken("run", scenario, "--episodes", episodes, "--no-report", "--threads", 2)
            if (taken := time.monotonic() - start) > seconds / 3:
                return max(50, int(episodes * seconds / taken))

    def stop_after_checkpoint(self, *arguments, by=signal.SIGINT):
        """Returns what it said, and the episodes that it kept."""
        process = self.start(*arguments, "--out", "out")
        self.wait_for(f"out/{CHECKPOINT}", process)
        process.send_signal(by)
        said = self.finish(process, -by if by == signal.SIGKILL else 130).stderr
        checkpoint = json.loads((self.folder / "out" / CHECKPOINT).read_bytes())
        return said, checkpoint["summary"]["episodes"]


class Kills(ResumeTest):
    def assert_whole_or_refused(self, folder, *wholes):
        if (self.folder / folder / "run.json").exists():
            self.assertTrue(latest(visible(self.files(folder))) in wholes, f"{folder} is a mixture")
        else:
            self.peril("report", folder, code=2)
            self.peril("merge", folder, "--out", "merged", code=2)

    def cases(self):
        """The arguments of each, and its run folders within `out`."""
        crypt = self.episodes_for(CRYPT, RUN_SECONDS)
        room = self.episodes_for("room.peril.json", RUN_SECONDS)
        (self.folder / "hall.peril.json").write_text(ROOM.replace("300", "200"))
        # Met after about as many episodes, in several rounds.
        precision = f"deaths_per_minute={180 / room**0.5:.3f}%"
        return [
            (["run", CRYPT, "--episodes", crypt], [""]),
            ([*ROOM_RUN, "--episodes", room * 3, "--shard", "2/3"], [""]),
            ([*ROOM_RUN, "--precision", precision], [""]),
            (
                [
                    "run",
                    "room.peril.json",
                    "hall.peril.json",
                    "--episodes",
                    room // 2,
                    "--no-report",
                ],
                ["room/", "hall/"],
            ),
        ]

    def test_a_hundred_kills_at_random_moments_change_no_byte(self):
        luck = random.Random(1)
        cases = self.cases()
        checkpoints = 0
        for arguments, folders in cases:
            wanted = self.unbroken(*arguments)
            kills = 0
            while kills < KILLS // len(cases):
                kills_now, met = self.kill_until_done(arguments, folders, wanted, luck)
                kills += kills_now
                checkpoints += met
                self.assert_same(self.files("out"), wanted)
                shutil.rmtree(self.folder / "out")
        self.assertGreater(checkpoints, 0)

    def kill_until_done(self, arguments, folders, wanted, luck):
        """Returns the kills, and how many of them left a checkpoint."""
        checkpoints = 0
        for kills in itertools.count():
            threads = luck.choice([1, 2, 7])
            process = self.start(*arguments, "--out", "out", "--resume", "--threads", threads)
            if kills == 1:
                self.wait_for(f"out/{folders[0]}{CHECKPOINT}", process)
            try:
                # Ever later, so that it gets through in the end on any machine.
                process.wait(luck.uniform(0, LATEST_KILL) * 1.5 ** max(0, kills - 5))
            except subprocess.TimeoutExpired:
                process.kill()
            if process.wait() != -signal.SIGKILL:
                self.finish(process, 0)
                return kills, checkpoints
            for folder in folders:
                whole = {
                    name.removeprefix(folder): content
                    for name, content in wanted.items()
                    if name.startswith(folder)
                }
                self.assert_whole_or_refused(f"out/{folder}", whole)
                checkpoints += (self.folder / "out" / folder / CHECKPOINT).exists()

    def test_a_kill_at_each_step_of_a_first_run_or_of_replacing_an_earlier_one_changes_no_byte(
        self,
    ):
        if subprocess.run(["strace", "-o/dev/null", "true"], check=False).returncode:
            self.skipTest("this system does not let strace trace")
        arguments = [*ROOM_RUN, "--episodes", 5, "--threads", 1]
        wanted = self.unbroken(*arguments)
        self.peril("run", "room.peril.json", "--episodes", 5, "--seed", 2, "--out", "earlier")
        earlier = self.files("earlier")
        kills = 0
        calls = ("rename", "renameat", "unlink", "unlinkat", "rmdir", "mkdir", "mkdirat")
        for call, replaces in itertools.product(calls, (False, True)):
            for step in itertools.count(1):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                if replaces:
                    shutil.copytree(self.folder / "earlier", self.folder / "out")
                killer = ["strace", "-o/dev/null", f"--inject=?{call}:signal=KILL:when={step}"]
                process = self.start(*arguments, "--out", "out", program=[*killer, PERIL])
                if process.wait() != -signal.SIGKILL:
                    break
                kills += 1
                with self.subTest(call=call, step=step, replaces=replaces):
                    self.assert_whole_or_refused("out", earlier, wanted)
                    self.peril(*arguments, "--out", "out", "--resume")
                    self.assert_same(latest(self.files("out")), wanted)
                    self.assert_same(self.files("out/previous/1"), earlier if replaces else {})
        self.assertGreater(kills, 20)


class Interrupts(ResumeTest):
    def test_the_finished_episodes_are_kept_and_the_earlier_run_stays_whole(self):
        for by in (signal.SIGINT, signal.SIGTERM):
            self.peril(*ROOM_RUN, "--episodes", 9, "--seed", 2, "--out", "out")
            earlier = self.files("out")
            said, kept = self.stop_after_checkpoint(*ROOM_RUN, "--episodes", ENDLESS, by=by)
            self.assertIn(f"out keeps {kept:,} episodes", said)
            self.assert_same(visible(self.files("out")), earlier)
            self.peril("report", "out")

            said = self.peril(*ROOM_RUN, "--episodes", kept + 70, "--out", "out", "--resume").stderr
            self.assertIn(f"going on from {kept:,} episodes", said)
            resumed = latest(self.files("out"))
            self.assert_same(resumed, self.unbroken(*ROOM_RUN, "--episodes", kept + 70))

    def test_every_command_that_plays_stops_within_an_episode_that_would_take_hours(self):
        rows = ["#" * 99, "#P#" + "." * 95 + "#", *["###" + "g" * 95 + "#"] * 95, "#" * 99]
        scenario = json.loads(ROOM) | {"map": {"rows": rows}, "duration": 1_000_000}
        scenario["enemies"] = [{"id": "w", "brain": "walker", "at": "name=g"}]
        scenario["expect"] = {"deaths_per_episode": {"max": 1}}
        (self.folder / "long.peril.json").write_text(json.dumps(scenario))
        before = self.files()
        for command, *flags in (
            ["run"],
            ["learn"],
            ["suggest", "--target", "deaths_per_episode=1"],
            ["check"],
            ["what-if", "--by", "entry"],
            ["sweep", "--vary", "player.lives=1,2"],
            ["tune", "--vary", "player.lives=1..9", "--target", "deaths_per_episode=1"],
        ):
            with self.subTest(command):
                process = self.start(command, "long.peril.json", *flags, "--out", "out")
                self.wait_for("out/.peril-unfinished", process)
                time.sleep(LATEST_KILL)
                process.send_signal(signal.SIGINT)
                self.assertIn("interrupted", self.finish(process, 130).stderr)
                self.assert_same(self.files(), before)

    def test_a_command_that_waits_for_its_reader_stops(self):
        process = self.start("trace", CRYPT, "--json")
        process.stdout.read(1)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 130)


class Resume(ResumeTest):
    def test_a_search_that_was_stopped_goes_on_to_the_same_files(self):
        for command, *flags in (["learn"], ["suggest", "--target", "deaths_per_episode=0.5"]):
            search = [command, "room.peril.json", *flags, "--episodes", 4000, "--no-report"]
            with self.subTest(command):
                self.peril(*search, "--out", f"{command}-whole")
                for stop, code in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
                    process = self.start(*search, "--out", command, "--resume")
                    while "Going on" not in process.stderr.readline() and stop == signal.SIGINT:
                        self.assertIsNone(process.poll())
                    self.wait_for(f"{command}/{CHECKPOINT}", process)
                    process.send_signal(stop)
                    self.finish(process, code)
                    journal = (self.folder / command / CHECKPOINT).with_name("journal.txt")
                    with journal.open("a") as cut_short:
                        cut_short.write("7 12 0")
                other = self.peril(*search, "--out", command, "--resume", "--seed", 2, code=2)
                self.assertIn("--seed differs", other.stderr)
                self.peril(*search, "--out", command, "--resume")
                self.assert_same(self.files(command), self.files(f"{command}-whole"))

    def test_another_run_is_refused_by_what_differs_and_nothing_is_lost(self):
        shutil.copy(SCENARIOS / "../maps/crypt.txt", self.folder)
        same = ["run", CRYPT, "--episodes", ENDLESS, "--set", "map.file=crypt.txt"]
        self.peril("run", CRYPT, "--episodes", 5, "--no-report", "--out", "first")
        self.stop_after_checkpoint(*same, by=signal.SIGKILL)
        kept = self.files("out")

        def assert_refused(arguments, cause):
            self.assertIn(cause, self.peril(*arguments, "--out", "out", "--resume", code=2).stderr)
            self.assert_same(self.files("out"), kept)

        assert_refused([*same, "--seed", 5], "--seed was 1, and is now 5")
        assert_refused([*same, "--set", "player.lives=2"], "the scenario")
        assert_refused([*same, "--heat", "first/heat.json"], "the heat file differs")
        assert_refused([*same, "--shard", "1/2"], "--shard was not given, and is now 1/2")
        assert_refused([*same, "--precision", "0.1"], "--precision was not given")
        level = self.folder / "crypt.txt"
        level.write_text(level.read_text().replace(".", "#", 1))
        assert_refused(same, "the level differs")

    def test_too_few_episodes_or_a_shard_of_another_count_are_refused(self):
        for flags, cause in (([], "--episodes is 2"), (["--shard", "1/2"], "--episodes was")):
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            self.stop_after_checkpoint(*ROOM_RUN, *flags, "--episodes", ENDLESS)
            done = self.peril(
                *ROOM_RUN, *flags, "--episodes", 2, "--out", "out", "--resume", code=2
            )
            self.assertIn(cause, done.stderr)

    def test_a_run_that_is_past_a_limit_does_not_cost_the_checkpoint(self):
        arguments = [*ROOM_RUN, "--set", "duration=1000000", "--episodes"]
        self.stop_after_checkpoint(*arguments, 1_000_000)
        kept = self.files("out")[CHECKPOINT]
        done = self.peril(*arguments, ENDLESS, "--out", "out", "--resume", code=2)
        self.assertIn("the limit is", done.stderr)
        self.assertEqual(self.files("out").get(CHECKPOINT), kept)

    def test_a_checkpoint_that_is_damaged_or_of_another_release_is_refused(self):
        _, kept = self.stop_after_checkpoint(*ROOM_RUN, "--episodes", ENDLESS)
        arguments = [*ROOM_RUN, "--episodes", kept, "--out", "out"]

        def edit(**changes):
            def change(text):
                checkpoint = json.loads(text)
                checkpoint["format"] = changes.get("format", checkpoint["format"])
                checkpoint["plan"] |= changes
                return json.dumps(checkpoint)

            return change

        for name, change, cause in (
            (CHECKPOINT, edit(engine=0), "engine 0 played it"),
            (CHECKPOINT, edit(format=99), "format 99"),
            (CHECKPOINT, lambda text: text[:99], "checkpoint.json"),
            (".peril-unfinished/kills.csv", lambda text: text[:99], "kills.csv is missing, cut"),
            (".peril-unfinished/episodes.csv", lambda text: "x" + text[1:], "episodes.csv"),
            (f".peril-unfinished/.checkpoint/heat-{kept}.csv", str.upper, f"heat-{kept}.csv"),
        ):
            file = self.folder / "out" / name
            whole = file.read_text()
            file.write_text(change(whole))
            self.assertIn(cause, self.peril(*arguments, "--resume", code=2).stderr)
            file.write_text(whole)
        self.assertIn("going on from", self.peril(*arguments, "--resume").stderr)

    def test_a_run_without_the_flag_moves_a_checkpoint_to_where_it_can_be_resumed(self):
        _, kept = self.stop_after_checkpoint(*ROOM_RUN, "--episodes", ENDLESS)
        for arguments in (
            ["report", "out"],
            ["compare", "out", "out"],
            ["merge", "out"],
            ["what-if", "room.peril.json", "--out", "out"],
        ):
            self.assertIn("--resume", self.peril(*arguments, code=2).stderr)
        said = self.peril(*ROOM_RUN, "--episodes", 3, "--out", "out").stderr
        self.assertIn("--resume --out out/previous/1", said)
        said = self.peril(
            *ROOM_RUN, "--episodes", kept, "--resume", "--out", "out/previous/1"
        ).stderr
        self.assertIn(f"going on from {kept:,}", said)
        again = latest(self.files("out"))
        self.assert_same(again, self.unbroken(*ROOM_RUN, "--episodes", 3))

    def test_a_finished_run_of_each_shipped_scenario_is_made_longer(self):
        wanted = self.unbroken("run", SCENARIOS, "--episodes", 6)
        self.peril("run", SCENARIOS, "--episodes", 4, "--no-report", "--out", "out", "--resume")
        said = self.peril("run", SCENARIOS, "--episodes", 6, "--out", "out", "--resume").stderr
        self.assertEqual(said.count("going on from 4"), len(list(SCENARIOS.glob("*.peril.json"))))
        self.assert_same(self.files("out"), wanted)

    def test_a_finished_run_is_not_played_again_unless_it_is_another_or_damaged(self):
        self.peril(*ROOM_RUN, "--episodes", 20, "--out", "first")
        for flags in (["--shard", "2/3"], ["--precision", "0.2"], ["--heat", "first/heat.json"]):
            arguments = [*ROOM_RUN, *flags, "--episodes", 150]
            wanted = self.unbroken(*arguments)
            resume = [*arguments, "--out", "out", "--resume"]
            self.peril(*resume, "--seed", 2)
            self.assertIn("aside, not resumed: --seed was 2", self.peril(*resume).stderr)
            self.assertIn("going on from", self.peril(*resume).stderr)
            self.assert_same(latest(self.files("out")), wanted)
            (self.folder / "out/episodes.csv").write_bytes(wanted["episodes.csv"].split()[0])
            self.assertIn("aside, not resumed", self.peril(*resume).stderr)
            self.assert_same(latest(self.files("out")), wanted)
            shutil.rmtree(self.folder / "out")


if __name__ == "__main__":
    unittest.main()
