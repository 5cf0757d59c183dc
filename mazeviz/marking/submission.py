"""Which files are a student's own, and a private copy of them to run in."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.marking import locate
from mazeviz.marking.assignment import Assignment
from mazeviz.tracing.languages import language_of

LARGEST_SOURCE = 1_000_000  # bytes
MOST_BYTES, MOST_FILES = 50_000_000, 2000  # that are copied for one submission
_COMPILED = ".class", ".pyc"  # which may be another student's

Identity = tuple[int, int | Path]  # of a file: its drive, and its number there


@dataclass(frozen=True)
class Submission:
    name: str  # as the user typed it
    folder: Path
    sources: tuple[Path, ...]  # to run, the one that starts first. Both are within the folder.
    files: tuple[Path, ...]  # all that it may read
    encoding: str | None = None

    @property
    def language(self) -> str:
        return _language(self.sources[0])

    def spelled(self, file: Path) -> str:
        """One of its files, as the user would type it."""
        if not os.path.isdir(self.name) and file == self.sources[0]:  # noqa: PTH112
            return self.name
        return str(self.folder / file)


def identities(paths: Iterable[Path]) -> set[Identity]:
    """Names would not do: on a Mac, Week3.toml and week3.toml are one file."""
    found = set()
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            found.add((status.st_dev, status.st_ino or path.resolve()))  # some drives number none
    return found


def find(
    name: str, assignment: Assignment, private: set[Identity], encoding: str | None = None
) -> Submission:
    """A folder is a submission whole. A file also has what lies beside it, unless that is private:
    the assignment, the marks, or another submission."""
    path = locate(name)
    try:
        if name and path.is_dir():
            folder, files = path, [*_files_in(path, private, None)]
            sources = _sources_of_folder(name, files, assignment)
        elif path.is_file():
            folder, words = path.parent, set(re.findall(r"[\w-]+", _text(path)))
            files = [path, *(file for file in _files_in(folder, private, words) if file != path)]
            files.sort(key=lambda file: file != path and file.stem not in words)
            sources = [path]
        else:
            raise MazevizError(f"{name}: there is no such file.")
    except OSError as error:
        raise MazevizError(f"{name}: {error.strerror}.") from None
    language = _language(sources[0])
    if any(part.calls and language not in part.calls for part in assignment.parts):
        cure = "Name one with --assignment." if assignment.built_in else f"Add `{language} = …`."
        raise MazevizError(f"{name}: the assignment has no call for {language.title()}. {cure}")
    kept = _affordable([*sources, *(file for file in files if file not in sources)])
    inside = [tuple(file.relative_to(folder) for file in some) for some in (sources, kept)]
    return Submission(name, folder, inside[0], inside[1], encoding)


def _language(source: Path) -> str:
    return language_of(source).name


def _text(source: Path) -> str:
    """Good enough to look for names in."""
    with source.open("rb") as file:
        text = file.read(LARGEST_SOURCE + 1).decode("latin-1")
    if source.suffix == ".ipynb" or re.match(r'\s*\{\s*"(cells|nbformat|metadata)"', text):
        raise MazevizError(
            f"{source} is a Jupyter notebook, not a program. Export it as a Python script, "
            "with File > Download or `jupyter nbconvert --to script`."
        )
    if len(text) > LARGEST_SOURCE:
        raise MazevizError(f"{source} is too large to be a program: the limit is 1 MB.")
    return text


def _files_in(folder: Path, private: set[Identity], named: set[str] | None) -> Iterator[Path]:
    """With `named`, only those folders are entered. A link could lead anywhere, so is left out."""
    with suppress(PermissionError):
        for path in sorted(folder.iterdir()):
            if path.name.startswith(".") or path.is_symlink() or identities([path]) & private:
                continue
            if path.is_file() and path.suffix not in _COMPILED and os.access(path, os.R_OK):
                yield path
            elif path.is_dir() and (named is None or path.name in named):
                if not (path / "pyvenv.cfg").exists():
                    yield from _files_in(path, private, None)


def _affordable(files: list[Path]) -> Iterator[Path]:
    room = MOST_BYTES
    for file in files[:MOST_FILES]:
        if (size := file.stat().st_size) <= room:
            room -= size
            yield file


def _sources_of_folder(name: str, files: list[Path], assignment: Assignment) -> list[Path]:
    programs = [file for file in files if file.suffix in (".py", ".java")]
    notebooks = [file for file in files if file.suffix == ".ipynb"]
    texts = {file: _text(file) for file in programs or notebooks}
    texts = {file: text for file, text in texts.items() if "org.junit" not in text}
    if not texts:
        raise MazevizError(f"{name}: this folder has no .py or .java file.")

    def fitness(file: Path) -> tuple[int, bool, bool]:
        """Does it define what is called; is it left alone by the others; does it look the part?"""
        calls = " ".join(part.calls.get(_language(file), "") for part in assignment.parts)
        defined = re.findall(r"(?:\bdef|\bclass)\s+(\w+)", texts[file])
        used = rf"(?:import|from)\s+{re.escape(file.stem)}\b"
        starts = re.search(r"__main__|void\s+main\b", texts[file]) or file.stem.lower() == "main"
        return (
            len(set(defined) & set(re.findall(r"\w+", calls))),
            not any(re.search(used, text) for text in texts.values()),
            bool(starts),
        )

    scores = {file: fitness(file) for file in texts}
    first, *others = sorted(texts, key=scores.__getitem__, reverse=True)
    if others and scores[others[0]] == scores[first] and (scores[first][0] or scores[first][2]):
        raise MazevizError(
            f"{name}: both {first.name} and {others[0].name} could be the answer. Name the file, "
            f"or for a whole class {Path(name, '*')}."
        )
    return [first, *(file for file in others if _language(first) == _language(file) == "java")]


class Copy:
    """A scratch folder with a copy of a submission, and any files that replace its own."""

    def __init__(self, submission: Submission, replaced: dict[Path, str]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="mazeviz-")).resolve()
        self._submission, self._replaced = submission, dict(replaced)
        self._clean: object = None

    def reset(self) -> None:
        """Take back whatever the last run wrote. Folders stay: the program may be in one."""
        if self._state() == self._clean:
            return
        for path in sorted(self.folder.rglob("*"), reverse=True):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            elif not any((self.folder / f).is_relative_to(path) for f in self._submission.files):
                path.rmdir()
        for file in self._submission.files:
            (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._submission.folder / file, self.folder / file)
        for file, text in self._replaced.items():
            (self.folder / file).write_text(text, encoding="utf-8")
        self._clean = self._state()

    def unstaged(self, message: str) -> str:
        return message.replace(f"{self.folder}{os.sep}", "")

    def put(self, file: Path, text: str) -> None:
        self._replaced[file], self._clean = text, None

    def _state(self) -> list[tuple[Path, int, int]]:
        found = [(path, path.lstat()) for path in self.folder.rglob("*")]
        return [(path, status.st_mtime_ns, status.st_size) for path, status in found]

    def close(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
