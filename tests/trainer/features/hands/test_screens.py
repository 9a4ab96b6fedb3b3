import pytest
from textual import events

from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE


async def test_pasted_hands_and_a_typed_path_are_listed(history, launch):
    async with launch() as player:
        await player.press("g")
        assert "Press a to add" in player.sees
        player.app.post_message(events.Paste(RUN_TWICE + DEFENDED[:300]))
        await player.settle()
        await player.settle()
        assert "hand #501: it is cut short" in player.sees
        await player.press("escape")
        assert "You are BTN with QsQd" in player.sees and "not graded yet" in player.sees
        await player.press("escape", "a")
        player.app.post_message(events.Paste(f"'{history}'"))
        await player.press("enter", "shift+tab")
        assert "3 hands, 0 of 10 decisions graded" in player.sees
        first = next(row for row in player.rows if "Qs Qd" in row)
        assert "9c 5d 2s 3h 8d" in first and "60bb" in first


@pytest.mark.slow
async def test_a_hand_is_stepped_through_drilled_and_graded_again(graded, history, launch):
    async with launch() as player:
        await player.press("g", "shift+tab", "enter")
        assert "CO raises to 2.5bb" in player.sees and "blunder, lost" in player.sees
        await player.press("e")
        assert player.app.screen._explorer.state.to_call == pytest.approx(10)
        await player.press("escape", "enter")
        assert "you (BB call vs CO), villain (CO open)" in player.sees and "BLUNDER" in player.sees
        await player.press("d")
        asked = player.app.screen.drill.exercise.problem.question
        assert asked.to_call == pytest.approx(10) and " Qh " in asked.line
        await player.press("escape", "o", "tab", *"AcKc", "enter")
        assert "villain (as typed)" in player.sees
        await player.press("escape", "escape")
        assert "?? river fold lost" in player.sees


@pytest.mark.slow
async def test_a_typed_hand_is_graded_and_joins_the_list(launch):
    async with launch() as player:
        await player.press("y")
        typed = {"board": "AhKh4c7dQh", "oop.range": "JhTh, 9c9d", "ip.range": "AcKc, 5c5d"}
        typed |= {"pot": "10bb", "stack": "20bb", "cards": "JhTh", "seat": "oop", "street": "river"}
        for key, text in (typed | {"action": "check, bet 6.5bb, fold"}).items():
            player.app.screen._field(key).value = text
        await player.settle()
        await player.press("enter")
        await player.settle()
        assert "Assumed ranges: you (as typed)" in player.sees
        await player.press("space", "space")
        assert "BLUNDER" in player.sees
        await player.press("escape", "escape", "g")
        assert "Jh Th" in player.sees and "river blunder" in player.sees
