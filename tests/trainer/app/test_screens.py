import subprocess
import sys
import threading

import pytest

from solver.toy.engine import ToyEngine
from tests.helpers import grader_of, play
from trainer.features.review.entry import Review
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.drill_screen import DrillScreen
from trainer.ui.table.view import TableView

pytestmark = pytest.mark.slow


async def test_enter_starts_a_drill_and_home_then_shows_the_progress(launch):
    async with launch() as player:
        assert "Next: step 1, Clairvoyance" in player.sees
        await player.press("d", "enter")
        assert "Hand 1/20" in player.sees
        await player.press("b", "escape", "escape", "escape")
        assert "1 hand played" in player.sees
    async with launch() as tomorrow:
        assert "1 hand played" in tomorrow.sees


async def test_a_setting_opens_decks_from_home_and_lasts(launch):
    async with launch() as player:
        await player.press("s", "s", "escape", "h", "down", "enter")
        assert "You · OOP" in player.sees
        assert "Hand 1/50" in player.sees


async def test_the_summary_leads_through_each_mistake_to_a_retry(launch, context):
    async with launch("akqjt9", hands=3) as player:
        await player.press("x", "space", "b", "space", "1", "0", "0", "enter", "space")
        for text in (
            "7.43% of the pot",
            "EV lost a hand",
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
        assert not any(clue in player.sees for clue in ("29.1", "★", "Villain · OOP · "))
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


async def test_help_gives_rules_keys_and_terms_and_does_not_stack(launch):
    async with launch("kuhn", size=(120, 50)) as player:
        await player.press("question_mark", "question_mark")
        for text in (
            "holds A, K or Q. It may bet 50%",
            "Go all-in.",
            "EV lost ",
        ):
            assert text in player.sees
        await player.press("escape")
        assert "Hand 1/20" in player.sees


async def test_ctrl_c_quits_and_keeps_the_decision(launch, context):
    async with launch("akq") as player:
        await player.press("x")
        await player.pilot.press("ctrl+c")
    assert player.app.return_code == 0
    assert context.store.stats.tallies()[0].tally.decisions == 1


async def test_every_screen_survives_any_size(launch):
    async with launch("akqjt9", hands=1) as player:
        for key, text in [
            ("up", "Your turn"),
            ("enter", "BLUNDER"),
            ("space", "Frequencies"),
            ("enter", "went wrong"),
            ("escape", "Frequencies"),
            ("escape", "Decks"),
        ]:
            await player.press(key)
            for size in [(1, 1), (20, 8), (57, 15), (250, 70), (80, 24)]:
                await player.resize(*size)
            assert text in player.sees


def test_home_needs_no_numpy():
    program = "import sys, trainer.cli, trainer.app.app; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


async def test_a_wait_that_is_cancelled_as_it_ends_does_nothing_more(launch):
    async with launch() as player:
        results, may_finish = [], threading.Event()
        wait_for(player.app, "Slow", lambda _: may_finish.wait(30), results.append)
        await player.pilot.pause()
        dialog = player.app.screen
        await player.pilot.press("escape")
        may_finish.set()
        dialog.action_close(True)
        dialog._show_progress()
        await player.settle()
        assert not results
        assert "Decks" in player.sees


async def test_the_key_bar_and_the_help_come_from_the_bindings(launch):
    async with launch("akq", size=(120, 60)) as player:
        assert "a all-in" in player.rows[-1] and "w why" not in player.rows[-1]
        await player.press("x")
        assert "a all-in" not in player.rows[-1] and "w why" in player.rows[-1]
        await player.press("question_mark")
        for binding in (*TableView.BINDINGS, *DrillScreen.BINDINGS):
            assert binding.tooltip in player.sees or binding.action == "hint"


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
