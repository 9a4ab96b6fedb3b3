"""Playing a drill."""

from __future__ import annotations

from textual.content import Content

from solver.betting import Action
from trainer import wording
from trainer.drill import Drill
from trainer.errors import InputError
from trainer.ui.bars import HELP, Hint
from trainer.ui.felt import Scene
from trainer.ui.summary import SummaryScreen
from trainer.ui.table import TableScreen
from trainer.ui.theme import GRADE_MARKS

_END = Hint("esc", "end drill", "escape")
_DECISIONS_LISTED = 40


class DrillScreen(TableScreen):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill.deck, f"against {drill.plan.villain}")
        self.drill = drill

    def on_mount(self) -> None:
        self.side_notes.border_title = "This drill"
        self._deal()

    def answer(self, action: Action) -> None:
        record = self.drill.answer(action)
        self._show_hand()
        self.show_verdict(record.verdict, *self._hints_between_turns())

    def key_between_turns(self, key: str) -> None:
        if key not in ("space", "enter", "n"):
            return
        if self.drill.is_finished:
            self.action_leave()
        elif self.drill.hand.ending:
            self._deal()
        else:
            self._ask()

    def action_leave(self) -> None:
        if self.is_active and (self.drill.answers or self.drill.endings):
            self.app.switch_screen(SummaryScreen(self.drill))
        else:
            super().action_leave()

    def _deal(self) -> None:
        try:
            hand = self.drill.deal()
        except InputError as error:
            self.complain(str(error))
            self.call_later(self.action_leave)
            return
        self._show_hand()
        if hand.ending:
            note = Content.assemble(("Nothing to decide", "bold"), ("\nin this hand.", "$muted"))
            self.show_note(note, *self._hints_between_turns())
        else:
            self._ask()

    def _ask(self) -> None:
        self.ask(self.drill.grader, self.drill.hand.state, self.drill.hand.place, _END)

    def _hints_between_turns(self) -> tuple[Hint, ...]:
        if self.drill.is_finished:
            return Hint("space", "see the summary", "space"), HELP
        onward = "next hand" if self.drill.hand.ending else "play on"
        return Hint("space", onward, "space"), HELP, _END

    def _show_hand(self) -> None:
        drill, hand, pot = self.drill, self.drill.hand, self.deck.game.rules.pot
        name = hand.holding(hand.seat).name
        self.felt.show(Scene(hand.deal, hand.state, hand.seat, name, hand.ending))
        self.title_bar.show_status(
            Content.assemble(
                ("Hand ", "$muted"),
                (f"{hand.number}/{drill.plan.hands}", "bold"),
                ("   EV lost ", "$muted"),
                (wording.ev(drill.ev_lost, pot), "bold"),
            )
        )
        rows = [
            Content.assemble(
                (f"{record.hand_number:>2} ", "$muted"),
                (f"{record.question.hand} ", "bold"),
                f"{wording.action_name(verdict.chosen.action):<14}",
                (f"{GRADE_MARKS[verdict.grade]:<2}", f"${verdict.grade}"),
                (f"{wording.ev(verdict.ev_lost, pot):>8}", f"${verdict.grade}"),
            )
            for record in drill.answers[: -_DECISIONS_LISTED - 1 : -1]
            for verdict in [record.verdict]
        ]
        empty = Content.styled("Your decisions will be listed here.", "$muted")
        self.side_notes.update(Content("\n").join(rows) if rows else empty, layout=False)
