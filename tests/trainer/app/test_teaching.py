import pytest

from trainer.decks.catalogue import built_in_decks
from trainer.ui.dialogs.reading import lesson_of

pytestmark = pytest.mark.slow


async def test_a_verdict_says_why_and_a_key_opens_the_arithmetic(launch):
    async with launch("akqjt9") as player:
        await player.press("x", "space", "b")
        assert "Too small: bet 124% of the pot." in player.sees
        await player.press("w")
        for text in ("The villain holds", "Bet 50% is worth 123.3% of the pot", "all-in"):
            assert text in player.sees
        await player.press("escape")
        assert "MISTAKE" in player.sees


async def test_home_offers_the_course_and_then_the_cards_that_are_due(launch):
    async with launch() as player:
        await player.press("n")
        assert "OOP always holds the king" in player.sees
        await player.press("enter", "x", "space", "f", "space", "x", "escape", "escape")
        assert "Retry 1 mistake" in player.sees
        await player.press("n")
        assert "Mistake 1/" in player.sees
        assert "Your turn" in player.sees
        await player.press("escape")
        assert "Decks" in player.sees


async def test_every_lesson_fits_one_screen(launch):
    async with launch() as player:
        for deck in built_in_decks():
            await player.app.push_screen(lesson_of(deck))
            await player.settle()
            assert player.app.screen.query_one("VerticalScroll").max_scroll_y == 0, deck.name
            assert "To pass" in player.sees
            await player.app.pop_screen()


async def test_the_explorer_shows_a_best_response_at_once(launch):
    async with launch() as player:
        await player.pick("clairvoyance")
        await player.press("e", "enter")
        assert "check: 67%" in player.sees
        await player.press("enter", "plus", "plus", "plus")
        assert "call: 80%" in player.sees
        assert "IP's best response gains 3.3% of the pot a hand" in player.sees
        await player.press("0")
        assert "call: 67%" in player.sees


async def test_own_decks_are_listed_and_a_broken_one_is_named(launch, home):
    (home / "decks").mkdir()
    (home / "decks" / "good.toml").write_text('title = "[b]Mine"\ncards = "AK"\npot = 1\nstack = 1')
    (home / "decks" / "bad.toml").write_text("pott = 1")
    async with launch() as player:
        await player.press("d")
        assert "pott" in " ".join(each.message for each in player.app._notifications)
        player.app.clear_notifications()
        await player.press("end")
        assert "[b]Mine" in player.sees


async def test_an_own_flop_deck_is_listed_with_its_streets(launch, home):
    (home / "decks").mkdir()
    flop = 'board = "Kc8s4h"\npot = 1\nstack = 9\n[ip.turn]\nbets = [50]'
    (home / "decks" / "flop.toml").write_text(flop)
    async with launch() as player:
        await player.press("d", "end")
        assert "Three rounds of betting" in player.sees
