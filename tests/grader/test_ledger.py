"""Random sequences of runs, against a plain account of what each student has handed in. All are made up."""

import random
from itertools import count

import msgspec
import pytest

import exgen
from exgen.grader.attempts import counting
from exgen.grader.attribution import attribute
from exgen.grader.ledger import Ledger, merge
from exgen.grader.register import Register
from exgen.grader.submissions import Received, Submission, sheet_work

STUDENTS = ["a@example.com", "b@example.com", "c@example.com"]
PARTS = ["1a", "1b", "1c", "2a", "2b"]


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    root = tmp_path_factory.mktemp("ledger")
    (root / "roster.txt").write_text("\n".join(STUDENTS))
    exgen.make(roster=root / "roster.txt", seed=1, out=root / "set")
    return exgen.add(root / "set", resits=STUDENTS[:2]).key


class Desk:
    """A lecturer's files and grades folder, with no disk."""

    def __init__(self, key, seed):
        self.key, self.register, self.rng = key, Register(key), random.Random(seed)
        self.files, self.ledger, self.serial = {}, Ledger(), count()

    def write(self, path, time, *, made_up=False):
        """Every answer is unlike any other, so it can be traced."""
        rng, sheet = self.rng, self.rng.choice(self.key.sheets)
        parts = rng.sample(PARTS, rng.choice([1, 2, 5, 5]))
        answers = {
            part: "" if at and rng.random() < 0.2 else str(next(self.serial)) for at, part in enumerate(parts)
        }
        work = sheet_work(sheet.code, answers, {})
        self.files[path] = Submission(path, work, (sheet.student,), time=time, made_up=made_up)
        return sheet, answers

    def grade(self, *roots):
        received = [
            Received(path, "", (msgspec.structs.replace(one, source=path),))
            for path, one in sorted(self.files.items())
            if path in roots or path.rpartition("/")[0] in roots
        ]
        merged = merge(self.ledger, received, set(roots), self.register)
        self.ledger = msgspec.json.decode(msgspec.json.encode(merged.ledger), type=Ledger)
        claims = attribute(self.ledger.submissions, self.register)
        return {
            (student, part): (found.work.sheet, found.work.answers[part])
            for student in STUDENTS
            for found in counting([one for one in claims if one.student.id == student], set(PARTS)).values()
            for part in found.work.answered
        }

    def grade_again(self):
        """Any of the files or folders, perhaps as a second download."""
        folders = sorted({path.rpartition("/")[0] for path in self.files})
        if self.rng.random() < 0.3:
            old, new = self.rng.choice(folders), f"/copy{next(self.serial)}"
            for path, one in list(self.files.items()):
                if path.startswith(f"{old}/"):
                    self.files[new + path.removeprefix(old)] = msgspec.structs.replace(one, time=99)
            return self.grade(new)
        roots = [*folders, *self.files]
        return self.grade(*self.rng.sample(roots, self.rng.randint(1, min(3, len(roots)))))


@pytest.mark.parametrize("seed", range(80))
def test_each_part_has_its_latest_answer_whatever_is_graded_again(key, seed):
    desk, on_sheet, sitting = Desk(key, seed), {}, {}
    codes = [sheet.code for sheet in key.sheets]  # A resit's sheet comes later, and counts.
    for step in range(12):
        path = desk.rng.choice(["/inbox/answers.txt", f"/late{step}/answers.txt"])
        sheet, answers = desk.write(path, step)
        on_sheet |= {(sheet.code, part): typed for part, typed in answers.items()}
        for place in ((sheet.student, part[0]) for part in answers):
            sitting[place] = max(sheet.code, sitting.get(place, sheet.code), key=codes.index)
        expected = {
            (student, part): (code, typed)
            for (student, problem), code in sitting.items()
            for part in PARTS
            if part[0] == problem and (typed := on_sheet.get((code, part)))
        }
        assert desk.grade(path) == expected
        for _ in range(2):
            assert desk.grade_again() == expected


@pytest.mark.parametrize("seed", range(80))
def test_unchanged_files_change_nothing_and_nobody_is_lost(key, seed):
    desk, before, real = Desk(key, seed), {}, {}
    rng = desk.rng
    for _ in range(12):
        folder, is_trial = rng.choice(["/in", "/late"]), rng.random() < 0.2
        touched = set()
        for name in rng.sample("abcde", rng.randint(1, 3)):
            path = f"{folder}/{name}.txt"
            if rng.random() < 0.2 and path in desk.files and len(desk.files) > 1 and not is_trial:
                touched.add(desk.files.pop(path).signed[0])
            else:
                touched.add(desk.write(path, rng.randrange(3), made_up=is_trial)[0].student)
        after = desk.grade(folder)
        for student in real:
            old, new = (
                {at: one for at, one in marks.items() if at[0] == student} for marks in (before, after)
            )
            assert new
            if student not in touched:
                assert {at: one for at, one in old.items() if one[1] in real[student]}.items() <= new.items()
            elif is_trial and all(one[1] in real[student] for one in old.values()):
                assert {one[1] for one in new.values()} <= real[student]
        for one in desk.files.values():
            if not one.made_up:
                real.setdefault(one.signed[0], set()).update(*(work.answers.values() for work in one.work))
        for _ in range(2):
            assert desk.grade_again() == after
        before = after
