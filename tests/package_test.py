"""Makes the Debian package, unpacks it, and uses it in an empty folder."""

import gzip
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.program import PATIENCE, PERIL, ROOT, contents

BUILD = PERIL.parent


def output_of(*command, **options):
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, timeout=PATIENCE, **options
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.scratch / "made")
        [cls.package] = cls.scratch.glob("made/peril_*.deb")
        output_of("dpkg-deb", "--extract", cls.package, cls.scratch / "root")
        # Nothing that went into it is left to lean on.
        shutil.rmtree(cls.scratch / "made/_CPack_Packages")
        cls.usr = cls.scratch / "root/usr"
        cls.share = cls.usr / "share"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def peril(self, *arguments):
        return output_of("peril", *arguments, cwd=self.folder, env={"PATH": f"{self.usr}/bin"})

    def test_demo_init_and_run_work_in_an_empty_folder(self):
        self.peril("demo", "--episodes", "20")
        self.peril("init", self.share / "peril/maps/crypt.txt")
        self.peril("run", "crypt.peril.json", "--episodes", "20")
        for name in ("demo", "crypt"):
            self.assertIn("<!DOCTYPE html>", (self.folder / f"runs/{name}/report.html").read_text())

    def test_every_example_runs_where_it_is_and_finds_its_schema(self):
        examples = self.share / "peril/scenarios"
        lines = self.peril("run", examples, "--episodes", "2", "--no-report", "--json").splitlines()
        self.assertEqual(len(lines), len(list(ROOT.glob("scenarios/*.peril.json"))))
        schema = examples / json.loads((examples / "crypt.peril.json").read_text())["$schema"]
        self.assertEqual(schema.read_text(), self.peril("reference", "--schema", "scenario"))

    def test_the_cluster_tool_plays_a_run_and_adds_no_file_to_the_package(self):
        before = contents(self.share / "peril/tools")
        command = [self.share / "peril/tools/cluster", "run", "--workers=1", "--shards=2"]
        command += [self.share / "peril/scenarios/crypt.peril.json", "--episodes=4", "--no-report"]
        output_of(*command, cwd=self.folder, env={"PATH": f"{self.usr}/bin"})
        self.assertTrue((self.folder / "runs/crypt/summary.json").exists())
        self.assertEqual(contents(self.share / "peril/tools"), before)

    def test_no_file_names_the_checkout_or_the_build(self):
        for name, content in contents(self.usr).items():
            for folder in (ROOT, BUILD):
                self.assertFalse(os.fsencode(folder) + b"/" in (content or b""), name)
        self.assertNotRegex(output_of("readelf", "-d", self.usr / "bin/peril"), "RPATH|RUNPATH")

    def test_the_man_page_and_the_completions_are_the_programs_own(self):
        page = gzip.decompress((self.share / "man/man1/peril.1.gz").read_bytes())
        self.assertEqual(page.decode(), self.peril("usage"))
        for shell, name in (
            ("bash", "bash-completion/completions/peril"),
            ("zsh", "zsh/vendor-completions/_peril"),
            ("fish", "fish/vendor_completions.d/peril.fish"),
        ):
            self.assertEqual(
                (self.share / name).read_text(), self.peril("usage", "--format", shell)
            )

    def test_the_manuals_links_hold(self):
        pages = list(self.share.glob("peril/**/*.md"))
        self.assertGreater(len(pages), 20)
        for page in pages:
            for link in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")

    def test_it_states_its_version_its_libraries_and_its_licences(self):
        version = output_of("dpkg-deb", "--field", self.package, "Version").strip()
        self.assertRegex(self.peril("--version"), rf"^peril {version} \(engine \d+\)$")
        self.assertRegex(output_of("dpkg-deb", "--field", self.package, "Depends"), "libarchive")
        notices = b"".join(filter(None, contents(self.share / "doc/peril").values())).decode()
        for holder in ("The peril authors", "Bitstream", "Chart.js", "CLI11", "Niels Lohmann"):
            self.assertTrue(holder in notices, holder)


if __name__ == "__main__":
    unittest.main()
