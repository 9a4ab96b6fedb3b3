"""The notice that covers a screen while the terminal is too small for it."""

from __future__ import annotations

from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

LEAST = Size(80, 24)


class TooSmall(Static):
    pass


def is_too_small(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


def cover_if_too_small(screen: Screen[object], size: Size) -> None:
    notices = list(screen.query_children(TooSmall))
    if is_too_small(size) and not notices:
        screen.mount(notice := TooSmall())
        notices.append(notice)
    for notice in notices:
        notice.display = is_too_small(size)
        notice.update(
            f"This window is {size.width}×{size.height}, and akq needs "
            f"{LEAST.width}×{LEAST.height}.\nEnlarge it to go on. Ctrl-C quits."
        )
