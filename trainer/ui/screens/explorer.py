"""The explorer: any node of a deck's tree, and what if a hand played it differently."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from solver.game.betting import SEATS, State
from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of
from trainer.analysis.buckets import Buckets
from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck
from trainer.drills.explorer import Explorer
from trainer.drills.explorer_rows import NodeRows, Row
from trainer.records import wording
from trainer.records.wording import SEAT_LABELS, action_name, share
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.dialogs.range_grids import RangesScreen, ranges_of
from trainer.ui.screens.base import Page
from trainer.ui.widgets.bars import BACK, Hint, KeyBar, TitleBar
from trainer.ui.widgets.grid import moved
from trainer.ui.widgets.size_plot import SizePlot
from trainer.ui.widgets.strategy_bars import ActionLegend, Strategy, StrategyBars, StrategyGrid

_STEP = 0.05
_RIVER_VIEWS = ("grid", "classes", "combos")


class ExplorerScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "move(0, -1)", "Hand"),
        ("down", "move(0, 1)", "Hand"),
        ("left", "move(-1, 0)", "Action"),
        ("right", "move(1, 0)", "Action"),
        ("tab", "step(0, 1)", "Action"),
        ("shift+tab", "step(0, -1)", "Action"),
        ("space", "step(1, 0)", "Hand"),
        ("v", "view", "View"),
        ("g", "ranges", "Ranges"),
        ("enter", "go", "Take the action"),
        ("backspace", "back", "Up the tree"),
        ("plus,equals_sign", "suppose(1)", "More often"),
        ("minus", "suppose(-1)", "Less often"),
        ("0", "reset", "Equilibrium"),
    ]

    _node: NodeRows  # these two are set on arriving at a node
    _cells: dict[str, Floats]

    def __init__(self, gto: Grader, node: tuple[State, int] | None = None) -> None:
        super().__init__()
        self._deck, self._game = gto.deck, gto.deck.game
        self._explorer = Explorer(gto, node[0] if node else None)
        self._first_hand = node[1] if node and node[0].seat == self._explorer.state.seat else None
        self._rows: list[Row] = []
        self._view = "grid" if self._game.deal.board else "classes"
        self._row, self._action, self._cell = 0, 0, "AA"
        self._where, self._outcome = Static(id="where"), Static(id="outcome")
        self._legend, self._grid = ActionLegend(self._pick), StrategyGrid(self._pick)
        self._bars, self._plot = StrategyBars(self._pick), SizePlot(picked="picked")

    @property
    def deck_in_view(self) -> Deck:
        return self._deck

    def compose(self) -> ComposeResult:
        yield TitleBar(self._deck.title, " ".join(("explorer", *self._game.deal.board)))
        yield self._where
        yield self._legend
        yield Horizontal(self._grid, self._bars, self._plot)
        yield self._outcome
        yield KeyBar()

    def on_mount(self) -> None:
        self._arrive(self._first_hand, None)

    def action_move(self, across: int, down: int) -> None:
        if self._view == "grid":
            self._pick(cell=moved(self._cell, across, down))
        else:
            self.action_step(down, across)

    def action_step(self, rows: int, actions: int) -> None:
        self._pick(self._row + rows, self._action + actions)

    def action_view(self) -> None:
        if self._game.deal.board:
            self._view = _RIVER_VIEWS[(_RIVER_VIEWS.index(self._view) + 1) % len(_RIVER_VIEWS)]
            self._arrive(self._rows[self._row].hand, self._action)

    def action_ranges(self) -> None:
        if self._game.deal.board and self.is_active:
            explorer = self._explorer
            dealt = explorer.gto.equilibrium.payoffs.weights
            ranges = ranges_of(self._game, [(explorer.reach(s) / dealt[s]).tolist() for s in SEATS])
            when = wording.situation(explorer.state.key)
            self.app.push_screen(RangesScreen(self._game.deal.board, ranges, when))

    def action_go(self) -> None:
        if self._explorer.go(self._action):
            self._arrive(None, None)
        else:
            self._outcome.update(Content.styled("The hand ends there.", "$muted"))

    def action_back(self) -> None:
        if (action := self._explorer.back()) is not None:
            self._arrive(None, action)

    def action_suppose(self, direction: int) -> None:
        explorer, row = self._explorer, self._rows[self._row]
        if explorer.state.is_choice and row.hand is not None:
            steps = row.chances[self._action] / _STEP
            onward = np.floor(steps + 1e-6) + 1 if direction > 0 else np.ceil(steps - 1e-6) - 1
            explorer.suppose(row.hand, self._action, float(onward) * _STEP, self._view == "classes")
            self._arrive(row.hand, self._action)

    def action_reset(self) -> None:
        self._explorer.reset()
        self._arrive(self._rows[self._row].hand, self._action)

    def _arrive(self, hand: int | None, action: int | None) -> None:
        explorer, state = self._explorer, self._explorer.state
        self._node = NodeRows(explorer)
        self._cells = self._node.cells() if self._view == "grid" else {}
        if hand is None:
            hand = int(explorer.reach(state.seat).astype(bool).argmax())
        holding = self._game.deal[state.seat][hand]
        self._cell = cell_of(holding.name) if self._game.deal.board else ""
        names = [row.name for row in self._rows_in_view()]
        row = names.index(holding.hand_class if self._view == "classes" else holding.name)
        self._show_node()
        self._pick(
            row, int(explorer.strategy(state)[:, hand].argmax()) if action is None else action
        )

    def _rows_in_view(self) -> list[Row]:
        return self._node.classes() if self._view == "classes" else self._node.combos(self._cell)

    def _pick(self, row: int | None = None, action: int | None = None, cell: str = "") -> None:
        state = self._explorer.state
        if cell:
            self._cell, row = cell, 0
        self._rows = self._rows_in_view()
        self._row = (self._row if row is None else row) % len(self._rows)
        self._action = (self._action if action is None else action) % len(state.menu)
        for part in (self._legend, self._grid, self._bars):
            part.show(Strategy(state, self._rows, self._row, self._action, self._cell, self._cells))
        picked = self._rows[self._row]
        played = zip(state.menu, picked.chances, strict=True)
        mix = picked.absence or ", ".join(f"{action_name(a)}: {share(c)}" for a, c in played if c)
        name = picked.name
        if self._view != "classes" and picked.hand is not None:
            name = self._game.deal.in_words(name)
        self._outcome.update(Content.assemble((f"{name}  ", "bold"), mix, "\n", self._what_if()))
        is_one_hand = self._view == "combos" or not self._game.deal.board
        self._show_plot(picked.hand if is_one_hand else None)

    def _show_node(self) -> None:
        state = self._explorer.state
        self._grid.display = self._view == "grid"
        node = f"{SEAT_LABELS[state.seat]}, {wording.situation(state.key)}"
        pot = f"  pot {wording.chips(state.pot, state.rules.pot)}"
        ranges = [part for seat in SEATS for part in self._range(seat)]
        self._where.update(Content.assemble((node, "bold"), (pot, "$muted"), *ranges))
        self.query_one(KeyBar).show(*_hints(self._view if self._game.deal.board else None))

    def _show_plot(self, hand: int | None) -> None:
        explorer, state = self._explorer, self._explorer.state
        self.workers.cancel_group(self, "curve")
        grader, self._plot.display = explorer.grader, False
        # A best response has no replies to typed sizes, so the supposed seat gets no plot.
        if hand is None or not state.takes_any_size or explorer.supposed_seat == state.seat:
            return
        if np.isnan(grader.responses[state.seat].evs(state, state.menu)[0, hand]):
            return
        self._plot.display = True
        verdict = grader.verdict(state, hand, state.menu[self._action])
        if grader.is_curve_priced(state):
            self._plot.show(verdict, grader.curve(state, hand))
        else:
            self._plot.show(verdict, ())
            work = partial(grader.curve, state, hand, stop_if_cancelled)
            in_background(self, "curve", work, partial(self._plot.show, verdict), self.complain)

    def _range(self, seat: int) -> list[tuple[str, str]]:
        buckets = Buckets(self._game.deal[seat])
        reach = buckets.total(self._explorer.reach(seat))
        held = {buckets.names[at]: share(reach[at] / reach.sum()) for at in np.flatnonzero(reach)}
        told = "  ".join(f"{name} {part}" for name, part in held.items())
        if len(held) > 1 and len(parts := {*held.values()}) == 1 and not buckets.is_bucketed:
            told = f"{' '.join(held)}  {parts.pop()} each"
        return [(f"\n{SEAT_LABELS[seat]:<4}", "$muted"), (told or "never gets here", "")]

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
            name = self._game.deal[seat][hand].hand_class
            told += (
                f" Above all, {wording.situation(state.key)}, with {name}: {action_name(action)}."
            )
        return told, "bold $primary"


def _hints(view: str | None) -> list[Hint]:
    """`view` is None in a toy game, which has only the one."""
    pick = [Hint("↑↓←→", "pick", "right")]
    if view == "grid":
        pick = [Hint("tab", "action", "tab"), Hint("space", "combo", "space")]
    walk = [Hint("enter", "follow", "enter"), Hint("bksp", "up", "backspace")]
    if view:
        return [*pick, *walk, Hint("v", "view", "v"), Hint("g", "ranges", "g"), BACK]
    change = [Hint("+", "more", "plus"), Hint("-", "less", "minus"), Hint("0", "reset", "0")]
    return [*pick, *walk, *change, BACK]
