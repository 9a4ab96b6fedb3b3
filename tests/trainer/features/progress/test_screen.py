import pytest

from tests.helpers import grader_of, play

pytestmark = pytest.mark.slow


async def test_progress_shows_trend_concepts_and_habits_and_opens_a_drill(launch, context):
    play(context, grader_of("akqjt9"), lambda _: "b100", seat="ip", hands=3, seed=38)
    async with launch(size=(120, 40)) as player:
        await player.press("p")
        for text in (
            "% of the pot a hand",
            "value sizing",
            "decisions",
            "with the king (IP, after",
        ):
            assert text in player.sees
        await player.press("enter", "enter")
        assert "40.0%  J bet 100%" in player.sees
