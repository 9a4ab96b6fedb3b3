import pytest

from tests.helpers import grader_of
from trainer.decks.catalogue import load_deck
from trainer.features.builds.draft import Draft
from trainer.features.builds.entry import Build
from trainer.features.builds.source import build_at
from trainer.features.progress.entry import History
from trainer.features.review.entry import Review


async def go(player, destination):
    player.app.go(destination)
    await player.settle()
    await player.settle()


def answers(context):
    return [record.answer for record, _ in context.store.records()]


@pytest.mark.slow
async def test_a_player_adjusts_tries_again_and_reviews(launch, context):
    async with launch() as player:
        await go(player, Build(load_deck("clairvoyance")))
        await player.press("x", "enter")
        assert "It leaks 16.7% of the pot" in player.sees
        await player.pilot.press("space", "down", *["right"] * 4)
        await player.press("enter")
        assert "CORRECT" in player.sees
        assert answers(context) == ["A = b50; Q = x", "A = b50; Q = b50:0.333333"]
        await player.press("w")
        assert "Equilibrium: the same" in player.sees
        await go(player, Review(context.store.mistakes(), retries_at_once=False))
        await player.press("right")
        assert "too few bluffs" in player.sees
        await go(player, History(context.store.stats.tallies()))
        assert "Clairvoyance" in player.sees


async def test_a_size_may_start_with_a_letter(launch):
    async with launch() as player:
        await go(player, Build(load_deck("akq")))
        await player.press("s", *"e62%", "enter")
        assert "bet 62%" in player.sees.lower()


async def test_sizes_and_shares_are_typed_or_clicked(launch, context):
    async with launch() as player:
        await go(player, Build(load_deck("akq")))
        await player.pilot.press("x", "s", *"29", "enter", "up", *"120")
        await player.press("enter")
        assert "A share is at most 1" in player.sees
        await player.pilot.press("escape", *"1 in 4", "enter", "b", *"75", "enter")
        await player.settle()
        y, row = next((y, row) for y, row in enumerate(player.rows) if row.split()[:1] == ["K"])
        await player.pilot.click(offset=(row.index("─"), y))
        await player.pilot.press(*"10", "enter")
        await player.pilot.click(offset=(row.rindex("─"), y))
        await player.press("enter")
        assert answers(context) == ["A = b29; K = b75; Q = b29:0.25"]


async def test_a_river_is_set_by_class_and_on_the_grid(launch, context):
    async with launch() as player:
        await go(player, Build(load_deck("river-overbet")))
        await player.press("x", "g", "down", "right", "x")
        assert "▶ KK" in player.sees
        await player.press("enter")
        (answer,) = answers(context)
        chances = build_at(grader_of("river-overbet"), None).chances(answer)
        # The nine sets bet, and then the grid takes the three of kings back.
        assert {action.label: each.sum() for action, each in chances.items()}["b50"] == 6


def test_a_draft_reads_back_as_it_was_set():
    problem = build_at(grader_of("river-overbet"), None)
    draft = Draft(problem.held, problem.first_actions)
    draft.set_share(0.8)
    draft.column = 1
    draft.set_share(0.6)
    assert list(draft.shares(draft.selected)[:2]) == pytest.approx([0.4, 0.6])
    draft.is_on_grid = True
    draft.slide(1)
    again = Draft(problem.held, problem.first_actions)
    stated = problem.chances(draft.text)
    again.load({action: each[problem.reach > 0] for action, each in stated.items()})
    assert again.text == draft.text
    assert list(again.shares(draft.selected)[:2]) == pytest.approx([1 / 3, 2 / 3], abs=1e-6)
