"""determinism_test.py [--update] COMMAND... holds a build of peril to the pinned digests.

Each shipped scenario and `learn` must give its digest in digests.json, and the same data files, on
1, 2 and 7 threads. A commit that changes a digest says why; see docs/architecture.md.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCENARIOS = HERE.parent / "scenarios"
PINNED = HERE / "digests.json"
THREADS = (1, 2, 7)
RUN = ["--episodes", "100"]
LEARN = ["--episodes", "100", "--no-controls"]
LEARNERS = {
    "guard": ["--rounds", "2"],
    "walker": ["--rounds", "2"],
    "crypt": ["--rounds", "1", "--alternate", "--set", "duration=4 s"],
}


def hash_of(folder, names):
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in names)).hexdigest()[:16]


def digests_of(peril, threads, out):
    def play(command, scenario, flags):
        folder = out / f"{command}-{scenario.name}-{threads}"
        common = ["--threads", str(threads), "--no-report", "--quiet", "--out", folder]
        subprocess.run([*peril, command, scenario, *flags, *common], check=True)
        return folder

    found = {}
    for scenario in sorted(SCENARIOS.glob("*.peril.json")):
        name = scenario.name.removesuffix(".peril.json")
        folder = play("run", scenario, RUN)
        found[name] = json.loads((folder / "summary.json").read_text())["digest"]
        found[f"{name}, its files"] = hash_of(folder, ["kills.csv", "heat.json", "summary.json"])
        if name in LEARNERS:
            folder = play("learn", scenario, LEARN + LEARNERS[name])
            found[f"{name}, learned"] = hash_of(folder, ["heat.json"])
    return found


def main(arguments):
    peril = [word for word in arguments if word != "--update"]
    with tempfile.TemporaryDirectory() as scratch:
        found = {threads: digests_of(peril, threads, Path(scratch)) for threads in THREADS}
    if "--update" in arguments:
        PINNED.write_text(json.dumps(found[1], indent=2) + "\n")
    pinned = json.loads(PINNED.read_text())
    wrong = [
        f"{name}, on {threads} threads: {digests.get(name)}, where {pinned.get(name)} is pinned"
        for threads, digests in found.items()
        for name in sorted(pinned.keys() | digests.keys())
        if digests.get(name) != pinned.get(name)
    ]
    print("\n".join(wrong) or f"All {len(pinned)} digests hold on {THREADS} threads.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
