"""The time and memory that a command takes. The memory never reads below the caller's own."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from pathlib import Path

AKQ = [sys.executable, "-m", "trainer"]


def run(home: Path, *arguments: object) -> str:
    """What a command took."""
    began, environment = time.perf_counter(), os.environ | {"AKQ_HOME": str(home)}
    command = [*AKQ, *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, peak = time.perf_counter() - began, usage.ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"{seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB"
