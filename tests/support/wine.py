"""For the tests that run the Windows program under Wine, beside the Linux one."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from support.program import PATIENCE, ROOT, ProgramTest

BUILD = ROOT / "build/windows"
EXE = ("wine", BUILD / "peril.exe")


@contextlib.contextmanager
def new_wine():
    """A Windows of its own, with one server that stays up between commands."""
    with tempfile.TemporaryDirectory() as prefix:
        os.environ.update(
            WINEPREFIX=prefix,
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
            LC_ALL="C.UTF-8",
        )
        # Wine's services inherit these streams, so they must not be a test's pipes.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        try:
            subprocess.run(["wineboot", "--init"], check=True, timeout=5 * PATIENCE, **quiet)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)


class WineTest(ProgramTest):
    def start_exe(self, *arguments, **options):
        return self.start(*arguments, program=EXE, **{"stdin": subprocess.DEVNULL, **options})

    def exe(self, *arguments, code=0):
        return self.finish(self.start_exe(*arguments), code)

    def add_drive(self, letter, folder):
        link = Path(os.environ["WINEPREFIX"], "dosdevices", f"{letter}:")
        folder.mkdir(exist_ok=True)
        link.symlink_to(folder)
        self.addCleanup(link.unlink)

    @contextlib.contextmanager
    def held(self, name, *how):
        """Another Windows program has the file open."""
        program = ("wine", BUILD / "hold_file.exe")
        holder = self.start(name, *how, program=program, stdin=subprocess.PIPE)
        self.assertEqual(holder.stdout.readline(), "held\n")
        yield
        self.finish(holder, 0)
