import subprocess
import sys
import threading

import pytest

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
        assert "in 1 practice hand" in player.sees
    async with launch() as tomorrow:
        assert "in 1 practice hand" in tomorrow.sees


async def test_a_setting_opens_decks_from_home_and_lasts(launch):
    async with launch() as player:
        await player.press("s", "s", "escape", "h", "down", "enter")
        assert "You · OOP" in player.sees
        assert "Hand 1/50" in player.sees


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
