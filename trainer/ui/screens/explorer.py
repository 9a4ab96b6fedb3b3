"""The explorer: any node of a deck's tree, and what if a hand played it differently."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from solver.game.betting import SEATS, State
from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of
from trainer.analysis.buckets import Buckets
from trainer.analysis.grading import Grader
from trainer.drills.context import Context
from trainer.drills.explorer import Explorer, NodeRows, Row
from trainer.records import wording
from trainer.records.wording import SEAT_LABELS, action_name, share
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.dialogs.ranges import RangesDialog
from trainer.ui.screens.base import TrainerScreen
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.grid import moved
from trainer.ui.widgets.range_grids import ranges_of
from trainer.ui.widgets.size_plot import SizePlot
from trainer.ui.widgets.strategy_bars import ActionLegend, Strategy, StrategyBars, StrategyGrid

_STEP = 0.05
_GRID_VIEWS = ("grid", "classes", "combos")


_PICK_HELP = "Pick a hand and an action. On the grid, pick a cell."
_SUPPOSE_HELP = (
    "Suppose that the hand takes the action more or less often, and see the best response."
)


class ExplorerScreen(TrainerScreen):
    DEFAULT_CSS = """
    ExplorerScreen {
        #where { height: 3; margin: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        &.tall #where { height: auto; text-wrap: wrap; }
        ActionLegend { height: 1; margin: 0 1; }
        StrategyGrid { width: 53; height: 100%; }
        &.wide StrategyGrid { width: 80; }
        &.tall #where { margin: 1; }
        Horizontal { padding: 0 1; }
        TitleBar { padding: 0; }
        StrategyBars { width: 3fr; height: 100%; }
        SizePlot { width: 2fr; height: 100%; max-height: 24; margin-left: 2; }
        #outcome { height: 3; margin: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "move(1, 0)", "pick", key_display="↑↓←→", tooltip=_PICK_HELP),
        Binding("left", "move(-1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("tab", "step(0, 1)", "action", tooltip="Pick the next action."),
        Binding("shift+tab", "step(0, -1)"),
        Binding("space", "step(1, 0)", tooltip="Pick the next hand or combo."),
        Binding("enter", "go", "follow", tooltip="Follow the action down the tree."),
        Binding("backspace", "back", "up", tooltip="Go back up the tree."),
        Binding("v", "view", "view", tooltip="In hold'em, show the grid, classes or combos."),
        Binding("g", "ranges", "ranges", tooltip="In hold'em, show both ranges here."),
        Binding(
            "plus,equals_sign", "suppose(1)", "suppose", key_display="+-", tooltip=_SUPPOSE_HELP
        ),
        Binding("minus", "suppose(-1)"),
        Binding("0", "reset", "reset", tooltip="Go back to the equilibrium."),
    ]

    _node: NodeRows  # these two are set on arriving at a node
    _cells: dict[str, Floats]

    def __init__(
        self, context: Context, gto: Grader, node: tuple[State, int] | None = None
    ) -> None:
        super().__init__(context)
        self.topic, self._game = gto.deck, gto.deck.game
        self._explorer = Explorer(gto, node[0] if node else None)
        self._first_hand = node[1] if node and node[0].seat == self._explorer.state.seat else None
        self._rows: list[Row] = []
        self._has_grid = bool(self._game.deal.board)
        self._view = "grid" if self._has_grid else "classes"
        self._row, self._action, self._cell = 0, 0, "AA"
        self._where, self._outcome = Static(id="where"), Static(id="outcome")
        self._legend, self._grid = ActionLegend(self._pick), StrategyGrid(self._pick)
        self._bars, self._plot = StrategyBars(self._pick), SizePlot(picked="picked")

    def compose(self) -> ComposeResult:
        yield TitleBar(
            self._explorer.gto.deck.title, " ".join(("explorer", *self._game.deal.board))
        )
        yield self._where
        yield self._legend
        yield Horizontal(self._grid, self._bars, self._plot)
        yield self._outcome
        yield KeyBar()

    def on_mount(self) -> None:
        self._arrive(self._first_hand, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reset":
            return self._explorer.supposed_seat is not None
        return self._has_grid or action not in ("view", "ranges")

    def action_move(self, across: int, down: int) -> None:
        if self._view == "grid":
            self._pick(cell=moved(self._cell, across, down))
        else:
            self.action_step(down, across)

    def action_step(self, rows: int, actions: int) -> None:
        self._pick(self._row + rows, self._action + actions)

    def action_view(self) -> None:
        self._view = _GRID_VIEWS[(_GRID_VIEWS.index(self._view) + 1) % len(_GRID_VIEWS)]
        self._arrive(self._rows[self._row].hand, self._action)

    def action_ranges(self) -> None:
        explorer = self._explorer
        dealt = explorer.gto.equilibrium.payoffs.weights
        ranges = ranges_of(self._game, [(explorer.reach(s) / dealt[s]).tolist() for s in SEATS])
        when = wording.situation(explorer.state.key)
        self.app.push_screen(RangesDialog(self._game.deal.board, ranges, when))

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
        self._cell = cell_of(holding.name) if self._has_grid else ""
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
        is_one_hand = self._view == "combos" or not self._has_grid
        self._show_plot(picked.hand if is_one_hand else None)

    def _show_node(self) -> None:
        state = self._explorer.state
        self._grid.display = self._view == "grid"
        node = f"{SEAT_LABELS[state.seat]}, {wording.situation(state.key)}"
        pot = f"  pot {wording.chips(state.pot, state.rules.pot)}"
        ranges = [part for seat in SEATS for part in self._range(seat)]
        self._where.update(Content.assemble((node, "bold"), (pot, "$muted"), *ranges))
        self.refresh_bindings()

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
            self._plot.show_priced(verdict, grader.curve(state, hand))
        else:
            self._plot.show(verdict)
            work = partial(grader.curve, state, hand, stop_if_cancelled)
            in_background(self, "curve", work, partial(self._plot.show_priced, verdict))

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
