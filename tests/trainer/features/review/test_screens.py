import threading

import pytest

from solver.toy.engine import ToyEngine
from tests.helpers import grader_of, play
from trainer.features.review.entry import Review

pytestmark = pytest.mark.slow


async def test_the_summary_leads_through_each_mistake_to_a_retry(launch, context):
    async with launch("akqjt9", hands=3) as player:
        await player.press("x", "space", "b", "space", "1", "0", "0", "enter", "space")
        for text in (
            "EV lost  7.4% of the pot a hand",
            "correct 1",
            "mistake 1",
            "blunder 1",
        ):
            assert text in player.sees
        assert "Frequencies" in player.sees
        assert player.sees.index("15.1%  K bet 100%") < player.sees.index("7.2%  A bet 50%")

        await player.press("enter")
        assert "This is where it went wrong" in player.sees
        await player.press("right")
        assert "BLUNDER" in player.sees
        await player.press("right")
        assert "Villain · OOP · " in player.sees

        await player.press("t")
        assert "Your turn" in player.sees
        assert not any(clue in player.sees for clue in ("29%", "★", "Villain · OOP · "))
        await player.press("3", "0", "enter")
        assert "CORRECT" in player.sees
        await player.press("space")
        assert "Mistake 2/2" in player.sees
        assert "Your turn" in player.sees
        await player.press("escape")
        assert player.sees.count("✓ put right") == 1
        assert context.store.stats.tallies()[0].tally.decisions == 3


async def test_review_reopens_earlier_mistakes(launch, context):
    play(context, grader_of("akqjt9"), lambda _: "b100", seat="ip", hands=3, seed=38)
    async with launch() as player:
        await player.press("r", "escape")
        assert "40.0%  J bet 100%" in player.sees
        await player.press("t", "x", "escape")
        assert "1/3 put right" in player.sees


async def test_retrying_after_typed_sizes_solves_off_the_event_loop(launch, context, monkeypatch):
    grader = grader_of("akqjt9-raises")
    play(context, grader, lambda q: "f" if q.to_call else "b37", seat="oop", hands=40, seed=1)
    mistake = next(m for m in context.store.mistakes() if "b37" in m.record.question.line)
    threads, reply_to = [], ToyEngine.reply_to

    def noting(*arguments):
        threads.append(threading.current_thread())
        return reply_to(*arguments)

    monkeypatch.setattr(ToyEngine, "reply_to", noting)
    context.graders.clear()
    async with launch() as player:
        player.app.go(Review([mistake]))
        await player.settle()
        await player.settle()
        assert "Villain raises to" in player.sees and "f  Fold" in player.sees
    assert threads and threading.main_thread() not in threads
