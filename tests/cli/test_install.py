"""What a user installs, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, mazeviz
from tests.tracing.java_helpers import has_jdk

EXPORT = "export", "queens:4", "--listing", "--language", "java", "--tree", "-o", "queens.png"
SHIPPED = "pyproject.toml", "README.md", ".gitignore", "mazeviz", "mazes"


def pip(*args):
    command = [sys.executable, "-m", "pip", *map(str, args), "--no-deps", "--no-build-isolation"]
    subprocess.run(command, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_finds_all_its_files(tmp_path, source):
    project, site = tmp_path / "project", tmp_path / "site"
    shutil.copytree(
        ROOT, project, ignore=lambda at, names: set(names) - {*SHIPPED} if at == str(ROOT) else []
    )
    if source == "wheel":
        pip("wheel", project, "--wheel-dir", tmp_path)
        pip("install", *tmp_path.glob("*.whl"), "--target", site)
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        author = "-c", "user.name=test", "-c", "user.email=test@example.org"
        for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
            subprocess.run(["git", *author, *command], cwd=project, check=True, capture_output=True)
        pip("install", f"git+{project.as_uri()}", "--target", site)
    project.rename(tmp_path / "gone")

    def installed(*args):
        return mazeviz(*args, cwd=site, env={"PYTHONPATH": ""}).stdout

    assert "Found a path of 18 moves" in installed("solve")
    assert "shortest-paths" in installed("lesson") and "bug-1" in installed("list")
    assert "def solve" in installed("check", "--template")
    assert "Wrote" in mazeviz(*EXPORT, cwd=site, env={"PYTHONPATH": ""}).stderr
    if has_jdk():
        program = "mazeviz/listings/QueensBacktrack.java"
        assert '"function": "place"' in installed("trace", program, "--format", "json")
    assert (site / "mazeviz/ui/app.tcss").is_file() and (site / "mazeviz/mazes/rat.txt").is_file()
