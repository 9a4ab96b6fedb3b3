"""A picture of each kind of screen. `pytest --snapshot-update` takes them again."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.trainer.conftest import Player
from trainer.app.app import TrainerApp
from trainer.decks.catalogue import load_topic
from trainer.drill.context import Options
from trainer.ui.destinations import Play

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
THREE_HANDS = "x space b space 1 0 0 enter space"
# What is opened, the keys pressed, and text that shows that they led to the right place.
SCREENS = {
    "home": (None, "", "Clairvoyance"),
    "table": ("akqjt9", "", "Your turn"),
    "verdict": ("akqjt9", "x space b", "MISTAKE"),
    "summary": ("akqjt9", THREE_HANDS, "Frequencies"),
    "replay": ("akqjt9", f"{THREE_HANDS} enter", "went wrong"),
    "progress": ("akqjt9", f"{THREE_HANDS} escape p down", "against gto"),
    "river": ("river-polar", "x", "top pair"),
    "explorer": ("river-polar", "x e", "AKo"),
    "arithmetic": ("arithmetic", "4 0 enter", "You said 40%"),
    "defence": ("defend-flop", "1", "Continuing"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, context, name):
    topic, keys, text = SCREENS[name]

    opening = topic and Play(load_topic(topic), Options("ip", hands=3, seed=38))

    async def play(pilot):
        player = Player(pilot)
        await player.settle()
        await player.settle()
        await player.press(*keys.split())
        assert text in player.sees

    app = TrainerApp(replace(context, clock=lambda: NOON), opening)
    assert snap_compare(app, run_before=play)
