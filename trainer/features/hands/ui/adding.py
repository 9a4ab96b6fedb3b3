"""Reading hand histories into the store from a screen, and saying how that went."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from trainer.features.hands.files import Text
from trainer.features.hands.reading import Reading, read_into
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.who import ask_who
from trainer.ui.dialogs.reading import ReadingDialog, section
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen

_MOST_SKIPPED_SHOWN = 200


def add_hands(
    screen: TrainerScreen, texts: Iterable[Text], then: Callable[[list[str]], object]
) -> None:
    """`then` gets the keys of the hands that were read."""

    def done(reading: Reading) -> None:
        then(list(reading.keys))
        _tell(screen, reading)

    def ask(reading: Reading) -> None:
        ask_who(screen, reading.question, store, partial(done, reading))

    store = HandStore(screen.context.store)
    wait_for(screen, "Your hands", partial(read_into, store, texts), ask)


def _tell(screen: TrainerScreen, reading: Reading) -> None:
    if not reading.skipped:
        screen.notify(reading.text, markup=False)
        return
    rows = [each.text for each in reading.skipped[:_MOST_SKIPPED_SHOWN]]
    if more := len(reading.skipped) - len(rows):
        rows.append(f"…and {more:,} more. `akq hands PATH` lists them all.")
    screen.app.push_screen(ReadingDialog("Add hands", section(reading.text, "\n".join(rows))))
