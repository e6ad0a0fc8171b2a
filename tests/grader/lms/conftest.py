import csv
import shutil
from pathlib import Path

import pytest

import exgen

QUIZ = Path(__file__).parent / "moodle_quiz"


class Course:
    """A scratch folder with the Moodle quiz's downloads and its set."""

    def read(self, name):
        with Path(name).open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream))

    def write(self, name, rows, **dialect):
        with Path(name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, **dialect).writerows(rows)
        return name

    def grade(self, *paths, **options):
        return exgen.grade(paths, **options)

    def notes(self, results, concern):
        return [note for note in results.review if note.concern == concern]

    def upload(self, name):
        return self.read(f"sets/quiz/grades/gradebook/{name}.csv")

    def answer_file(self, student="", *, right=True):
        """Worth 2 points, or none."""
        inverse = "[[1/3, -1/2], [-1/2, 1]]" if right else "[[9, 8], [8, 9]]"
        return f"sheet: TTBX-ERP2\nstudent: {student}\n1a: {inverse}\n"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(QUIZ, tmp_path / "course"))
    Path("sets/quiz").mkdir(parents=True)
    Path("key.json").rename("sets/quiz/key.json")
    return Course()
