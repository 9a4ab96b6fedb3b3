import re

import pytest
from rich.color import ColorSystem
from textual.content import Content
from textual.filter import monochrome_style
from textual.widgets import Static

from trainer.ui.dialogs.reading import ReadingDialog

pytestmark = pytest.mark.slow

TOUR = [
    "question_mark",
    "escape",
    "b",
    "w",
    "escape",
    "e",
    "escape",
    "space",
    "x",
    "escape",
    "escape",
    "v",
    "down",
    "escape",
    "escape",
    "p",
]


def luminance(colour):
    shares = (part / 255 for part in colour.get_truecolor())
    linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def faint_text(app):
    """Words and figures under WCAG's contrast of 3, in full colour, in 256 and under NO_COLOR."""
    # What lies behind a dialog is dimmed on purpose, so only the dialog's own box is read.
    screen = app.screen
    boxes = screen.query("#reading, #chooser")
    x, y, right, bottom = (boxes.first() if boxes else screen).region.corners
    for strip in (row.crop(x, right) for row in screen._compositor.render_strips()[y:bottom]):
        for text, style, _ in strip:
            if not re.search(r"[\w♠♥♦♣]", text):
                continue
            grey, pair = monochrome_style(style), (style.color, style.bgcolor)
            reduced = [colour.downgrade(ColorSystem.EIGHT_BIT) for colour in pair]
            for colours in (pair, reduced, (grey.color, grey.bgcolor)):
                dark, light = sorted(map(luminance, colours))
                if (light + 0.05) / (dark + 0.05) < 3:
                    yield text, str(style)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("deck", ["akqjt9", "river-polar"])
async def test_all_text_is_readable(launch, monkeypatch, theme, deck):
    monkeypatch.setenv("AKQ_THEME", theme)
    async with launch(deck) as player:
        assert player.app.current_theme.dark == (theme == "dark")
        for key in TOUR:
            await player.press(key)
            assert not set(faint_text(player.app)), key


async def test_faint_text_in_a_dialog_is_noticed(launch):
    async with launch() as player:
        faint = Static(Content.styled("hard to read", "$rule"))
        await player.app.push_screen(ReadingDialog("Faint", [faint]))
        await player.settle()
        assert {text for text, _ in faint_text(player.app)} == {"hard to read"}


async def test_the_theme_is_remembered(launch):
    async with launch() as player:
        await player.press("ctrl+t")
    async with launch() as tomorrow:
        assert not tomorrow.app.current_theme.dark


async def test_a_small_terminal_gets_a_notice_and_nothing_is_answered_unseen(launch, context):
    async with launch("akq", size=(79, 24)) as player:
        assert "This window is 79×24, and akq needs 80×24" in player.sees
        await player.press("x")
        await player.resize(80, 24)
        assert "Your turn" in player.sees
        assert not context.store.stats.tallies()


async def test_a_decks_text_stays_text_on_every_screen(launch, deck_file):
    text = "[b]x[/] [/ \\u001b[31m $y"
    path = deck_file(
        f'title = "{text}"\ntagline = "{text}"\nlesson = "{text}"\n'
        'cards = "AKQ"\npot = 100\nstack = 1000\n[ip]\nbets = "any"\n',
        name="café [red].toml",
    )
    async with launch(path, size=(120, 40)) as player:
        for keys in (["a"], ["e"], ["escape", "escape"], ["enter"], ["escape", "escape", "p"]):
            await player.press(*keys)
            assert "[b]x[/] [/ \ufffd[31m $y" in player.sees, keys


async def test_the_table_says_when_nothing_is_being_saved(launch, context, home):
    async with launch("akq") as player:
        context.store.database._connection.execute("PRAGMA query_only = ON")
        await player.press("x")
        assert "NOT SAVED" in player.sees and "Progress is not being saved" in player.sees
        player.app.clear_notifications()
        await player.press("escape")
        assert "1 hand" in player.sees and "Too few hands" in player.sees


async def test_a_held_escape_goes_back_one_screen(launch):
    async with launch("akq") as player:
        player.app.seconds_between_backs = 3600
        player.app._last_back = -3600
        await player.press("x", "escape", "escape", "q", "q")
        assert "Frequencies" in player.sees


async def test_typing_all_in_leaves_its_verdict_in_view(launch):
    async with launch("akqjt9") as player:
        await player.press(*"all", "space", *"in", "enter")
        assert "▶  all-in" in player.sees
        await player.press("space", *"2/3", "space", *"pot")
        assert "Bet 67 (67%)" in player.sees
