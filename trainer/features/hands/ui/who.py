"""Asking in the app who the player is."""

from __future__ import annotations

from collections.abc import Callable

from textual.dom import DOMNode

from trainer.features.hands.question import Question
from trainer.features.hands.store import HandStore
from trainer.records.wording import count
from trainer.ui.dialogs.chooser import Chooser
from trainer.ui.dialogs.waiting import wait_for


def ask_who(
    node: DOMNode, question: Question, store: HandStore, then: Callable[[], object]
) -> None:
    """Ask if a reading left hands that are nobody's. `then` follows, whatever the answer."""

    def chosen(name: str | None) -> None:
        if name is None:
            then()
        else:
            wait_for(
                node, "Your hands", lambda _: question.answer(store, name), lambda _: then(), then
            )

    if not (names := question.names):
        then()
        return
    lead = f"{question.lead} Pick your name, or pass if you only watched. No name is saved."
    blurbs = {name: count(hands, "hand") for name, hands in names.items()}
    node.app.push_screen(Chooser("Who are you?", lead, blurbs), chosen)
