"""The passes over a whole database."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psutil
import pytest

from solver.errors import InputError
from solver.game.footprint import LowMemoryError
from solver.progress import Progress, quiet
from tests.trainer.features.hands.dealer import deal
from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE
from trainer.decks.catalogue import load_deck
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.features.hands import as_played, preflop_grading, workers
from trainer.features.hands.backlog import Backlog
from trainer.features.hands.files import pasted
from trainer.features.hands.gradings import GradedDecision
from trainer.features.hands.jobs import Judged, Unsolved
from trainer.features.hands.reading import read_into
from trainer.features.hands.spots import by_position
from trainer.features.hands.store import HandStore


@pytest.fixture
def dealt(context):
    """Some saved hands, largest flop first."""
    store = HandStore(context.store)
    read_into(store, [pasted("".join(deal(seed).text for seed in range(30)))])
    hands = [saved for saved in store.hands(store.listed()) if not saved.reason]
    return sorted(hands, key=lambda saved: -saved.hand.flop_pot / saved.hand.big_blind)


def test_a_run_takes_large_flops_first_stops_in_time_and_goes_on(context, dealt, monkeypatch):
    now, solved, shown = [datetime(2027, 3, 1, tzinfo=UTC)], [], []

    def takes_a_minute(job, report):
        now[0] += timedelta(minutes=1)
        report(Progress("Solving"))
        solved.append(job)
        if len(solved) in (2, 3):
            raise (InputError if len(solved) == 2 else LowMemoryError)("too large")
        return Judged(load_deck("kuhn"), "", [], [], [])

    def run(minutes):
        graded, timed = [], replace(context, clock=lambda: now[0])
        Backlog(timed, minutes=minutes, cores=1).run(shown.append, graded.append)
        return graded

    monkeypatch.setattr(preflop_grading, "grade_preflop", lambda *_: 0)
    monkeypatch.setattr(as_played, "judge", takes_a_minute)
    assert [len(run(minutes)) for minutes in (0, 0.5)] == [0, 1]
    assert [(saved.reason, saved.is_graded) for saved in run(2.5)] == [
        ("too large", False),
        (None, False),  # Memory may be free the next time, so it still waits.
    ]
    assert len(run(99)) == len(dealt) - 2 > 0 and run(99) == []
    pots = [job.spot.played.pot for job in solved]
    assert pots == sorted(pots, reverse=True) and all(job.is_quick for job in solved)
    assert f"1 of {len(dealt) - 2} done, about {len(dealt) - 3} min left" in {
        e.detail for e in shown
    }


def test_full_solves_take_the_largest_doubt_first_and_leave_what_cannot_matter(context, dealt):
    for saved, doubt in zip(dealt, (0.2, 0.0, 3.0, 0.002), strict=False):
        graded = GradedDecision("", "flop", "bluffing", "x", "x", 0.0, "correct", doubt=doubt)
        grading = by_position(saved.hand, shipped_ranges()).grading(1, decisions=(graded,))
        HandStore(context.store).save_grading(saved, grading, ())
    assert Backlog(context).full_pass() == [dealt[2].hand.key, dealt[0].hand.key]


def test_no_more_solves_run_at_once_than_memory_holds(monkeypatch):
    running, most = [], []

    class Instant:
        bytes_held = 0

        def __init__(self, finished):
            self.finished = finished

        def start(self, job, threads):
            running.append(job)
            most.append((len(running), threads))
            self.finished.put((self, Unsolved("")))

        def stop(self):
            pass

    monkeypatch.setattr(workers, "_Worker", Instant)
    monkeypatch.setattr(workers, "_bytes_needed", lambda gigabytes: gigabytes * 10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5 * 10**9))
    for job, _ in workers.solve_apart([9, 2, 2, 2, 1, 1, 1, 1, 1], 8, lambda: None):
        assert sum(running) <= 4 or running == [9]
        running.remove(job)
    assert most[:3] == [(1, 8), (1, 4), (2, 4)] and most[-1] == (4, 2)


@pytest.mark.slow
def test_a_first_pass_says_its_margin_and_is_retried_as_it_was(history, akq, akq_json, context):
    (quick,) = akq_json("hands", history, "--grade", "all", "--quick")
    assert sorted(quick["graded_now"]) == ["501", "HD502"] and quick["quick"] == 2
    assert not (context.folders.cache / "solutions").exists()
    first = [e for e in quick["decisions"] if e["id"] == "501" and e["street"] != "preflop"]
    assert all(each["quick"] and each["margin"] > 0.05 for each in first)
    told = akq("hands", "--grade", "501", "--quick").stdout
    assert "The first pass may be out" in told and "too close to call. The first" in told
    _, retried, *_ = akq_json("review", "--all", typed="f\n")
    assert retried["margin"] in [each["margin"] for each in quick["decisions"] if each["quick"]]

    (full,) = akq_json("hands", "--grade", "501")
    second = [each for each in full["decisions"] if each["street"] != "preflop"]
    for rough, exact in zip(first, second, strict=True):
        assert not (exact["quick"] or exact["too_close"])
        assert abs(rough["ev_lost"] - exact["ev_lost"]) <= rough["margin"]
    store = HandStore(context.store)
    fold = store.decisions(store.listed("501")[0])[-1]
    assert (fold.role, fold.grade, fold.is_quick) == ("value", "blunder", False)


@pytest.mark.slow
def test_a_run_that_is_stopped_keeps_its_grades_and_ends_its_workers(history, context):
    def interrupt(_):
        raise KeyboardInterrupt

    store, before = HandStore(context.store), psutil.Process().children()
    read_into(store, [pasted(f"{DEFENDED}\n{RUN_TWICE}")])
    with pytest.raises(KeyboardInterrupt):
        Backlog(context, cores=2).run(quiet, interrupt)
    assert psutil.Process().children() == before
    assert len(Backlog(context).first_pass()) == 1


def test_the_summary_lists_ten_hands_unless_asked_for_all(dealt, akq):
    assert "and 20 more" in (summary := akq("hands").stdout)
    assert len(akq("hands", "--list").stdout.splitlines()) == len(summary.splitlines()) + 19
