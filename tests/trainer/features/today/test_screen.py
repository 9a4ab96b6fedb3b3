import pytest

from tests.helpers import grader_of, play
from trainer.app.home import MENU
from trainer.drill.source import CannotAskError
from trainer.features.ladder.opponents import ladder
from trainer.features.review.source import ReviewSource

pytestmark = pytest.mark.slow


async def test_home_shows_every_line_whole_and_no_key_has_two_meanings(launch):
    async with launch() as player:
        items = [item for group in MENU for item in group]
        assert all(item.tagline in player.sees for item in items)
        keys = [binding.key for binding in player.app.screen.BINDINGS]
        assert len(keys) == len(set(keys)) and set("shxmovnleyrp") <= set(keys)


async def test_a_medal_shows_in_the_summary_on_the_ladder_and_on_home(launch):
    async with launch() as player:
        await player.press("a")
        assert all(opponent.full_title in player.sees for opponent in ladder().values())
        await player.press("down", "down", "enter")
        assert "Score 0, bronze at 50" in player.sees
        for _ in range(16):
            await player.press(
                "c" if "IP · A" in player.sees or "OOP · A" in player.sees else "f", "space"
            )
        assert "Gold medal" in player.sees
        await player.press("escape")
        assert "Honest, one card  ● gold" in player.sees
        await player.press("escape")
        assert "1 gold; next: Station, one card" in player.sees


async def test_a_mistake_that_cannot_be_asked_does_not_stop_the_day(launch, context, monkeypatch):
    def refuse(*_):
        raise CannotAskError("It cannot be retried.")

    play(context, grader_of("akqjt9"), lambda _: "b400", seat="ip", hands=1, seed=38)
    monkeypatch.setattr(ReviewSource, "draw", refuse)
    async with launch() as player:
        assert "1 mistake, 5 puzzles and a match" in player.sees
        await player.press("t")
        assert "puzzle 1 of 5" in player.sees
