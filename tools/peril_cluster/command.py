"""Plays `peril run` or `peril sweep` in shards on a Dask cluster, and merges them here.

The inputs are sent and the shards are fetched, so a worker needs peril but no shared disk.
Finished shards are kept beside the output folder, and the same command goes on from them.
"""

import argparse
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .dispatch import SHARDS_PER_THREAD, play_missing
from .failure import BAD_INPUT, INTERRUPTED, MACHINE_FAILED, Failure
from .inputs import job_for
from .kept import KeptShards, remove_if_empty
from .probe import MOST_SHARDS, Probe
from .worker import Job

USUAL_PARENT = Path("runs")
USUAL_RETRIES = 3
SCHEDULER_TIMEOUT_SECONDS = 30
WORKER_TIMEOUT_SECONDS = 60


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


def count(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError("expected 0 or more")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a number of seconds above 0")
    return float(text)


def read_options() -> argparse.Namespace:
    built = Path(__file__).resolve().parents[2] / "build/peril"
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("command", choices=["run", "sweep"])
    parser.add_argument("scenario")
    same = parser.add_argument_group("as for peril")
    same.add_argument("--episodes", type=positive, default=1000)
    same.add_argument("--seed", type=int, default=1)
    same.add_argument("--set", action="append", default=[], metavar="PATH=VALUE")
    same.add_argument("--heat", metavar="FILE")
    same.add_argument("--vary", action="append", default=[], metavar="PATH=A,B,C")
    same.add_argument("--steps", type=positive)
    same.add_argument("-o", "--out", metavar="DIR")
    for flag in ("--no-report", "--json", "--quiet"):
        same.add_argument(flag, action="store_true")
    own = parser.add_argument_group("the cluster")
    own.add_argument("--scheduler", metavar="ADDRESS", help="by default, one is started here")
    own.add_argument("--workers", type=positive, help="of that one (default: one for each core)")
    own.add_argument(
        "--shards",
        type=positive,
        help=f"default: {SHARDS_PER_THREAD} for each thread; kept shards overrule it",
    )
    own.add_argument(
        "--retries",
        type=count,
        default=USUAL_RETRIES,
        help="of a shard that fails (default %(default)s)",
    )
    own.add_argument(
        "--scheduler-timeout",
        type=seconds,
        default=SCHEDULER_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="how long the scheduler may take to answer (default %(default)s)",
    )
    own.add_argument(
        "--worker-timeout",
        type=seconds,
        default=WORKER_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="how long the cluster may have no worker (default %(default)s)",
    )
    own.add_argument("--peril", default=str(built) if built.exists() else "peril", help="here")
    own.add_argument("--worker-peril", metavar="PERIL", help="on the workers (default: peril)")
    own.add_argument(
        "--send", action="append", default=[], metavar="FILE", help="one more file for the workers"
    )
    options = parser.parse_args()
    found = shutil.which(options.peril)
    if not found:
        parser.error(f"there is no program {options.peril}; give --peril")
    options.peril = str(Path(found).absolute())
    options.worker_peril = options.worker_peril or ("peril" if options.scheduler else options.peril)
    if (options.shards or 1) > min(options.episodes, MOST_SHARDS):
        parser.error(f"--shards: the most is one for each episode, and {MOST_SHARDS:,} in all")
    if Path(options.scenario).is_dir():
        parser.error(f"{options.scenario}: this is a folder; give one scenario file")
    return options


def given_out(options: argparse.Namespace) -> Path | None:
    """The output folder, spelled so that it has a name and a parent."""
    if not options.out:
        return None
    out = Path(options.out)
    return out.resolve() if out.name in ("", "..") else out


def check_usable(out: Path) -> None:
    """The merge has the last word, but a plain mistake should not wait for every shard."""
    if out.exists() and not out.is_dir():
        raise Failure(f"{out}: this is a file, and a run needs a folder", BAD_INPUT)
    names = [path.name for path in out.glob("*")]
    if names and not any(n in ("run.json", "previous") or n.startswith(".peril-") for n in names):
        message = f"{out}: this folder is not a peril run; give --out a new or empty folder"
        raise Failure(message, BAD_INPUT)


@contextmanager
def folder_made(folder: Path) -> Iterator[None]:
    """Makes the folder, and leaves none behind that stayed empty."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        for path in made:
            remove_if_empty(path)


def prepare(options: argparse.Namespace, parent: Path) -> tuple[Job, KeptShards]:
    # The probe lies beside the output, so that peril stores the level's path for both or neither.
    with tempfile.TemporaryDirectory(prefix=".peril-probe-", dir=parent) as scratch:
        probe = Probe(options, Path(scratch))
        reference = probe.reference()
        name = reference.scenario + ("-sweep" if options.command == "sweep" else "")
        out = given_out(options) or parent / name
        check_usable(out)
        return job_for(options, probe, reference), KeptShards(out, reference)


def what_is_kept(kept: KeptShards | None) -> str:
    if not kept or not kept.finished:
        return ""
    return (
        f"{len(kept.finished)} of {kept.count} shards are kept in {kept.folder}, "
        "and the same command goes on from them."
    )


def merge(options: argparse.Namespace, kept: KeptShards) -> int:
    flags = [f"--out={options.out}"] if options.out else []
    passed_on = {"--no-report": options.no_report, "--json": options.json, "--quiet": options.quiet}
    flags += [flag for flag, is_given in passed_on.items() if is_given]
    command = [options.peril, "merge", *flags, "--", str(kept.folder)]
    code = subprocess.run(command, check=False).returncode
    if code < 0:
        raise Failure(f"the merge was ended by signal {-code}", MACHINE_FAILED)
    if code == 0:
        kept.remove()
    else:
        print(f"{what_is_kept(kept)} To play a shard again, remove its folder.", file=sys.stderr)
    return code


def main() -> int:
    options = read_options()
    out = given_out(options)
    parent = out.parent if out else USUAL_PARENT
    kept = None
    try:
        with folder_made(parent):
            job, kept = prepare(options, parent)
            with kept.opened():
                if kept.finished and not options.quiet:
                    found = f"{len(kept.finished)} of {kept.count} shards"
                    print(f"Going on from the {found} in {kept.folder}.", file=sys.stderr)
                if not kept.finished or kept.missing():
                    play_missing(job, kept, options)
                return merge(options, kept)
    except (Failure, OSError) as error:
        print(f"error: {str(error).rstrip('.')}. {what_is_kept(kept)}".strip(), file=sys.stderr)
        return error.code if isinstance(error, Failure) else MACHINE_FAILED
    except KeyboardInterrupt:
        print(f"Stopped. {what_is_kept(kept)}".strip(), file=sys.stderr)
        return INTERRUPTED
