"""Keys at random, some before the last has acted. The app's first exception fails the test."""

import random

import pytest
from textual import events

from tests.helpers import grader_of, mostly_slow, play

KEYS = [
    *"abcdefghlmnoprstuvwxyz0125/.+-",
    *("up", "down", "left", "right", "tab", "backspace", "end", "question_mark", "ctrl+t"),
    *("enter", "space", "escape") * 5,
]
SIZES = [(80, 24), (116, 32), (200, 60), (40, 10), (81, 25)]
# A deck to open, keys that lead on from it, and the screen that they must reach.
STARTS = {
    "home": (None, "", "HomeScreen"),
    "decks": (None, "d", "DecksScreen"),
    "today": (None, "t", "TodayScreen"),
    "ladder": (None, "a", "LadderScreen"),
    "match": (None, "a up up enter", "DrillScreen"),
    "step": (None, "d space enter", "DrillScreen"),
    "table": ("akqjt9-raises", "", "DrillScreen"),
    "river": ("river-polar", "", "DrillScreen"),
    "turn": ("turn-draw", "", "DrillScreen"),
    "puzzles": (None, "z", "PuzzleScreen"),
    "holdem": (None, "w", "HoldemScreen"),
    "own hands": (None, "g", "ReportScreen"),
    "summary": ("akqjt9", "a escape", "SummaryScreen"),
    "review": (None, "r", "ReviewScreen"),
    "mistakes": (None, "r escape", "MistakesScreen"),
    "explorer": ("river-polar", "x e", "ExplorerScreen"),
    "builder": (None, "e u", "DrillScreen"),
    "progress": (None, "p", "ProgressScreen"),
    "spot": (None, "y", "SpotForm"),
    "arithmetic": ("arithmetic", "", "DrillScreen"),
    "all-in": ("all-in", "", "DrillScreen"),
    "defence": ("defend-flop", "", "DrillScreen"),
}


@pytest.mark.sweep
@pytest.mark.parametrize("start", mostly_slow(STARTS, "home"))
async def test_no_keys_crash_it(launch, context, start):
    play(context, grader_of("akqjt9"), lambda _: "b100", seat="ip", hands=3, seed=38)
    (deck, keys, screen), rng = STARTS[start], random.Random(start)
    async with launch(deck) as player:
        await player.press(*keys.split())
        assert type(player.app.screen).__name__ == screen
        for _ in range(15):
            for key in rng.choices(KEYS, k=rng.randint(1, 5)):
                player.app.post_message(events.Key(key, key if len(key) == 1 else None))
            if rng.random() < 0.2:
                await player.pilot.resize_terminal(*rng.choice(SIZES))
            await player.pilot.pause()
        await player.resize(80, 24)
        assert player.app.is_running and player.sees.strip()
