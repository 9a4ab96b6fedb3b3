import re
import time

import pytest
from textual import events

from solver.progress import Progress
from trainer.decks import solutions
from trainer.decks.catalogue import load_deck

pytestmark = pytest.mark.slow


async def test_the_table_shows_the_board_and_names_both_hands(launch):
    async with launch("river-polar") as player:
        for text in ("K ♥", "4 ♦", "♠", "top pair"):
            assert text in player.sees
        assert re.search(r"range: \d+ hands", player.sees)
        await player.press("g")
        assert "% second pair" in player.sees
        await player.press("escape", "6", "2", "enter")
        assert "▶  bet 62%" in player.sees and "second pair" in player.sees
        assert re.search(r" A +K .* J +9 ", player.sees)


async def test_suits_can_be_letters(launch, monkeypatch):
    monkeypatch.setenv("AKQ_SUITS", "letters")
    async with launch("river-polar") as player:
        assert "K h" in player.sees and "♥" not in player.sees


async def test_a_verdict_leads_to_the_grid_its_combos_and_the_classes(launch):
    async with launch("river-polar") as player:
        await player.press("x", "e")
        assert "▶AKo" in player.sees and "AhKs (top pair)  bet 100%" in player.sees
        await player.click("A9¹")
        assert "Ad9d cannot be dealt" in player.sees
        await player.press("v")
        assert "▶second pair" in player.sees
        await player.press("plus")
        assert "OOP's best response gains" in player.sees


async def test_a_pasted_spot_is_shown_solved_saved_and_played(launch, home):
    async with launch() as player:
        await player.press("y", *"Qs8h3c3dJs", "enter")
        assert "OOP range: fill this in" in player.sees
        player.app.screen.focused.post_message(events.Paste("AA\r\nKK: 0.5\nAA: 0.5\n"))
        await player.press("tab", *"T9s,76s")
        for text in ("OOP  6 combos", "IP  8 combos", "AA"):
            assert text in player.sees
        await player.press("escape", "y", "enter")
        await player.settle()
        assert "Hand 1/20" in player.sees
        (path,) = (home / "decks").iterdir()
        assert [len(hands) for hands in load_deck(str(path)).game.deal] == [12, 8]
        player.app.clear_notifications()
        await player.press("escape", "d", "end")
        assert "My river Qs8h3c3dJs" in player.sees


async def test_tab_goes_from_the_pot_to_the_stack_and_then_to_the_sizes(launch):
    async with launch() as player:
        await player.press("y", "tab", "tab", "tab")
        order = []
        for _ in range(5):
            await player.press("tab")
            order.append(player.app.focused.name)
        assert order == ["pot", "stack", "oop.bets", "ip.bets", "raises"]


async def test_a_solve_can_be_cancelled_and_the_form_is_kept(launch, home, monkeypatch):
    def endless(deck, report, threads):
        while True:
            report(Progress("Solving", 0.5))
            time.sleep(0.01)

    monkeypatch.setattr(solutions, "_solve", endless)
    async with launch() as player:
        await player.press("y", *"Qs8h3c3dJs", "tab", "tab", *"any", "tab", *"any")
        await player.pilot.press("enter")
        while "esc cancel" not in player.sees:
            await player.pilot.pause(0.05)
        await player.press("escape")
        assert "1,081 combos" in player.sees
        assert not (home / "decks").exists()


async def test_named_ranges_set_what_the_player_has_not_typed_and_the_wait_is_shown(launch):
    async with launch() as player:

        async def paste(text, *keys):
            player.app.screen.focused.post_message(events.Paste(text))
            await player.press(*keys)

        await player.press("y")
        await paste("Kh7d3c", "tab", "tab")
        await paste("BB call vs BTN", "tab")
        await paste("BTN open", "tab")
        await player.settle()
        assert "Pot 5.5bb" in player.sees and "Stack 97.5bb" in player.sees
        assert re.search(r"solving takes about \d+ (s|min)", player.sees)
        await player.press(*"100", "escape", "y", "tab", "tab")
        await paste("SB 3-bet vs late", "tab")
        assert "Pot 100 " in player.sees and "Stack 91.25bb" in player.sees
