import threading
from types import SimpleNamespace

import numba
import pytest

from solver.jit.waiting import while_compiling
from solver.progress import solving


def test_the_time_left_follows_the_gap_and_the_pace():
    run, now, told = SimpleNamespace(iterations=0, gap=float("inf")), [0.0], []
    on_step = solving(told.append, run, 1e-3, clock=lambda: now[0])
    on_step()
    run.iterations, run.gap, now[0] = 100, 1e-3 * 2 ** (1 / 0.6), 50.0
    on_step()
    run.iterations, now[0] = 180, 90.0
    on_step()
    assert [each.detail for each in told] == [
        "iteration 0",
        "iteration 100, exploitable by 0.32%, about 50 s left",
        "iteration 180, exploitable by 0.32%, about 10 s left",
    ]
    assert [each.done for each in told] == pytest.approx([0, 0.5, 0.9])


def test_compiling_is_announced_only_when_it_happens():
    double, told, heard = numba.njit(lambda x: 2 * x), [], threading.Event()

    def report(progress):
        told.append(progress.stage)
        heard.set()

    assert while_compiling(lambda: (double(2), heard.wait(30)), report) == (4, True)
    assert set(told) == {"Compiling"}
    heard.clear()
    assert while_compiling(lambda: (double(3), heard.wait(0.3)), report) == (6, False)
