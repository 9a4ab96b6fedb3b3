"""The explorer: any node of a deck's tree, and what if a hand played it differently."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from solver.game.betting import SEATS, State
from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of, streets_left
from solver.progress import Report, counting, solving_line
from trainer.decks.deck import Deck
from trainer.drill.context import Context
from trainer.features.builds.entry import Build
from trainer.features.explorer.explorer import Explorer, NodeRows, Row, explorer_near
from trainer.features.explorer.next_cards import NextCards
from trainer.features.explorer.ui.card_dialog import NextCardDialog
from trainer.features.explorer.ui.strategy_bars import (
    ActionTable,
    Strategy,
    StrategyBars,
    StrategyGrid,
)
from trainer.grading.buckets import Buckets
from trainer.records import wording
from trainer.records.wording import SEAT_LABELS, action_name, share
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.destinations import Play
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.range_grids import RangesDialog, ranges_of
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.grid import moved
from trainer.ui.widgets.size_plot import SizePlot

_STEP = 0.05
_GRID_VIEWS = ("grid", "classes", "combos")
_DRILL_HELP = "Drill from here, or against the strategy that you have supposed."
_VIEW_HELP = "In hold'em, show the grid, classes or combos. Otherwise, make room for the plot."
_PICK_HELP = "Pick a hand and an action. On the grid, pick a cell."
_SUPPOSE_HELP = (
    "Suppose that the hand takes the action more or less often, and see the best response."
)
_CANNOT_SUPPOSE = (
    "+ and - work only in river decks and toy games. In a hand that starts on a flop or a turn, "
    "a change on one street would take a new solve of the others."
)


class ExplorerScreen(TrainerScreen):
    DEFAULT_CSS = """
    ExplorerScreen {
        #where { height: 3; padding: 0 1; }
        &.tall #where { height: auto; padding: 1; }
        #hands { padding: 0 1; }
        #side { width: 33; padding-right: 1; }
        &.wide #side { width: 40; padding-left: 2; }
        &.on-grid #hands { padding: 0; }
        &.on-grid #side { width: 27; padding: 0; }
        &.on-grid.wide #hands { padding: 0 1; }
        &.on-grid.wide #side { width: 39; padding: 0 1 0 0; }
        #combos { height: 1fr; margin-top: 1; }
        ActionTable { max-height: 100%; }
        StrategyGrid { height: 100%; }
        &.plot-first #bars { max-height: 50%; }
        SizePlot { height: 1fr; max-height: 24; }
        &.tall SizePlot { margin-top: 1; }
        #outcome { height: 3; padding: 0 1; }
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
        Binding("c", "card", "card", tooltip="On a turn or a river, deal another card instead."),
        Binding("d", "drill", "drill", tooltip=_DRILL_HELP),
        Binding("u", "build", "build", tooltip="Set a strategy of your own here, and test it."),
        Binding("v", "view", "view", tooltip=_VIEW_HELP),
        Binding("g", "ranges", "ranges", tooltip="In hold'em, show both ranges here."),
        Binding(
            "plus,equals_sign", "suppose(1)", "suppose", key_display="+-", tooltip=_SUPPOSE_HELP
        ),
        Binding("minus", "suppose(-1)"),
        Binding("plus,equals_sign,minus", "cannot_suppose"),
        Binding("0", "reset", "reset", tooltip="Go back to the equilibrium."),
    ]

    _node: NodeRows  # these two are set on arriving at a node
    _cells: dict[str, Floats]

    @staticmethod
    def load(context: Context, deck: Deck, near: State | None, report: Report) -> Explorer:
        return explorer_near(context.grader(deck, report), near, solving_line(report))

    def __init__(
        self, context: Context, explorer: Explorer, near: State | None, hand: int | None
    ) -> None:
        """`hand` is the index of the hand to pick first, in the range of the seat at `near`."""
        super().__init__(context)
        self.topic, self._explorer = explorer.gto.deck, explorer
        self._first_hand = hand if near and near.seat == explorer.state.seat else None
        self._title_bar = TitleBar(self.topic.title, "")
        self._rows: list[Row] = []
        self._has_grid = bool(explorer.state.board)
        self._view = "grid" if self._has_grid else "classes"
        self._row, self._action, self._cell = 0, 0, "AA"
        self._where, self._outcome = Static(id="where"), Static(id="outcome")
        self._actions, self._grid = ActionTable(self._pick), StrategyGrid(self._pick)
        self._bars, self._combos = StrategyBars(self._pick), StrategyBars(self._pick)
        self._bars.id, self._combos.id = "bars", "combos"
        self._plot = SizePlot(picked="picked")

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._where
        with Horizontal():
            yield Vertical(self._grid, self._bars, self._plot, id="hands")
            yield Vertical(self._actions, self._combos, id="side")
        yield self._outcome
        yield KeyBar()

    def on_mount(self) -> None:
        if self._explorer.gto.deck.caveat:
            self._title_bar.show_status(Content.styled("model-written ranges", "$muted"))
        self._arrive(self._first_hand, None)

    def on_resize(self) -> None:
        if self._rows:
            self._show_node()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reset":
            return self._explorer.supposed_seat is not None
        if action == "cannot_suppose":
            return not self._explorer.can_suppose
        if action == "suppose":
            return self._explorer.can_suppose
        if action in ("drill", "build"):
            return self._explorer.state.is_choice
        if action == "card":
            return bool(self._explorer.state.cards)
        if action == "view":
            return self._has_grid or self._explorer.state.takes_any_size
        return self._has_grid or action != "ranges"

    def action_move(self, across: int, down: int) -> None:
        if self._view == "grid":
            self._pick(cell=moved(self._cell, across, down))
        else:
            self.action_step(down, across)

    def action_step(self, rows: int, actions: int) -> None:
        self._pick(self._row + rows, self._action + actions)

    def action_drill(self) -> None:
        go(self, Play(self._deck_on_show, self._explorer.drill_options()))

    def action_build(self) -> None:
        go(self, Build(self._deck_on_show, self._explorer.state.key))

    @property
    def _deck_on_show(self) -> Deck:
        """The deck with the pot and bet that are on screen, so that a drill draws no others."""
        return replace(self._explorer.gto.deck, draws=())

    def action_view(self) -> None:
        if not self._has_grid:
            self.toggle_class("plot-first")
            return
        self._view = _GRID_VIEWS[(_GRID_VIEWS.index(self._view) + 1) % len(_GRID_VIEWS)]
        self.set_class(self._view == "combos", "plot-first")
        self._arrive(self._rows[self._row].hand, self._action)

    def action_ranges(self) -> None:
        explorer, state = self._explorer, self._explorer.state
        ranges = ranges_of(explorer.gto.deal, explorer.shares_left(), explorer.gto.deck.positions)
        when, caveat = wording.situation(state.key), explorer.gto.deck.caveat
        self.app.push_screen(RangesDialog(state.board, ranges, when, caveat))

    def action_go(self) -> None:
        if self._explorer.go(self._action):
            self._arrive(None, None)
        elif due := self._explorer.following(self._action):
            self._offer_cards(self._explorer, due)
        else:
            self._outcome.update(Content.styled("The hand ends there.", "$muted"))

    def action_back(self) -> None:
        if (action := self._explorer.back()) is not None:
            self._arrive(None, action)
        elif before := self._explorer.preceding():
            self._reach(before[0], partial(self._move_to, action=before[1]))

    def action_card(self) -> None:
        start = self._explorer.state.street_start
        due = start.parent
        assert due is not None
        self._reach(due, partial(self._offer_cards, due=due, picked=start.board[-1]))

    def _offer_cards(self, explorer: Explorer, due: State, picked: str = "") -> None:
        def deal(card: str | None) -> None:
            if card:
                self._reach(due.dealt(card), self._move_to)

        cards = NextCards(explorer.gto.equilibrium, due)
        self.app.push_screen(NextCardDialog(due, cards, picked), deal)

    def _reach(self, state: State, then: Callable[[Explorer], object]) -> None:
        explorer, stage = self._explorer, f"Solving the {streets_left(state.board)[0]}"
        title = " ".join(state.board)
        wait_for(self, title, lambda report: explorer.at(state, counting(report, stage)), then)

    def _move_to(self, explorer: Explorer, action: int | None = None) -> None:
        if explorer.state.is_choice:
            self._explorer = explorer
            self._arrive(None, action)
        elif explorer.state.awaits_card:  # Neither seat may bet on that street.
            self._offer_cards(explorer, explorer.state)
        else:
            self._outcome.update(Content.styled("Nobody has a choice left.", "$muted"))

    def action_suppose(self, direction: int) -> None:
        explorer, row = self._explorer, self._rows[self._row]
        if explorer.state.is_choice and row.hand is not None:
            steps = row.chances[self._action] / _STEP
            onward = np.floor(steps + 1e-6) + 1 if direction > 0 else np.ceil(steps - 1e-6) - 1
            explorer.suppose(row.hand, self._action, float(onward) * _STEP, self._view == "classes")
            self._arrive(row.hand, self._action)
        else:
            why = f"{row.name}: {row.absence}" if row.absence else "Nobody has a choice here"
            self._outcome.update(
                Content.styled(f"{why}, so there is nothing to change.", "$warning")
            )

    def action_cannot_suppose(self) -> None:
        self._outcome.update(Content.styled(_CANNOT_SUPPOSE, "$warning"))

    def action_reset(self) -> None:
        self._explorer.reset()
        self._arrive(self._rows[self._row].hand, self._action)

    def _arrive(self, hand: int | None, action: int | None) -> None:
        explorer, state = self._explorer, self._explorer.state
        self._node = NodeRows(explorer)
        self._cells = self._node.cells() if self._view == "grid" else {}
        if hand is None:
            hand = self._node.first_hand
        holding = self._explorer.gto.deal[state.seat][hand]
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
        picks = self._row, self._action, self._cell
        shown = Strategy(state, self._rows, *picks, self._cells, self._node.overall())
        for part in (self._actions, self._grid, self._bars, self._combos):
            part.show(shown)
        picked = self._rows[self._row]
        played = zip(state.menu, picked.chances, strict=True)
        mix = [f"{action_name(action)}: {share(chance)}" for action, chance in played if chance]
        name = picked.name
        if self._view != "classes" and picked.hand is not None:
            name = self._explorer.gto.deal.in_words(name)
        told = picked.absence or _within(self.app.size.width - len(name) - 4, mix, ", ")
        self._outcome.update(Content.assemble((f"{name}  ", "bold"), told, "\n", self._what_if()))
        is_one_hand = self._view == "combos" or not self._has_grid
        self._show_plot(picked.hand if is_one_hand else None)
        self._bars.styles.height = len(self._rows) + 1 if self._plot.display else "100%"

    def _show_node(self) -> None:
        state = self._explorer.state
        self._grid.display = self._combos.display = is_grid = self._view == "grid"
        self._bars.display = not is_grid
        self.set_class(is_grid, "on-grid")
        self._actions.styles.height = len(state.menu) + 1
        self._title_bar.show_title(
            self._explorer.gto.deck.title, " ".join(("explorer", *state.board))
        )
        seat = wording.seat_name(state.seat, self._explorer.gto.deck.positions)
        node = f"{seat}, {wording.situation(state.key)}"
        pot = f"  pot {wording.chips(state.pot, state.rules)}, EVs in {state.rules.unit or 'chips'}"
        if state.cards and len(node + pot + state.street_start.text) < self.app.size.width - 10:
            pot += f", after {state.street_start.text}"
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
        buckets = Buckets(self._explorer.gto.deal[seat])
        reach = buckets.total(self._explorer.reach(seat))
        held = {buckets.names[at]: share(reach[at] / reach.sum()) for at in np.flatnonzero(reach)}
        width, height = self.app.size
        room = (width - 6) * (2 if height >= 32 else 1)
        told = _within(room, [f"{name} {part}" for name, part in held.items()], "  ")
        if len(held) > 1 and len(parts := {*held.values()}) == 1 and not buckets.is_bucketed:
            told = f"{' '.join(held)}  {parts.pop()} each"
        return [(f"\n{SEAT_LABELS[seat]:<4}", "$muted"), (told or "never gets here", "")]

    def _what_if(self) -> tuple[str, str]:
        explorer = self._explorer
        if not explorer.can_suppose:
            onward = " Follow a call, or IP's check, to pick the next card."
            return f"★ marks the best EV.{onward * explorer.gto.deal.has_cards_to_come}", "$muted"
        if explorer.supposed_seat is None:
            return (
                "★ marks the best EV. + and - suppose another frequency for this action.",
                "$muted",
            )
        seat, pot = 1 - explorer.supposed_seat, explorer.state.rules.pot
        gain = f"{explorer.gain / pot:.1%} of the pot a hand"
        told = f"{SEAT_LABELS[seat]}'s best response gains {gain} (d: try it)."
        if change := explorer.biggest_change():
            state, hand, action = change
            name = self._explorer.gto.deal[seat][hand].hand_class
            told += (
                f" Above all, {wording.situation(state.key)}, with {name}: {action_name(action)}."
            )
        return told, "bold $primary"


def _within(room: int, items: list[str], gap: str) -> str:
    """As many whole items as fit, so that no figure is cut short."""
    kept = len(items)
    while len(told := gap.join(items[:kept] + ["…"] * (kept < len(items)))) > room and kept:
        kept -= 1
    return told
