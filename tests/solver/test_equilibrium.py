import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from solver.equilibrium import NotPreparedError
from solver.game.lines import read_line
from tests.helpers import fresh_grader
from trainer.decks.catalogue import load_deck


@pytest.fixture
def equilibrium():
    return fresh_grader(load_deck("akqjt9-raises")).equilibrium


def test_looking_up_never_solves(equilibrium):
    state = read_line(equilibrium.start, "b37 r100 c").parent.parent
    assert not equilibrium.is_prepared(state.children[2])
    with pytest.raises(NotPreparedError):
        equilibrium.strategy(state)
    with pytest.raises(NotPreparedError):
        equilibrium.responses[0].values(state)
    equilibrium.prepare(state.children[2])
    assert equilibrium.strategy(state).sum(0) == pytest.approx(1)


def test_workers_that_want_one_size_solve_it_once_and_hold_up_no_look_up(equilibrium, monkeypatch):
    solved, reply_to = [], equilibrium.engine.reply_to
    is_solving, may_finish = threading.Event(), threading.Event()

    def slowly(after, *rest):
        solved.append(after.key)
        is_solving.set()
        may_finish.wait(30)
        return reply_to(after, *rest)

    monkeypatch.setattr(equilibrium.engine, "reply_to", slowly)
    after = read_line(equilibrium.start, "b37")
    with ThreadPoolExecutor(3) as pool:
        workers = [pool.submit(equilibrium.prepare, after) for _ in range(3)]
        is_solving.wait(30)
        assert equilibrium.strategy(equilibrium.start).any()
        assert not equilibrium.is_prepared(after)
        may_finish.set()
    assert [worker.result() for worker in workers] == [None] * 3
    assert solved == ["b37"]
