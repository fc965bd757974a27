"""Holds the schemas and the manual's examples against the program. Usage: docs_test.py PERIL"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parent.parent
PERIL = Path(sys.argv.pop()).resolve()


def peril(*arguments, folder=ROOT):
    done = subprocess.run(
        [PERIL, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def parsed(text):
    return json.loads(re.sub(r"(^|\s)//.*", "", text))


def examples(page):
    return re.findall(r"```jsonc\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def validator(kind):
    schema = json.loads(peril("reference", "--schema", kind))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


class Schemas(unittest.TestCase):
    def test_every_shipped_file_passes(self):
        for kind, patterns in (
            ("scenario", ["scenarios/*.peril.json", "scenarios/games/*.json"]),
            ("chart", ["scenarios/charts/*.json", "src/scenario/chart/builtin/*.json"]),
        ):
            check = validator(kind)
            files = [file for pattern in patterns for file in ROOT.glob(pattern)]
            self.assertGreater(len(files), 10)
            for file in files:
                with self.subTest(file=file.name):
                    check.validate(parsed(file.read_text()))

    def test_the_manuals_examples_pass(self):
        validator("scenario").validate(parsed(examples("docs/scenarios.md")[0]))
        validator("scenario").validate(parsed("{" + examples("docs/seeker.md")[0] + "}"))
        validator("chart").validate(parsed(examples("docs/charts.md")[0]))
        for example in examples("docs/your-own-game.md"):
            text = example if example.startswith("{") else "{" + example + "}"
            validator("scenario").validate(parsed(text))

    def test_slips_in_a_scenario_are_caught(self):
        check = validator("scenario")
        for slip in (
            {"enemeis": []},
            {"view": "front"},
            {"player": {"sped": 3}},
            {"player": {"params": {"steps": [{"mvoe": "up"}]}}},
            {"enemies": [{"brain": "walker", "health": [3]}]},
            {"brains": {"a": {"states": {"s": ["vanihs"]}}}},
        ):
            with self.subTest(slip=slip):
                self.assertFalse(check.is_valid(slip))

    def test_slips_in_a_chart_are_caught(self):
        check = validator("chart")
        for step in (
            {"chace": 2},
            {"chase": {"sped": 2}},
            {"shoot": {"count": 2}},
            {"if": {"seas": 2}, "goto": "s"},
            {"if": {"not": {"any": ["bumpd"]}}, "goto": "s"},
            {"if": "bumped", "do": [{"sees": 2}]},
        ):
            with self.subTest(step=step):
                self.assertFalse(check.is_valid({"states": {"s": [step]}}))
        self.assertFalse(check.is_valid({"attacks": [{"name": "a", "phases": [{"do": []}]}]}))


class Manual(unittest.TestCase):
    def test_each_step_of_the_tutorial_plays(self):
        scenario, *charts = examples("docs/write-your-own-enemy.md")
        self.assertEqual(len(charts), 2)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "den.peril.json").write_text(scenario)
            for chart in [*examples("docs/charts.md")[:1], *charts]:
                Path(folder, "lurker.json").write_text(chart)
                peril("validate", "den.peril.json", "--strict", folder=folder)
                summary = json.loads(peril("run", "den.peril.json", "--json", folder=folder))
                self.assertEqual(summary["faults"], [])
        self.assertTrue(0.1 < summary["metrics"]["win_rate"]["value"] < 0.9)
        unused = [state["state"] for state in summary["states"] if state["entries"] == 0]
        self.assertEqual(unused, ["flee"])

    def test_the_worked_example_prints_what_it_shows(self):
        page = (ROOT / "docs/worked-example.md").read_text()
        finding, row, *compared = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
        commands = [line.split()[1:] for line in page.splitlines() if line.startswith("peril ")]
        with tempfile.TemporaryDirectory() as folder:
            for part in ("scenarios", "maps"):
                shutil.copytree(ROOT / part, Path(folder, part))
            printed = peril(*commands[0], folder=folder)
            level = Path(folder, "scenarios/demo.peril.json")
            rows = level.read_text().splitlines(keepends=True)
            level.write_text("".join([*rows[:15], row, *rows[16:]]))
            printed += "".join(peril(*command, folder=folder) for command in commands[1:])
        for shown in (finding, *compared):
            self.assertIn(" ".join(shown.split()), " ".join(printed.split()))

    def test_the_page_on_suggestions_prints_what_it_shows(self):
        page = (ROOT / "docs/suggest.md").read_text()
        command = next(line.split()[1:] for line in page.splitlines() if line.startswith("peril "))
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "scenarios", Path(folder, "scenarios"))
            printed = peril(*command, "--no-report", folder=folder)
        self.assertIn(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0], printed)

    def test_the_page_on_games_prints_what_it_shows(self):
        shown = re.findall(r"```text\n(.*?)```", (ROOT / "docs/your-own-game.md").read_text(), re.S)
        self.assertIn(shown[0], peril("moves", str(ROOT / "scenarios/games/precision.json")))

    def test_every_link_leads_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
            for link in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text()):
                with self.subTest(page=page.name, link=link):
                    self.assertTrue((page.parent / link).exists())


if __name__ == "__main__":
    unittest.main()
