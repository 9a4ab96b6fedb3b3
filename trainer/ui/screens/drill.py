"""Playing a drill."""

from __future__ import annotations

from textual.content import Content

from solver.errors import InputError
from solver.game.betting import Action
from trainer.decks.deck import Deck
from trainer.drills.drill import Drill
from trainer.records import wording
from trainer.records.decision import Record
from trainer.records.villain import SHARK
from trainer.ui.dialogs.chooser import VillainChooser
from trainer.ui.screens.summary import SummaryScreen
from trainer.ui.table.scene import Scene
from trainer.ui.table.view import TableScreen
from trainer.ui.widgets.bars import HELP, Hint
from trainer.ui.widgets.theme import GRADE_MARKS
from trainer.villains.reads import SHARK_SEES
from trainer.villains.roster import named

_END = Hint("esc", "end drill", "escape")
_DECISIONS_LISTED = 40


class DrillScreen(TableScreen):
    def __init__(self, drill: Drill, source: Deck) -> None:
        super().__init__(drill.deck, f"against {drill.record.opponent.shown_name}")
        self.drill, self._source = drill, source
        self._reads: list[str] = []

    def on_mount(self) -> None:
        self.side_notes.border_title = "This drill"
        self._deal()

    def answer(self, action: Action) -> None:
        record = self.drill.answer(action)
        self._show_hand()
        if self.drill.is_secret:
            self._reads = self.drill.reads()
            self._show_between("Saved", "Grades wait until you have named the villain.")
        else:
            self.show_verdict(record.verdict, record.question.roll, *self._hints_between_turns())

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
        drill = self.drill
        if not (self.is_active and (drill.answers or drill.endings)):
            super().action_leave()
        elif drill.is_secret:
            blurbs = {name: named(self.deck, name).blurb for name in drill.suspects}
            lead = " ".join(drill.reads())
            self.app.push_screen(
                VillainChooser("Who was it?", lead, blurbs, "give up"), self._guess
            )
        else:
            self.app.switch_screen(SummaryScreen(drill, self._source))

    def _guess(self, name: str | None) -> None:
        try:
            self.drill.guess(name or "")
        except InputError as error:
            self.complain(str(error))
        self.app.switch_screen(SummaryScreen(self.drill, self._source))

    def _deal(self) -> None:
        try:
            hand = self.drill.deal()
        except InputError as error:
            self.complain(str(error))
            self.call_later(self.action_leave)
            return
        self._reads = self.drill.reads()
        self._show_hand()
        if hand.ending:
            self._show_between("Nothing to decide", "in this hand.")
        else:
            self._ask()

    def _ask(self) -> None:
        drill, hand = self.drill, self.drill.hand
        self.ask(drill.grader, hand.state, hand.place, _END, drill.question.roll, self._aside())

    def _aside(self) -> str:
        if self.drill.record.opponent.name == SHARK:
            return f"Shark: {self._reads[0]}" if self._reads else SHARK_SEES
        return " ".join(self._reads)

    def _show_between(self, news: str, detail: str) -> None:
        aside = (f"\n\n{self._aside()}", "$secondary")
        note = Content.assemble((news, "bold"), (f"\n{detail}", "$muted"), aside)
        self.show_note(note, *self._hints_between_turns())

    def _hints_between_turns(self) -> tuple[Hint, ...]:
        if self.drill.is_finished:
            onward = "name the villain" if self.drill.is_secret else "see the summary"
            return Hint("space", onward, "space"), HELP
        onward = "next hand" if self.drill.hand.ending else "play on"
        return Hint("space", onward, "space"), HELP, _END

    def _show_hand(self) -> None:
        drill, hand, pot = self.drill, self.drill.hand, self.deck.game.rules.pot
        name = hand.holding(hand.seat).name
        self.felt.show(Scene(self.deck.game, hand.state, hand.seat, name, hand.ending))
        self.title_bar.show_status(
            Content.assemble(
                ("" if drill.context.store.health.is_saving else "NOT SAVED   ", "bold $error"),
                ("Hand ", "$muted"),
                (f"{hand.number}/{drill.options.hands}", "bold"),
                ("   EV lost ", "$muted"),
                ("?" if drill.is_secret else wording.ev(drill.ev_lost, pot), "bold"),
            )
        )
        rows = [self._row(record) for record in drill.answers[: -_DECISIONS_LISTED - 1 : -1]]
        rows = rows or [Content.styled("Your decisions will be listed here.", "$muted")]
        if drill.record.opponent.name == SHARK:
            rows[:0] = [Content.styled(f"{read}\n", "$secondary") for read in self._reads]
        self.side_notes.update(Content("\n").join(rows), layout=False)

    def _row(self, record: Record) -> Content:
        verdict = record.verdict
        played = Content.assemble(
            (f"{record.hand_number:>2} ", "$muted"),
            (f"{record.question.hand} ", "bold"),
            wording.action_name(verdict.chosen.action).ljust(15 - len(record.question.hand)),
        )
        if self.drill.is_secret:
            return played
        lost = wording.ev(verdict.ev_lost, verdict.starting_pot)
        return played + Content.styled(
            f"{GRADE_MARKS[verdict.grade]:<2}{lost:>8}", f"${verdict.grade}"
        )
