from contextlib import asynccontextmanager

import pytest

from trainer.app.app import TrainerApp
from trainer.app.home import HomeScreen
from trainer.decks.catalogue import load_topic, steps
from trainer.drill.context import Options
from trainer.features.discoveries.discovery import mark_done
from trainer.ui.destinations import Play
from trainer.ui.dialogs.waiting import WaitingDialog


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
        """Until no worker runs, and a pause in which they could have started one has passed."""
        await self.pilot.pause()
        while not all(worker.is_finished for worker in self.app.workers) or self._is_waiting:
            assert self.app.return_code is None, "the app has stopped"
            await self.pilot.pause(0.01)
            await self.pilot.pause()
        await self.pilot.pause()

    @property
    def _is_waiting(self):
        return isinstance(self.app.screen, WaitingDialog)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def pick(self, deck):
        """From Home, or in the list of decks."""
        if isinstance(self.app.screen, HomeScreen):
            await self.press("d")
        decks = self.app.screen
        decks._list.highlighted = [entry.name for entry in decks._entries].index(deck)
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
    async def run(deck=None, size=(80, 24), discovers=False, **options):
        for step in () if discovers else steps():
            mark_done(context.folders.data, step)
        topic = deck and load_topic(str(deck))
        usual = {"seat": "ip", "seed": 38} if topic and "seat" in topic.options else {}
        opening = topic and Play(topic, Options(**usual | options))
        async with TrainerApp(context, opening).run_test(size=size, notifications=True) as pilot:
            player = Player(pilot)
            await player.settle()
            await player.settle()
            yield player

    return run
