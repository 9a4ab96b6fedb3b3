import re

import pytest

from trainer.decks.catalogue import load_deck
from trainer.ui.destinations import Explore

pytestmark = pytest.mark.slow


async def explore(player, name):
    player.app.go(Explore(load_deck(name)))
    await player.settle()
    await player.settle()


async def test_every_action_and_equity_shows_at_once(launch):
    async with launch() as player:
        await explore(player, "akqjt9")
        await player.press("down")
        for row in (
            r"▶K +80%",
            r"check +54% +0% +80.00",
            r"bet 29% +20% +100% +85.08★",
            "-120.00",
        ):
            assert re.search(row, player.sees), row


async def test_a_drill_from_here_deals_the_game_on_show(launch):
    async with launch() as player:
        await explore(player, "price")
        await player.press("enter", "d")
        assert "Call 30 to win 70" in player.sees


async def test_a_supposed_strategy_is_played_against_from_the_other_seat(launch):
    async with launch() as player:
        await explore(player, "akq")
        await player.press("minus", "d")
        assert "against supposed" in player.sees and "You · OOP" in player.sees


@pytest.mark.parametrize("key", ["plus", "minus"])
async def test_on_a_turn_supposing_is_not_offered_and_says_why(launch, key):
    async with launch() as player:
        await explore(player, "turn-draw")
        assert "suppose" not in player.sees
        await player.press(key)
        assert "work only in river decks and toy games" in player.sees


async def test_a_strategy_is_built_from_a_turn(launch):
    async with launch() as player:
        await explore(player, "turn-draw")
        await player.press("u")
        await player.press("x", "enter")
        assert "It loses" in player.sees
