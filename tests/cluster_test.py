"""Runs tools/cluster on Dask, on loopback and with no dashboard. Usage: cluster_test.py PERIL"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from distributed import LocalCluster

ROOT = Path(__file__).resolve().parent.parent
CRYPT = ROOT / "scenarios/crypt.peril.json"
RUN_FILES = ["kills.csv", "episodes.csv", "heat.json", "summary.json", "tallies.json", "strata.csv"]


class Cluster(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command, code=0):
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, timeout=120
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def cluster(self, *arguments, code=0):
        driver = [sys.executable, ROOT / "tools/cluster", "--peril", PERIL, "--workers", "2"]
        return self.call(*driver, *arguments, "--out", "many", code=code)

    def stand_in(self, on_shard_3):
        """A peril that does something else the first time that it is asked for shard 3."""
        script = self.folder / "stand-in"
        script.write_text(
            "#!/bin/sh\n"
            f'case "$*" in *--shard=3/*) mkdir "{self.folder}/struck" && {on_shard_3} ;; esac\n'
            f'exec "{PERIL}" "$@"\n'
        )
        script.chmod(0o755)
        return ["--worker-peril", script, "--shards", "6"]

    def assert_same_as_one_machine(self, arguments, names):
        self.call(PERIL, *arguments, "--out", "one")
        for name in names:
            many, one = ((self.folder / out / name).read_bytes() for out in ("many", "one"))
            self.assertEqual(many, one, name)

    def test_a_worker_that_is_killed_in_a_shard_changes_nothing(self):
        self.call(PERIL, "run", CRYPT, "--episodes", "50", "--out", "first")
        arguments = ["run", CRYPT, "--episodes", "120", "--seed", "7", "--heat", "first/heat.json"]
        arguments += ["--set", "player.lives=2"]
        # With no nanny, the worker stays dead.
        with LocalCluster(
            n_workers=0,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster:
            worker = [
                sys.executable,
                "-m",
                "distributed.cli.dask_worker",
                cluster.scheduler_address,
            ]
            worker += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
            worker += ["--dashboard-address=127.0.0.1:0"]
            workers = [subprocess.Popen(worker, cwd=self.folder) for _ in range(2)]
            try:
                killer = self.stand_in("kill -KILL $PPID && exit")
                self.cluster(*arguments, *killer, "--scheduler", cluster.scheduler_address)
                self.assertCountEqual([one.poll() for one in workers], [None, -9])
            finally:
                for one in workers:
                    one.kill()
                    one.wait()
        self.assert_same_as_one_machine(arguments, [*RUN_FILES, "findings.json", "run.json"])

    def test_a_sweep_retries_a_shard_that_fails_and_sends_the_files_that_it_names(self):
        (self.folder / "other.txt").write_bytes((ROOT / "maps/crypt.txt").read_bytes())
        arguments = ["sweep", CRYPT, "--episodes", "30", "--vary", "player.lives=1,2"]
        arguments += ["--vary", "map.file=other.txt"]
        self.cluster(*arguments, *self.stand_in("exit 3"), "--send", "other.txt")
        self.assertTrue((self.folder / "struck").exists())
        self.assert_same_as_one_machine(arguments, ["sweep.csv", "sweep.json", "tallies.json"])

    def test_bad_input_and_a_worker_with_no_peril_are_told_apart(self):
        done = self.cluster("sweep", CRYPT, "--vary", "player.livs=1,2", code=2)
        self.assertIn('did you mean "lives"', done.stderr)
        done = self.cluster("run", CRYPT, "--worker-peril", "/no/peril", "--shards", "1", code=3)
        self.assertIn("shard 1/1 failed at every try", done.stderr)
        self.assertFalse((self.folder / "many").exists())


if __name__ == "__main__":
    PERIL = Path(sys.argv.pop()).resolve()
    unittest.main()
