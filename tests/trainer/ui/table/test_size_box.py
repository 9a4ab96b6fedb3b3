import pytest
from textual import events

from trainer.ui.table import controls

pytestmark = pytest.mark.slow


DECK = 'cards = "AKQ"\npot = 36\nstack = 144\n[ip]\nbets = [75]\n'


@pytest.fixture
def endless_pause(monkeypatch):
    monkeypatch.setattr(controls, "_SECONDS_FOR_SECOND_B", 600)


@pytest.fixture
def brief_pause(monkeypatch):
    monkeypatch.setattr(controls, "_SECONDS_FOR_SECOND_B", 0.01)


def answers(context):
    return [record.answer for record, _ in context.store.records()]


async def until_answered(player, context, times):
    for _ in range(30):
        if len(answers(context)) < times:
            await player.settle()


async def test_big_blinds_are_shown_and_bet_however_slowly_they_are_typed(
    launch, deck_file, context, brief_pause
):
    async with launch(deck_file('unit = "bb"\n' + DECK)) as player:
        assert "stack 144bb" in player.sees and "Bet 27bb (75%)" in player.sees
        await player.press(*"18b")
        await player.pilot.pause(0.1)
        assert "Type b again for big blinds" in player.sees and not answers(context)
        await player.press("b")
        assert "Bet 18bb (50%)" in player.sees
        await player.press("enter", "space", *"62")
        await player.click("Bet 22.3bb (62%)")
        assert answers(context) == ["b50", "b62"]


async def test_dollars_chips_and_geometric_sizes(launch, deck_file, context):
    async with launch(deck_file('unit = "$"\n' + DECK)) as player:
        for typed, label in (("$4.5", "$4.50 (12.5%)"), ("e", "$144 (all-in)"), ("9c", "$9 (25%)")):
            await player.press(*typed)
            assert f"Bet {label}" in player.sees
            await player.press("escape")
        await player.press(*"2e75%b")
        assert answers(context) == ["b75"]


async def test_big_blinds_are_refused_in_a_deck_without_them(launch, context, endless_pause):
    async with launch("akq") as player:
        await player.press(*"18bb", "enter")
        assert "this deck has no unit" in player.sees
        await player.press("backspace", "x")
        assert not answers(context)


async def test_a_size_and_b_bets_after_a_pause(launch, context, brief_pause):
    async with launch("akq") as player:
        await player.press(*"62b")
        await until_answered(player, context, 1)
        assert answers(context) == ["b62"]


async def test_a_size_and_b_bets_at_the_next_key_which_then_acts(launch, context, endless_pause):
    async with launch("akq") as player:
        await player.press(*"62b", "enter")
        assert "▶  bet 62%" in player.sees
        await player.press("space")
        for key, character in zip([*"50b", "space", "x"], "50b x", strict=True):
            player.app.post_message(events.Key(key, character))
        await until_answered(player, context, 3)
        assert answers(context) == ["b62", "b50", "x"]
