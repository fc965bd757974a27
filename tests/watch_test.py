"""`run --watch` answers each save, survives a broken one, and keeps only what a user made."""

import json
import os
import signal
import unittest

from support.program import DATA, RUNNER, ProgramTest, visible

LEVEL = "P...........X\n"
LANE = {"map": {"file": "lane.txt"}, **RUNNER}


class Watch(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("lane.txt", LEVEL)
        self.save("lane.peril.json", json.dumps(LANE))
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()

    def save(self, name, text):
        """As editors do it: into a new file, which then takes the place of the old."""
        (self.folder / "saving").write_text(text)
        (self.folder / "saving").replace(self.folder / name)

    def watch(self, scenario="lane.peril.json", *more):
        environment = {**os.environ, "TMPDIR": str(self.scratch)}
        flags = ["--watch", "--json", "--out", "out", *more]
        return self.start("run", scenario, *flags, env=environment)

    def answers(self, process):
        """All up to the next final one."""
        found = [json.loads(process.stdout.readline())]
        while not found[-1]["is_final"]:
            found.append(json.loads(process.stdout.readline()))
        return found

    def message(self, process, part):
        self.assertTrue(any(part in line for line in process.stderr), part)

    def stop(self, process):
        process.send_signal(signal.SIGINT)
        self.finish(process, 130)

    def test_answers_sharpen_and_the_last_is_a_plain_runs(self):
        process = self.watch("room.peril.json")
        self.assertEqual([answer["episodes"] for answer in self.answers(process)], [32, 128, 1000])
        self.stop(process)
        self.peril("run", "room.peril.json", "--out", "plain")
        watched, plain = self.files("out"), self.files("plain")
        self.assertEqual(sorted(visible(watched)), sorted(visible(plain)))
        self.assertEqual([name for name in DATA if watched[name] != plain[name]], [])
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_save_of_the_level_tells_what_changed(self):
        process = self.watch()
        self.assertIsNone(self.answers(process)[-1]["change"])
        self.save("lane.txt", LEVEL.replace("...X", "^..X"))
        change = self.answers(process)[-1]["change"]["metrics"]["win_rate"]
        self.assertEqual((change["before"], change["after"]), (1, 0))
        self.assertIn(
            "Since the save before: Harder", (self.folder / "out/report.html").read_text()
        )

    def test_a_broken_or_missing_file_gives_a_message_and_the_watch_goes_on(self):
        process = self.watch()
        self.answers(process)
        self.save("lane.peril.json", json.dumps(LANE)[:30])
        self.message(process, "error: lane.peril.json")
        self.save("lane.peril.json", json.dumps({**LANE, "map": {"file": "new.txt"}}))
        self.message(process, "new.txt")
        self.save("new.txt", "P.^.X\n")
        self.assertEqual(self.answers(process)[-1]["change"]["metrics"]["win_rate"]["before"], 1)

    def test_a_save_during_play_starts_anew(self):
        process = self.watch("room.peril.json", "--episodes", 100_000_000, "--no-report")
        process.stdout.readline()
        self.save("room.peril.json", json.dumps(LANE))
        self.assertTrue(any(json.loads(line)["change"] for line in process.stdout))

    def test_only_a_plain_run_is_kept_aside(self):
        self.peril("run", "lane.peril.json", "--out", "out")
        kept = self.files("out")
        for spikes in range(2):
            process = self.watch()
            self.answers(process)
            self.save("lane.txt", "P..." + "^" * (spikes + 1) + "X\n")
            self.answers(process)
            self.stop(process)
        self.assertEqual(os.listdir(self.folder / "out/previous"), ["1"])
        self.assert_same(self.files("out/previous/1"), kept)

    def test_flags_that_make_no_sense_are_refused(self):
        for flags in (["--resume"], ["--shard", "1/2"], ["lane.peril.json"]):
            done = self.peril("run", "room.peril.json", *flags, "--watch", code=2)
            self.assertIn("--watch takes one scenario", done.stderr)


if __name__ == "__main__":
    unittest.main()
