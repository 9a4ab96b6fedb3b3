from functools import partial

import pytest

from trainer.decks.catalogue import course
from trainer.decks.topic import quizzes
from trainer.ui.dialogs.reading import lesson_of

pytestmark = pytest.mark.slow


@pytest.fixture
def quiz(launch):
    return partial(launch, hands=2, seed=1)


def saved(context):
    return [record for record, _ in context.store.records()]


async def test_a_sum_is_typed_refused_corrected_and_answered_once(quiz, context):
    async with quiz("arithmetic", hands=1) as player:
        await player.press("3", "enter")
        assert "3 could mean 3% or odds of 3:1" in player.sees
        await player.press("[", "/", "enter")
        assert "'3[/' is not a share" in player.sees
        await player.press("escape", "9", "9")
        assert "= 99%" in player.sees
        assert not saved(context)
        await player.press("enter", "enter", "enter")
        (record,) = saved(context)
        assert "?? BLUNDER" in player.sees
        assert record.verdict.working[0].text in player.sees
        await player.press("space")
        assert "0% correct" in player.sees
        assert "you: 99%" in player.sees
        assert "EV lost" not in player.sees
        await player.press("enter")
        assert record.verdict.best not in player.sees
        await player.press("right")
        assert record.verdict.headline in player.sees


async def test_an_all_in_is_clicked_and_priced(quiz, context):
    async with quiz("all-in") as player:
        assert "Villain has 44+" in player.sees
        await player.click("Call 41")
        await player.press("c", "f")
        (record,) = saved(context)
        assert f"of the pot ({record.verdict.ev_lost:.2f} chips)" in player.sees
        assert "whole range" in player.sees
        await player.press("space", "f", "space")
        assert "EV lost  8.3% of the pot a hand" in player.sees
        assert len(saved(context)) == 2
        await player.press("enter", "f")
        assert saved(context)[-1].retry_of is not None


async def test_a_range_is_marked_by_class_cell_and_combo(quiz, context):
    async with quiz("defend-preflop") as player:
        await player.press("space", "enter")  # as if still held from the screen before
        assert "Mark the hands that continue first" in player.sees
        await player.press("1")
        assert "Continuing 34 of" in player.sees
        await player.click("middle pairs")
        await player.click("A9s")
        assert "Continuing 56 of" in player.sees
        await player.click("Ah9h")
        await player.press("tab", "enter", "enter")
        (record,) = saved(context)
        assert record.verdict.figures["combos"] == pytest.approx(55, abs=0.5)
        assert "The solver keeps" in player.sees
        assert "4.5 / (4.5 + 10.5) = 4.5 / 15 = 30%" in player.sees


async def test_due_cards_of_decks_and_quizzes_are_dealt_in_turn(launch, context, akq):
    akq("play", "akq", "--seat", "ip", "--hands", 1, "--seed", 38, "--json", typed="a\n")
    akq("play", "defend-flop", "--hands", 1, "--json", typed="air\n")
    async with launch() as player:
        await player.press("r")
        assert "Mistake 1/2" in player.sees
        await player.press("x", "space")
        assert "Continuing 0 of 565" in player.sees
        assert "60%" not in player.sees
        await player.press("1", "4", "enter")
        assert "✓ CORRECT" in player.sees
        await player.press("space")
        assert "✓ put right" in player.sees
        await player.press("escape", "p", "down", "down")
        assert "a rainbow flop: defended too little" in player.sees


async def test_home_offers_a_quiz_as_the_next_step(launch, context, monkeypatch):
    from_step_12 = [entry for entry in course() if entry.step >= 12]
    monkeypatch.setattr("trainer.app.home.course", lambda: from_step_12)
    monkeypatch.setattr("trainer.features.course.entry.course", lambda: from_step_12)
    async with launch() as player:
        assert "Next: step 12, Table arithmetic" in player.sees
        await player.press("n")
        assert "To pass: get" in player.sees
        await player.press("escape", "9", "9", "enter", "escape", "escape", "d")
        assert "0% correct in 1 question" in player.sees
        assert "Villain [" not in player.sees
        await player.press("v", "e", "h", "enter")
        assert "Question 1/50" in player.sees


async def test_each_lesson_fits_one_screen(launch):
    async with launch() as player:
        for each in quizzes().values():
            await player.app.push_screen(lesson_of(each))
            await player.settle()
            assert each.tagline in player.sees
            assert each.mark_text in " ".join(player.sees.replace("│", " ").split())
            await player.press("escape")


@pytest.mark.parametrize(
    ("name", "keys", "question"),
    [
        ("arithmetic", ("9", "enter"), "You"),
        ("all-in", ("c",), "Call 41"),
        ("defend-flop", ("1", "enter"), "Continuing"),
    ],
)
async def test_any_size_of_terminal(quiz, name, keys, question):
    async with quiz(name) as player:
        for seen in (question, "space next"):
            for size in ((20, 6), (60, 18), (200, 60)):
                await player.resize(*size)
            assert seen in player.sees
            await player.press(*keys)
