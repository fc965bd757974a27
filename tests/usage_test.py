"""Holds the man page and each shell's completion against what --help says."""

import contextlib
import os
import pty
import re
import select
import unittest

from support.program import PATIENCE, ProgramTest

# It prints what the function offers for the line in its arguments.
BASH = """source ./bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_peril peril "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}"
"""
# zsh completes only at a terminal. Here Tab lists the matches, and then ends the shell.
ZSHRC = """fpath=($PWD $fpath); autoload compinit; compinit -u; LISTMAX=9999; PS1=READY
LINES=999
offer() { zle list-choices; exit }; zle -N offer; bindkey '^I' offer
"""


class Usage(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "runs").mkdir()
        self.commands = re.findall(r"^  (\w[\w-]*) ", self.peril("--help").stdout, re.MULTILINE)
        self.assertGreater(len(self.commands), 20)

    def install(self, form, name):
        (self.folder / name).write_text(self.peril("usage", "--format", form).stdout)

    def flags_of(self, command):
        names = re.findall(r"^  (-[\w,-]+)", self.peril(command, "--help").stdout, re.MULTILINE)
        return {flag for flag in ",".join(names).split(",") if flag.startswith("--")}

    def output_of(self, *command, **options):
        done = self.peril(*command[1:], program=command[:1], **options)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def assert_completes(self, offer):
        self.assertLessEqual(set(self.commands), offer("peril "))
        for command in self.commands:
            flags = {word for word in offer(f"peril {command} --") if re.match(r"--\w", word)}
            self.assertLessEqual(self.flags_of(command), flags, command)
        self.assertNotIn("--resume", offer("peril report --"))
        self.assertLessEqual({"top", "side"}, offer("peril init --view "))
        for line in ("peril run ", "peril run --quiet ", "peril run a --heat "):
            self.assertIn("room.peril.json", offer(line), line)
        for line in ("peril run a --out ", "peril run a --seed "):
            self.assertNotIn("room.peril.json", offer(line), line)
        self.assertIn("runs", {word.rstrip("/") for word in offer("peril run a --out ")})

    def test_the_man_page_has_every_flag_and_example(self):
        self.install("man", "peril.1")
        environment = os.environ | {"MANWIDTH": "400", "LC_ALL": "C"}
        page = self.output_of("man", "--warnings", "-l", "peril.1", env=environment)
        sections = dict(re.findall(r"^   peril ([\w-]+)(.*?)(?=^ {0,3}\S)", page, re.M | re.S))
        self.assertEqual(list(sections), self.commands)
        for command, section in sections.items():
            examples = self.peril(command, "--help").stdout.split("Examples:")[1].splitlines()
            for wanted in (*self.flags_of(command), *examples):
                self.assertIn(wanted.strip(), section)

    def test_bash(self):
        self.install("bash", "bash")
        self.assert_completes(
            lambda line: set(self.output_of("bash", "-c", BASH, "bash", *line.split(" ")).split())
        )

    def test_fish(self):
        self.install("fish", "fish")
        script = "source ./fish; complete -C $argv[1] | cut -f1"
        environment = os.environ | {"HOME": str(self.folder / "runs")}
        self.assert_completes(
            lambda line: set(self.output_of("fish", "-Nc", script, line, env=environment).split())
        )

    def zsh_offer(self, line):
        ours, theirs = pty.openpty()
        environment = os.environ | {"ZDOTDIR": str(self.folder), "TERM": "dumb"}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        shell = self.start("-di", program=["zsh"], env=environment, **streams)
        os.close(theirs)
        shown = b""
        with open(ours, "r+b", buffering=0) as terminal:
            while b"READY" not in shown:
                shown += terminal.read(4096)
            terminal.write(f"{line}\t".encode())
            with contextlib.suppress(OSError):  # The shell has gone.
                while select.select([terminal], [], [], PATIENCE)[0]:
                    shown += terminal.read(4096)
        shell.wait(PATIENCE)
        return set(re.findall(r"[\w./-]+", shown.decode()))

    def test_zsh(self):
        self.install("zsh", "_peril")
        (self.folder / ".zshrc").write_text(ZSHRC)
        self.assert_completes(self.zsh_offer)


if __name__ == "__main__":
    unittest.main()
