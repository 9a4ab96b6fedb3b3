import subprocess
import sys

from tests.helpers import grader_of, play
from trainer.ui.dialogs.waiting import WaitingScreen


async def test_enter_starts_a_drill_and_home_then_shows_the_progress(launch):
    async with launch() as player:
        assert "Next: step 1, Clairvoyance" in player.sees
        await player.press("enter")
        assert "Hand 1/20" in player.sees
        await player.press("b", "escape", "escape")
        assert "1 hand ·" in player.sees
    async with launch() as tomorrow:
        assert "1 hand played" in tomorrow.sees


async def test_seat_and_length_can_be_changed(launch):
    async with launch() as player:
        await player.press("s", "h", "down", "enter")
        assert "You · OOP" in player.sees
        assert "Hand 1/50" in player.sees


async def test_the_summary_leads_through_each_mistake_to_a_retry(launch, context):
    async with launch("akqjt9", hands=3) as player:
        await player.press("x", "space", "b", "space", "1", "0", "0", "enter", "space")
        for text in (
            "743.49 chips",
            "EV lost per 100 hands",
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
        for text in ("OOP holds A, K or Q and may bet 50%", "Check, fold, call.", "EV lost "):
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


def test_home_needs_neither_numpy_nor_the_range_parser():
    program = (
        "import sys, trainer.cli, trainer.ui.app\n"
        "sys.exit(bool({'numpy', 'solver.ranges'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


async def test_a_progress_tick_as_the_wait_ends_is_harmless(launch, monkeypatch):
    ended, ready = [], WaitingScreen._ready
    monkeypatch.setattr(
        WaitingScreen, "_ready", lambda *both: (ended.append(both[0]), ready(*both))
    )
    async with launch("akq") as player:
        ended[0]._show_progress()
        assert "Your turn" in player.sees
