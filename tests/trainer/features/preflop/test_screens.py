import pytest
from textual.geometry import Region

from solver.preflop.nodes import start_of
from trainer.decks.catalogue import preflop_deck
from trainer.decks.preflop import preflop_deck_from
from trainer.features.preflop.entry import BuildRange
from trainer.features.preflop.ui.view import paint_table
from trainer.ui.widgets.canvas import Canvas


@pytest.mark.parametrize("seats", range(2, 10))
@pytest.mark.parametrize("size", [(80, 13), (80, 16), (120, 32)])
def test_every_seat_shows_whole(seats, size):
    deck = preflop_deck_from({"stacks": [10.5 + n for n in range(seats)]}, "table", "table")
    canvas = Canvas(*size)
    paint_table(canvas, Region(0, 0, *size), deck, start_of(deck.game), ("As", "Kh"))
    assert not canvas.hide_cut_figures()
    text = "\n".join("".join(character for character, _ in row) for row in canvas._cells)
    assert all(f"{stack}bb" in text for stack in deck.game.stacks)
    assert text.count("to act") + text.count("posts") == seats - 1


@pytest.mark.slow
async def test_a_hand_is_graded_explored_and_retried(launch):
    async with launch("bubble", seat="bb", line="f a f", only="AKo", hands=1) as player:
        assert "all-in 22" in player.sees and "Prizes 50, 30 and 20" in player.sees
        await player.press("a", "c")
        assert "BLUNDER" in player.sees and "Pot odds ask for only" in player.sees
        await player.press("e", "u", "u")
        assert "BTN's whole range" in player.sees
        await player.press("escape", "space")
        assert "AKo call" in player.sees
        await player.press("t", "f")
        assert "CORRECT" in player.sees


@pytest.mark.slow
async def test_a_range_is_painted_and_mended_by_the_advice(launch):
    async with launch() as player:
        player.app.go(BuildRange(preflop_deck("bubble"), "f a f"))
        await player.settle()
        await player.press("x", "enter")
        assert "Too tight: call with KK-99" in player.sees
        await player.press("a", "enter")
        assert "CORRECT" in player.sees


@pytest.mark.slow
async def test_a_size_is_typed_in_a_drill_and_in_the_explorer(launch):
    async with launch("preflop-three-bet", seat="bb", line="f f f f r3", only="72o") as player:
        await player.press("4", "enter")
        assert "from 5 to 100" in player.sees
        await player.press("x", "enter")
        assert "▶  raise 12bb" in player.sees
        await player.press("e", "right", "9", "enter")
        assert (
            "A call costs 6bb" in " ".join(player.sees.split())
            and "SB's whole range" in player.sees
        )


@pytest.mark.slow
async def test_a_seat_and_a_situation_are_picked_under_decks(launch):
    async with launch() as player:
        await player.press("d")
        decks = player.app.screen
        decks._list.highlighted = [entry.name for entry in decks._entries].index("push-fold")
        await player.press("i", "down", "down", "enter", "s", "end", "enter", "enter")
        assert "facing an open" in player.sees and "all-in" in player.sees
        assert player.app.screen.view.posed.question.position == "BB"
