"""Share a long run among the machine's cores, with the same results as on one."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

from .progress import Progress

T = TypeVar("T")
R = TypeVar("R")

# Below this, starting processes saves less than a second or two.
FEWEST_ITEMS = 1500
SHARE = 250
# Each process holds its own copy of much of the set.
MOST_PROCESSES = 4

_share_at: Callable[[int], list[Any]]


def on_cores(
    task: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T], progress: Progress, label: str
) -> list[R]:
    """`task` gives one result for each item of any run of them. Its only side effects may be on files."""
    # Only forked processes inherit the task, and forking is safe only on Linux.
    processes = min(len(os.sched_getaffinity(0)), MOST_PROCESSES) if sys.platform == "linux" else 1
    if processes == 1 or len(items) < FEWEST_ITEMS:
        return _collected(task(items), items, progress, label)

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    def share_at(start: int) -> list[R]:
        return list(task(items[start : start + SHARE]))

    pool = ProcessPoolExecutor(processes, get_context("fork"), _start_worker, (share_at,))
    try:
        shares = pool.map(_work, range(0, len(items), SHARE))
        return _collected(chain.from_iterable(shares), items, progress, label)
    finally:
        pool.shutdown(cancel_futures=True)


def _collected(results: Iterable[R], items: Sequence[Any], progress: Progress, label: str) -> list[R]:
    return [result for _, result in zip(progress(items, label), results, strict=True)]


def _start_worker(share_at: Callable[[int], list[Any]]) -> None:
    global _share_at
    _share_at = share_at
    # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(start: int) -> list[Any]:
    return _share_at(start)
