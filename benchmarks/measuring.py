"""Runs a command, and measures it with all of its processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def measure(command: Sequence[str | Path], folder: Path, cache: Path) -> Cost:
    environment = {**os.environ, "TFCODEMOD_CACHE_DIR": str(cache)}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    sizes: list[int] = []
    ended = Event()
    sampler = Thread(target=_sample, args=(psutil.Process(process.pid), sizes, ended))
    sampler.start()
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    ended.set()
    sampler.join()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):  # 1 means that findings are left
        raise SystemExit(f"{command} ended with {process.returncode} in {folder}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, max([usage.ru_maxrss * 1024, *sizes]) / 1e6)


def _sample(process: psutil.Process, sizes: list[int], ended: Event) -> None:
    while not ended.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sizes.append(sum(member.memory_info().rss for member in family))
