"""The explorer: any turn of a deck's tree, and what if a hand played it differently."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from solver.betting import SEATS
from trainer import wording
from trainer.decks import Deck
from trainer.explorer import Explorer
from trainer.grading import Grader
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.bars import BACK, Hint, KeyBar, TitleBar
from trainer.ui.page import Page
from trainer.ui.size_plot import SizePlot
from trainer.ui.strategy_bars import Strategy, StrategyBars
from trainer.wording import SEAT_LABELS, action_name, share

_STEP = 0.05


class ExplorerScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "move(-1, 0)", "Hand"),
        ("down", "move(1, 0)", "Hand"),
        ("left", "move(0, -1)", "Action"),
        ("right", "move(0, 1)", "Action"),
        ("enter", "go", "Take the action"),
        ("backspace", "back", "Up the tree"),
        ("plus,equals_sign", "suppose(1)", "More often"),
        ("minus", "suppose(-1)", "Less often"),
        ("0", "reset", "Equilibrium"),
    ]

    def __init__(self, sound: Grader) -> None:
        super().__init__()
        self._deck, self._explorer = sound.deck, Explorer(sound)
        self._hand = self._action = 0
        self._where, self._outcome = Static(id="where"), Static(id="outcome")
        self._bars, self._plot = StrategyBars(self._pick), SizePlot(picked="picked")

    @property
    def deck_in_view(self) -> Deck:
        return self._deck

    def compose(self) -> ComposeResult:
        yield TitleBar(self._deck.title, "explorer")
        yield self._where
        yield Horizontal(self._bars, self._plot)
        yield self._outcome
        yield KeyBar(
            Hint("↑↓←→", "pick", "right"),
            Hint("enter", "follow", "enter"),
            Hint("bksp", "up", "backspace"),
            Hint("+", "more", "plus"),
            Hint("-", "less", "minus"),
            Hint("0", "reset", "0"),
            BACK,
        )

    def on_mount(self) -> None:
        self._arrive(None)

    def action_move(self, hands: int, actions: int) -> None:
        self._pick(self._hand + hands, self._action + actions)

    def action_go(self) -> None:
        if self._explorer.go(self._action):
            self._arrive(None)
        else:
            self._outcome.update(Content.styled("The hand ends there.", "$muted"))

    def action_back(self) -> None:
        if (action := self._explorer.back()) is not None:
            self._arrive(action)

    def action_suppose(self, direction: int) -> None:
        explorer = self._explorer
        if explorer.state.is_choice:
            steps = explorer.strategy(explorer.state)[self._action, self._hand] / _STEP
            onward = np.floor(steps + 1e-6) + 1 if direction > 0 else np.ceil(steps - 1e-6) - 1
            explorer.suppose(self._hand, self._action, float(onward) * _STEP)
            self._show()

    def action_reset(self) -> None:
        self._explorer.reset()
        self._show()

    def _arrive(self, action: int | None) -> None:
        state = self._explorer.state
        self._hand = int(self._explorer.reach(state.seat).astype(bool).argmax())
        usual = int(self._explorer.strategy(state)[:, self._hand].argmax())
        self._pick(None, usual if action is None else action)

    def _pick(self, hand: int | None, action: int | None) -> None:
        state = self._explorer.state
        self._hand = (self._hand if hand is None else hand) % len(self._deck.game.deal[state.seat])
        self._action = (self._action if action is None else action) % len(state.menu)
        self._show()

    def _show(self) -> None:
        explorer, state = self._explorer, self._explorer.state
        names = [holding.name for holding in self._deck.game.deal[state.seat]]
        chances, evs, arrives = explorer.strategy(state), explorer.evs(), explorer.reach(state.seat)
        self._bars.show(Strategy(state, names, chances, evs, arrives, self._hand, self._action))
        pot = state.rules.pot
        turn = f"{SEAT_LABELS[state.seat]}, {wording.situation(state.key)}"
        ranges = [part for seat in SEATS for part in self._range(seat)]
        self._where.update(
            Content.assemble(
                (turn, "bold"), (f"  pot {wording.chips(state.pot, pot)}", "$muted"), *ranges
            )
        )
        mix = [
            f"{action_name(a)}: {share(c)}"
            for a, c in zip(state.menu, chances[:, self._hand], strict=True)
            if c
        ]
        self._outcome.update(
            Content.assemble(
                (f"{names[self._hand]}  ", "bold"), ", ".join(mix), "\n", self._what_if()
            )
        )
        self._show_plot()

    def _show_plot(self) -> None:
        explorer, state = self._explorer, self._explorer.state
        # A best response has no replies to typed sizes, so the supposed seat meets the equilibrium.
        grader = explorer.sound if explorer.supposed_seat == state.seat else explorer.grader
        has_ev = np.isfinite(grader.responses[state.seat].evs(state, state.menu)[0, self._hand])
        self._plot.display = state.takes_any_size and bool(has_ev)
        if not self._plot.display:
            return
        verdict = grader.verdict(state, self._hand, state.menu[self._action])
        if grader.is_curve_priced(state):
            self.workers.cancel_group(self, "curve")
            self._plot.show(verdict, grader.curve(state, self._hand))
        else:
            self._plot.show(verdict, ())
            work = partial(grader.curve, state, self._hand, stop_if_cancelled)
            in_background(self, "curve", work, partial(self._plot.show, verdict), self.complain)

    def _range(self, seat: int) -> list[tuple[str, str]]:
        reach, holdings = self._explorer.reach(seat), self._deck.game.deal[seat]
        held = [
            f"{h.name} {share(r / reach.sum())}" for h, r in zip(holdings, reach, strict=True) if r
        ]
        return [(f"\n{SEAT_LABELS[seat]:<4}", "$muted"), ("  ".join(held) or "never gets here", "")]

    def _what_if(self) -> tuple[str, str]:
        explorer = self._explorer
        if explorer.supposed_seat is None:
            return "Press + or - to suppose another frequency for this hand and action.", "$muted"
        seat, pot = 1 - explorer.supposed_seat, explorer.state.rules.pot
        gain = (
            f"{wording.ev(explorer.gain, pot)} chips a hand ({explorer.gain / pot:.1%} of the pot)"
        )
        told = f"{SEAT_LABELS[seat]}'s best response gains {gain}."
        if change := explorer.biggest_change():
            state, hand, action = change
            name = self._deck.game.deal[seat][hand].name
            told += (
                f" Above all, {wording.situation(state.key)}, with {name}: {action_name(action)}."
            )
        return told, "bold $primary"
