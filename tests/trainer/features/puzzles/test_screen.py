from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.trainer.conftest import Player
from tests.trainer.features.puzzles.test_source import Clock, played, right, wrong
from trainer.app.app import TrainerApp
from trainer.features.progress.entry import History
from trainer.features.puzzles import games
from trainer.features.puzzles.entry import Puzzles
from trainer.features.puzzles.records import RangeRow
from trainer.features.puzzles.source import PuzzleSource
from trainer.features.puzzles.ui.sheet import fitted


@asynccontextmanager
async def opened(context, destination):
    async with TrainerApp(context, destination).run_test(size=(80, 24)) as pilot:
        await (player := Player(pilot)).settle()
        await player.settle()
        yield player


async def answer(player, choose):
    await player.press(choose(player.app.screen.view.problem)[0])


@pytest.mark.slow
async def test_a_rush_runs_its_clock_only_on_an_open_puzzle_and_lists_the_misses(context):
    context = replace(context, clock=(clock := Clock()))
    async with opened(context, Puzzles("bluff-catching", 5, 1, True)) as player:
        assert "Villain's range" in player.sees and "equity" in player.sees
        clock.move(30)
        await answer(player, wrong)
        clock.move(600)
        await player.press("space")
        assert "Missed ✗··" in player.sees and "Time 2:30" in player.sees
        clock.move(151)
        await player.pilot.pause(0.3)
        await player.settle()
        assert "Time is up" in player.sees
        await player.press("t")
        await answer(player, right)
        assert "CORRECT" in player.sees


@pytest.mark.slow
async def test_progress_names_the_theme_to_work_on_and_a_key_starts_it(context, monkeypatch):
    monkeypatch.setattr(games, "shipped_with_cards_to_come", list)
    for seed in (1, 2):
        played(PuzzleSource(context, 5, "bluff-catching", seed), wrong)
    async with opened(context, History()) as player:
        assert "Work on bluff-catching" in player.sees and "rating is personal" in player.sees
        await player.press("z")
        assert player.app.screen.drill.source.theme == "bluff-catching"
        await answer(player, right)
        assert "Your rating is now" in player.sees


def test_rows_are_joined_to_fit_but_never_across_the_hand():
    leads = (-1, -1, -1, 0, 1, 1)
    rows = fitted(
        [RangeRow(name, lead, 1 / 6, 1 / 6, 0) for name, lead in zip("abcdef", leads, strict=True)],
        3,
    )
    assert [each.name for each in rows] == ["a to c", "d", "e, f"]
    assert [each.theirs for each in rows] == pytest.approx([3 / 6, 1 / 6, 2 / 6])
