import pytest

from tests.helpers import grader_of, play

pytestmark = pytest.mark.slow


async def test_a_flawed_villain_is_picked_in_decks_and_exploited(launch):
    async with launch() as player:
        await player.pick("akqjt9")
        await player.press("v")
        assert "station" in player.sees
        assert "maniac" not in player.sees
        await player.press("down", "enter", "f", "m", "enter")
        assert "against nit at 75%" in player.sees
        # Rolls are on, but a jack should always bluff this villain, so its roll is not shown.
        assert player.app.screen.drill.exercise.roll and "Roll " not in player.sees
        await player.press("x")
        assert "Equilibrium" in player.sees
        await player.press("escape")
        assert "of what the villain's flaws were worth" in player.sees


async def test_the_chooser_opens_on_the_present_villain(launch):
    async with launch() as player:
        await player.pick("akqjt9")
        await player.press("v", "down", "enter", "v", "enter")
        assert "Villain [nit]" in player.sees
        await player.press("v", "up", "enter")
        assert "Villain [gto]" in player.sees


async def test_a_mystery_shows_no_grade_until_it_is_named(launch):
    async with launch("akqjt9", size=(120, 40), villain="mystery", hands=2) as player:
        for key in ("a", "space", "a"):
            await player.press(key)
            assert not any(clue in player.sees for clue in ("nit", "station", "??", "★", "worth"))
        assert "of 2 bets" in player.sees
        await player.press("enter", "enter")
        assert "Who was it?" in player.sees
        assert "↑↓ pick" in player.sees and "enter choose" not in player.sees
        await player.press("down", "enter")
        assert ": it was " in player.sees
        assert "J all-in" in player.sees


async def test_the_shark_says_that_it_sees_cards_and_what_it_noticed(launch, context):
    async with launch("clairvoyance", villain="shark") as player:
        assert "shown your card after each hand" in player.sees
    play(context, grader_of("clairvoyance"), lambda _: "b50", seat="ip", villain="shark", hands=40)
    async with launch("clairvoyance", villain="shark") as player:
        assert "so it calls more with the king." in player.sees


async def test_both_scores_are_seen_together(launch, context):
    play(context, grader_of("clairvoyance"), lambda _: "b50", seat="ip", hands=60, seed=1)
    async with launch(size=(120, 40)) as player:
        await player.press("d")
        assert "lost 0.0%, leak 17%" in player.sees
        await player.press("enter", "x", "escape")
        for text in (
            "of the pot a hand",
            "Too few hands",
            "you always bluffed with",
            "actual",
            "expected",
        ):
            assert text in player.sees
        await player.press("escape", "escape", "p", "down")
        assert "you always bluffed with" in player.sees


async def test_the_run_is_reached_from_the_ladder_and_asks_for_a_read(launch):
    async with launch() as player:
        await player.press("a", "end", "enter")
        assert "has one flaw" in player.sees and "Sound play calls with" in player.sees
        await player.press("enter")
        assert "pick exactly that many" in player.sees
        await player.press("1", "enter")
        assert "Sound play never does" in " ".join(player.sees.split())
        await player.press("space")
        assert "villain 1, hand 1/8" in player.sees
