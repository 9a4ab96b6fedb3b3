import pytest

from tests.helpers import answer
from tests.trainer.features.course.test_steps import best, by_class, step
from tests.trainer.features.course.test_steps import player as willing

pytestmark = pytest.mark.slow


async def test_enter_starts_the_opening_which_leads_to_step_1(launch):
    async with launch() as player:
        await player.press("enter")
        assert "press b to bet" in player.sees
        assert not any(word in player.sees for word in ("IP", "OOP", "EV", "gto"))
        await player.press("b")
        assert "better card takes the pot" in player.sees and "EV" not in player.sees
        await player.press("space", "x", "space", "b", "space", "c", "space")
        assert "Roll 83" in player.sees
        await player.press("b", "space")
        assert "To pass" in player.sees
        await player.press("enter")
        assert "Step 1: Clairvoyance" in player.sees and "0/12" in player.sees


async def test_the_opening_can_be_skipped_and_replayed(launch):
    async with launch() as player:
        await player.press("enter", "escape")
        assert "0 of 24 steps passed" in player.sees
        await player.press("d", "home", "enter")
        assert "press b to bet" in player.sees


async def test_the_lesson_is_behind_a_hint_key_that_costs_the_point(launch):
    async with launch(size=(120, 40)) as player:
        await player.press("n", "enter", "question_mark")
        lesson = player.app.screen_stack[-2].topic.lesson[:30]
        assert "Words on this screen" in player.sees and lesson not in player.sees
        await player.press("escape")
        assert lesson not in player.sees
        await player.press("l")
        assert lesson in player.sees
        await player.press("escape", "b")
        assert "0/12" in player.sees and "does not count toward a pass" in player.sees
        await player.press("l", "escape", "space")
        await player.press(best(player.app.screen.drill.exercise.problem))
        assert "1/12" in player.sees


async def test_passing_is_an_event_and_enter_takes_the_next_step(launch, context):
    drill = step(context)
    while drill.source.standing.meter[0] < 11:
        drill.begin(drill.draw())
        problem = drill.exercise.problem
        answer(drill, willing()(problem))
    async with launch() as player:
        await player.press("n", "enter")
        assert "Test 2 of 2" in player.sees
        player.app.screen.view.submit(by_class(player.app.screen.drill.exercise.problem))
        await player.settle()
        await player.press("space")
        assert "✓ Passed  Step 1: Clairvoyance" in player.sees
        await player.press("enter", "enter")
        assert "Step 2: Price" in player.sees
        await player.press("escape")
        assert "✓━[2]─·" in player.sees and "1 of 24 steps passed" in player.sees


async def test_a_key_on_the_map_goes_straight_to_the_tests(launch):
    async with launch() as player:
        await player.press("x")
        assert "Test 1 of 2" in player.sees and "0/2" in player.sees
        await player.press("escape", "d", "down", "down", "x")
        assert "Step 3: AKQ" in player.sees and "The test" in player.sees


async def test_a_drill_with_no_bluffs_is_not_called_correct(launch):
    async with launch("clairvoyance", only="Q", hands=4) as player:
        await player.press(*["x", "space"] * 4)
        assert "your mixes are off" in player.sees and "100% correct" not in player.sees
        await player.press("p")
        assert "Progress" in player.rows[0]


async def test_like_mistakes_are_one_row_and_lead_to_a_drill_from_there(launch):
    async with launch("clairvoyance", only="Q", villain="nit", hands=2) as player:
        await player.press("x", "space", "x", "space")
        assert player.sees.count("Q check") == 1 and "×2" in player.sees
        await player.press("enter")
        assert "against nit, which folds too much" in player.sees
        await player.press("d")
        assert "against nit" in player.sees and "Hand 1/20" in player.sees
