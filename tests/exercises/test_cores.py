import os
import shutil
import sys

import pytest

import exgen
from exgen.exercises import cores
from exgen.exercises.progress import silent

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares the work")


def share_even_small_runs(monkeypatch):
    monkeypatch.setattr(cores, "FEWEST_ITEMS", 2)
    monkeypatch.setattr(cores, "SHARE", 3)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})


def test_other_processes_do_the_work_and_their_errors_come_back(monkeypatch):
    share_even_small_runs(monkeypatch)
    done = cores.on_cores(lambda some: [(item, os.getpid()) for item in some], range(10), silent, "")
    assert [item for item, _ in done] == list(range(10)) and os.getpid() not in {pid for _, pid in done}
    with pytest.raises(ZeroDivisionError):
        cores.on_cores(lambda some: [1 / (item - 7) for item in some], range(10), silent, "")


def test_several_cores_write_what_one_does(tmp_path, monkeypatch):
    def run():
        exgen.make(n=8, seed=1, out="set")
        if not (tmp_path / "in").exists():
            exgen.simulate("set", "in")
        exgen.grade("in", set_dir="set")
        # A workbook holds the time at which it was written.
        files = {path: path.read_bytes() for path in tmp_path.glob("set/**/*.*") if path.suffix != ".xlsx"}
        shutil.rmtree("set")
        return files

    monkeypatch.chdir(tmp_path)
    on_one = run()
    share_even_small_runs(monkeypatch)
    assert run() == on_one and len(on_one) > 32
