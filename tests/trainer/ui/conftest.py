from contextlib import asynccontextmanager

import pytest

from trainer.decks.deck import load_deck
from trainer.drills.options import Options
from trainer.ui.app import TrainerApp


class Player:
    """Drives the app, and knows only what is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def sees(self):
        return "\n".join(self.rows)

    async def settle(self):
        await self.pilot.pause()
        while any(not worker.is_finished for worker in self.app.workers):
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        await self.pilot.click(offset=(row.index(text) + len(text) // 2, y))
        await self.settle()

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        await self.settle()


@pytest.fixture
def launch(context):
    @asynccontextmanager
    async def run(deck=None, size=(80, 24), **options):
        def opening(app):
            app.start_drill(load_deck(str(deck)), Options(**{"seat": "ip", "seed": 38} | options))

        async with TrainerApp(context, opening if deck else None).run_test(
            size=size, notifications=True
        ) as pilot:
            player = Player(pilot)
            await player.settle()
            await player.settle()
            yield player

    return run
