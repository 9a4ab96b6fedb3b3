"""With the seed 38, IP is dealt J, A, K, Q and T in AKQJT9."""

import threading

import pytest
from textual import events

from solver.postflop.engine import PostflopEngine
from solver.progress import sharing
from solver.toy.replies import Replier
from trainer.records.tally import total

pytestmark = pytest.mark.slow


def decisions(context):
    return total(context.store.stats.tallies()).decisions


async def test_all_that_is_needed_to_act_fits_the_smallest_terminal(launch):
    async with launch("akqjt9-raises", seed=1) as player:
        for text in (
            "You · IP · 9",
            "POT",
            "130",
            "stack 1,000",
            "stack 970",
            "Villain bets 30 (30%)",
            "Call 30 to win 130: you need 19% equity.",
            "f  Fold",
            "c  Call 30",
            "r  Raise to 190 (100%)",
        ):
            assert text in player.sees
        assert player.sees.count("range A K Q J T 9") == 2
        assert "Villain · OOP ·" not in player.sees


async def test_a_typed_size_gets_a_whole_verdict_and_is_saved(launch, context):
    async with launch("akqjt9") as player:
        assert "29" not in player.sees
        await player.press("x", "space", "x", "space", "9", "1")
        assert "Bet 91 (91%)" in player.sees
        await player.press("enter")
        for text in ("BLUNDER", "EV lost 12% of the pot", "▼ you", "★ best"):
            assert text in player.sees
        for text in (
            "check ",
            "★ bet 29%",
            "▶  bet 91%",
            "w: 7 more sizes",
            "Villain · OOP · ",
        ):
            assert text in player.sees
        assert player.sees.count("▼") == 2
        assert decisions(context) == 3
        assert "all-in " not in player.sees
        await player.press("w")
        assert "all-in " in player.sees


async def test_a_mix_is_headed_as_one_with_its_count_and_its_roll(launch):
    async with launch("clairvoyance", seed=3, rolls=True) as player:
        await player.press("x")
        assert "≈ MIX   You have bluffed 0 of 1; aim for 1 in 3." in player.sees
        assert "follow" in player.sees and "CORRECT" not in player.sees


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        (["right", "right"], "Bet 100 (100%)"),
        (["left"] * 5, "Bet 25 (25%)"),
        (["up", "up", "shift+up", "down"], "Bet 61 (61%)"),
        (["pagedown"] * 6, "Bet 1 (1%)"),
        (["6", "2", "right"], "Bet 75 (75%)"),
        (["3", "slash", "4"], "Bet 75 (75%)"),
        (["6", "2", "9", "backspace", "full_stop", "5"], "Bet 62.5 (62.5%)"),
        (["9", "9", "9", "9"], "Bet 1,000 (all-in)"),
        (["9", "9", "escape"], "Bet 50 (50%)"),
    ],
)
async def test_choosing_a_size(launch, keys, label):
    async with launch("akq") as player:
        await player.pilot.press(*keys)
        await player.settle()
        assert label in player.sees


async def test_an_illegal_size_is_explained_and_nothing_is_played(launch, context):
    async with launch("akq") as player:
        await player.press("0", "full_stop", "7", "enter")
        assert "0.7 is ambiguous" in player.sees
        await player.press("escape", "f")
        assert "There is no bet to fold to" in player.sees
        assert decisions(context) == 0


@pytest.mark.parametrize("keys", [["2", "x"], ["minus", "5", "0"], ["5", "0", "f"]])
async def test_a_stray_key_in_a_size_plays_nothing(launch, context, keys):
    async with launch("akq") as player:
        await player.press(*keys, "enter")
        assert "size" in player.rows[-2]
        assert decisions(context) == 0


async def test_the_enter_of_b75_leaves_the_verdict_showing(launch):
    async with launch("akq") as player:
        await player.press("b", "7", "5", "enter")
        assert "Hand 1/20" in player.sees
        assert "Type the size first" in player.sees


async def test_weighted_ranges_show_whole_on_the_smallest_terminal(launch, deck_file):
    held = "A:0.25,K:0.5,Q:0.75,J,T:0.35,9:0.65,8,7:0.15"
    path = deck_file(f'cards = "AKQJT987"\npot = 1\nstack = 9\n[ip]\nrange = "{held}"\nbets = [50]')
    async with launch(path) as player:
        for share in ("A 5%", "K 11%", "Q 16%", "J 22%", "T 8%", "9 14%", "8 22%", "7 3%"):
            assert share in player.sees


async def test_the_mouse_alone_plays_a_hand(launch, context):
    async with launch() as player:
        await player.click("Decks")
        await player.click("AKQJT9  ")
        await player.click(" 50 ")
        await player.click("enter play")
        await player.click(" 150 ")
        await player.click(" + ")
        await player.click("Bet 151 (151%)")
        assert "▶  bet 151%" in player.sees
        await player.click("space next hand")
        assert "Hand 2/50" in player.sees
        assert context.store.stats.tallies()[0].deck == "akqjt9"


@pytest.mark.parametrize("keys", [["x"] * 6, ["b"] * 6, ["7", "7", *["enter"] * 6]])
async def test_a_held_key_answers_one_decision(launch, context, keys):
    async with launch("akqjt9") as player:
        await player.press(*keys)
        assert decisions(context) == 1


async def test_a_slow_price_says_so_and_the_screen_stays_alive(launch, context, monkeypatch):
    may_finish, reply_to = threading.Event(), Replier.reply_to

    def slowly(*arguments):
        may_finish.wait(30)
        return reply_to(*arguments)

    monkeypatch.setattr(Replier, "reply_to", slowly)
    async with launch("akqjt9") as player:
        await player.pilot.press("7", "7", "enter", "x")
        await player.pilot.pause(0.2)
        assert "pricing…" in player.sees
        await player.pilot.press("question_mark")
        await player.pilot.pause()
        assert "─ Help ─" in player.sees
        may_finish.set()
        await player.press("escape")
        assert "▶  bet 77%" in player.sees
        assert decisions(context) == 1


async def test_the_villains_card_stays_hidden_until_the_hand_is_over(launch):
    async with launch("clairvoyance", seat="oop", seed=2) as player:
        await player.press("x")
        assert "play on" in player.sees
        assert "Villain · IP ·" not in player.sees
        await player.press("space", "f")
        assert "Villain · IP ·" in player.sees


async def test_an_own_deck_is_solved_and_its_text_stays_text(launch, deck_file):
    sizes = list(range(10, 310, 10))
    path = deck_file(
        'title = "[b]et [/"\nlesson = "[red]x[/] $5"\n'
        f'cards = "AKQ"\npot = 1\nstack = 9\n[ip]\nbets = {sizes}'
    )
    async with launch(path, size=(120, 24)) as player:
        assert "[b]et [/" in player.sees
        await player.press("l")
        assert "[red]x[/] $5" in player.sees
        await player.press("escape", "2", "9", "5", "enter")
        assert "▶  bet 295%" in player.sees
        await player.press("question_mark")
        await player.resize(120, 60)
        assert "Rules of [b]et [/" in player.sees


async def test_a_size_has_a_cursor_and_can_be_pasted(launch):
    async with launch("akq") as player:
        player.app.post_message(events.Paste("62.5"))
        await player.settle()
        await player.press("home", "1")
        assert "Bet 162.5 (162.5%)" in player.sees


async def test_a_burst_of_keys_acts_in_order(launch, context):
    async with launch("akq") as player:
        for key, character in zip(
            ["x", "space", "1", "9", "backspace", "5", "0", "enter"], "x 19\b50\r", strict=True
        ):
            player.app.post_message(events.Key(key, character))
        while decisions(context) < 2:
            await player.settle()
        assert [record.answer for record, _ in context.store.records()] == ["x", "b150"]


async def test_a_size_typed_on_the_flop_shows_progress_and_escape_asks_again(
    launch, context, monkeypatch
):
    may_finish = threading.Event()

    def slowly(engine, after, reach, allowed, on_step):
        while not may_finish.wait(0.02):
            sharing(on_step, lambda: 0.4)()

    monkeypatch.setattr(PostflopEngine, "reply_to", slowly)
    async with launch("flop-ak4") as player:
        try:
            await player.pilot.press("4", "0", "enter")
            for _ in range(100):
                if "40% done" not in player.sees:
                    await player.pilot.pause(0.1)
            assert "Pricing your raise 40%" in player.sees and "40% done" in player.sees
            await player.press("escape")
        finally:
            may_finish.set()
        assert "Not played" in player.sees and decisions(context) == 0
        await player.press("f")
        assert decisions(context) == 1
