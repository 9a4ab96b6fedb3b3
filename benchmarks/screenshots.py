"""Pictures of every screen: `python benchmarks/screenshots.py FOLDER [COLUMNSxROWS ...]`."""

from __future__ import annotations

import asyncio
import html
import itertools
import random
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import resvg_py
from textual.pilot import Pilot

from trainer.app.app import TrainerApp
from trainer.decks.catalogue import load_deck
from trainer.decks.topic import quizzes
from trainer.drill.context import Context, Options
from trainer.features.builds.problem import BuildProblem
from trainer.features.puzzles.entry import Puzzles
from trainer.folders import Folders
from trainer.records.decision import Decision
from trainer.store.store import Store
from trainer.ui.destinations import Explore, Play
from trainer.ui.drill_screen import DrillScreen

_SEED = 38
_TEXT = r'<text class="(\S+)" x="(\S+)" y="(\S+)"[^>]*>([^<]*)</text>'
_CELL_WIDTH, _CELL_HEIGHT, _BASELINE = 12.2, 24.4, 18.5
# The top and bottom of each block, as shares of a cell.
_BLOCKS = {"▀": (0, 0.5)} | {block: (1 - (n + 1) / 8, 1) for n, block in enumerate("▁▂▃▄▅▆▇█")}


def _with_solid_blocks(text: re.Match[str]) -> str:
    """A terminal fills its cells with block characters, where a font leaves seams."""
    style, left, top = text[1], float(text[2]), float(text[3]) - _BASELINE
    shapes = []
    for column, character in enumerate(html.unescape(text[4])):
        x = left + column * _CELL_WIDTH
        if character in _BLOCKS:
            start, end = (top + share * _CELL_HEIGHT for share in _BLOCKS[character])
            size = f'width="{_CELL_WIDTH}" height="{end - start + 0.3}"'
            shapes.append(
                f'<rect class="{style}" x="{x}" y="{start}" {size} shape-rendering="crispEdges"/>'
            )
        elif character.strip():
            glyph = html.escape(character)
            shapes.append(f'<text class="{style}" x="{x}" y="{text[3]}">{glyph}</text>')
    return "".join(shapes)


class Camera:
    def __init__(self, pilot: Pilot[None], folder: Path) -> None:
        self._pilot, self._folder = pilot, folder

    async def press(self, *keys: str) -> None:
        for key in keys:
            await self._pilot.press(key)
            await self.settle()

    async def settle(self) -> None:
        for _ in range(3):
            await self._pilot.pause()
            await self._pilot.app.workers.wait_for_complete()
        await self._pilot.pause()

    async def shoot(self, name: str, *keys: str) -> None:
        await self.settle()
        await self.press(*keys)
        app = self._pilot.app
        svg = re.sub(r"Fira Code|arial", "DejaVu Sans Mono", app.export_screenshot(title="akq"))
        svg = re.sub(_TEXT, _with_solid_blocks, svg)
        path = self._folder / f"{name}-{app.size.width}x{app.size.height}.png"
        path.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


def _asked(screen: DrillScreen) -> Decision | None:
    exercise = screen.drill.exercise
    asked = exercise.problem.question if exercise and exercise.problem else None
    return asked if isinstance(asked, Decision) else None


async def play_out(camera: Camera, screen: DrillScreen) -> None:
    """As a fair player would: the right idea, in a round size."""
    habits = {"A": "b75", "K": "b75", "9": "b100"}
    while not screen.drill.is_finished:
        await camera.press("space")
        if asked := _asked(screen):
            habit = "c" if asked.to_call else habits.get(asked.hand, "x")
            await camera.press(*habit[1:], "enter" if habit[1:] else habit)


async def tour(app: TrainerApp, camera: Camera) -> None:
    await camera.shoot("home-new")
    app.go(Play(load_deck("akqjt9"), Options("ip", hands=12, seed=_SEED)))
    await camera.shoot("table", "9", "0")
    await camera.shoot("verdict", "enter")
    screen = app.screen
    assert isinstance(screen, DrillScreen)
    await play_out(camera, screen)
    await camera.shoot("verdict-last")
    await camera.shoot("why", "w")
    await camera.shoot("summary", "escape", "space")
    await camera.shoot("replay", "enter")
    await camera.shoot("replay-verdict", "right")
    await camera.shoot("retry", "t")
    await camera.press("escape", "escape")
    app.go(Play(load_deck("akqjt9-raises"), Options("ip", seed=1)))
    await camera.shoot("facing-bet")
    await camera.shoot("verdict-raise", "r")
    await camera.press("escape", "escape")
    app.go(Play(load_deck("kuhn"), Options("oop", seed=1)))
    await camera.shoot("verdict-kuhn", "x")
    await camera.shoot("help", "question_mark")
    await camera.shoot("home", "escape", "escape", "escape")
    await camera.shoot("due", "r")
    await camera.shoot("review", "escape")
    await camera.shoot("villains", "escape", "v")
    await camera.shoot("decks", "escape")
    await camera.press("escape")
    for villain, hands in (("shark", 40), ("mystery", 6)):
        app.go(Play(load_deck("akq"), Options("ip", hands, villain, _SEED, rolls=True)))
        await camera.settle()
        screen = app.screen
        assert isinstance(screen, DrillScreen)
        while len(screen.drill.endings) < hands - 1:
            asked = _asked(screen)
            await camera.press("x" if asked and asked.hand == "K" else "b", "space")
        await camera.shoot(f"{villain}-table")
        await camera.shoot(f"{villain}-verdict", "x")
        await camera.shoot(f"{villain}-end", "space")
        if villain == "mystery":
            await camera.shoot("mystery-summary", "down", "enter")
        await camera.press("escape")
    await camera.shoot("progress", "p")
    await camera.shoot("progress-deck", "down")
    await camera.shoot("lesson", "escape", "l")
    await camera.press("escape", "escape")
    app.go(Explore(load_deck("thirteen")))
    await camera.shoot("explorer", "down")
    await camera.press("escape")
    app.go(Explore(load_deck("akqjt9")))
    await camera.shoot("explorer-what-if", "enter", "down", "down", "plus", "plus")


async def river_tour(app: TrainerApp, camera: Camera) -> None:
    app.go(Play(load_deck("river-polar"), Options("ip", hands=12, seed=_SEED)))
    await camera.shoot("river-table")
    await camera.shoot("river-ranges", "g")
    await camera.shoot("river-verdict", "escape", "b")
    await camera.shoot("river-why", "w")
    await camera.shoot("river-grid", "escape", "e")
    await camera.shoot("river-classes", "v", "minus")
    await camera.shoot("river-combos", "v")
    await camera.shoot("river-summary", "escape", *("space", "b") * 5, "escape")
    await camera.shoot("spot", "escape", "y", *"Qs8h3c3dJs", "tab", "tab", *"22+,A2s+,KJo:0.5")
    await camera.shoot("spot-light", "tab", *"T9s+", "ctrl+t")
    await camera.shoot("home-light", "escape")
    app.go(Play(load_deck("river-paired"), Options("oop", seed=_SEED)))
    await camera.shoot("verdict-light", "b")


async def course_tour(app: TrainerApp, camera: Camera) -> None:
    await camera.shoot("opening", "enter")
    await camera.shoot("opening-mix", "b", "space", "x", "space", "b", "space", "c")
    await camera.shoot("discovery", "space", "b", "space", *["right"] * 5)
    await camera.shoot("discovery-found", "left", "left", "enter")
    await camera.shoot("step-lesson", "escape")
    await camera.shoot("step-hand", "enter")
    screen = app.screen
    assert isinstance(screen, DrillScreen)
    while asked := _asked(screen):
        roll = asked.roll or 0
        if asked.to_call:
            await camera.press("c" if roll > 33 else "f", "space")
        else:
            await camera.press("b" if asked.hand == "A" or roll > 67 else "x", "space")
    await camera.shoot("build", "x", "down", "1", "0", "0", "enter")
    await camera.shoot("build-verdict", "enter")
    await camera.press("space", "x", "down")
    await camera.press(*str(_price_of_bet(screen)), "enter", "enter", "space")
    await camera.press(*str(100 - _price_of_bet(screen)), "enter", "enter")
    await camera.shoot("step-passed", "space")
    await camera.shoot("step-summary", "escape")
    await camera.shoot("home-map", "escape")


def _price_of_bet(screen: DrillScreen) -> int:
    """The bet in a drawn test, in per cent of the pot and the bet together."""
    test = screen.drill.exercise and screen.drill.exercise.problem
    assert isinstance(test, BuildProblem)
    bet = test.state.line[-1] if test.state.to_call else test.state.menu[-1]
    return round(100 * bet.percent / (100 + bet.percent))


async def quiz_tour(app: TrainerApp, camera: Camera) -> None:
    answers = {
        "arithmetic": (["4", "0"], "enter"),
        "all-in": ([], "c"),
        "defend-preflop": (["1", "2"], "enter"),
        "defend-flop": (["1"], "enter"),
    }
    for name, (marks, answer) in answers.items():
        app.go(Play(quizzes()[name], Options(hands=1, seed=_SEED)))
        await camera.shoot(name, *marks)
        await camera.shoot(f"{name}-verdict", answer)
        await camera.shoot(f"{name}-summary", "space")
        await camera.press("escape")


async def _answer_all(camera: Camera, screen: DrillScreen, until: int) -> None:
    """Always calling or betting."""
    while screen.is_current and screen.drill.completed < until:
        asked = _asked(screen)
        await camera.press(*(["c" if asked.to_call else "b"] if asked else []), "space")


async def today_tour(app: TrainerApp, camera: Camera) -> None:
    for name in ("today", "today-again"):
        await camera.shoot(name, "t")
        screen = app.screen
        assert isinstance(screen, DrillScreen)
        length = screen.drill.source.length or 0
        await _answer_all(camera, screen, length - 12)
        await camera.shoot(f"{name}-match")
        await _answer_all(camera, screen, sys.maxsize)
        await camera.shoot(f"{name}-summary")
        await camera.press("escape")
    await camera.shoot("match", "a", "down", "enter")
    while isinstance(app.screen, DrillScreen):
        asked = _asked(app.screen)
        await camera.press("f" if asked and asked.hand == "J" else "c", "space")
    await camera.shoot("match-summary")
    await camera.shoot("ladder", "escape")
    await camera.shoot("home-medal", "escape")


async def puzzle_tour(app: TrainerApp, camera: Camera) -> None:
    for name, theme in (("puzzle", "blockers"), ("puzzle-sizes", "value sizing")):
        app.go(Puzzles(theme, 5, _SEED))
        await camera.shoot(name)
        await camera.shoot(f"{name}-verdict", "c", "b")
        await camera.shoot(f"{name}-summary", *("space", "c", "b") * 4, "space")
        await camera.press("escape")
    app.go(Puzzles(seed=_SEED, is_rush=True))
    await camera.shoot("rush")
    await camera.shoot("puzzle-progress", "escape", "p")


async def readme_tour(app: TrainerApp, camera: Camera) -> None:
    app.go(Play(load_deck("akqjt9"), Options("ip", hands=12, seed=_SEED, only="K")))
    await camera.shoot("readme", "7", "5", "enter")


async def holdem_tour(app: TrainerApp, camera: Camera) -> None:
    await camera.shoot("holdem", "w")
    app.go(Play(load_deck("flop-k73"), Options("ip", hands=1, seed=1, only="Ah9h")))
    await camera.shoot("flop")
    await camera.shoot("flop-verdict", "left", "b")
    await camera.shoot("turn-verdict", "space", "c", "space", "b")
    await camera.shoot("next-card", "e", "enter")


async def main(folder: Path, sizes: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for size, walk in itertools.product(
        sizes,
        (
            tour,
            course_tour,
            river_tour,
            quiz_tour,
            today_tour,
            puzzle_tour,
            holdem_tour,
            readme_tour,
        ),
    ):
        width, height = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
            app = TrainerApp(Context(Folders.under(Path(home)), store, rng=random.Random(_SEED)))
            async with app.run_test(size=(width, height)) as pilot:
                await walk(app, Camera(pilot, folder))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:] or ["80x24", "120x40"]))
