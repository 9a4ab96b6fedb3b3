"""A report on the saved hands. Each part is worked out when it is first wanted."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from trainer.features.hands.decisions import STREETS
from trainer.features.hands.store import HandStore
from trainer.features.report import evidence
from trainer.features.report.filters import POSITIONS, Filters
from trainer.features.report.leaks import Leak, Rates, find_leaks
from trainer.features.report.tallies import GRADED, WAITING, Cell, Errors, Period, Tallies
from trainer.features.report.telling import figure
from trainer.records.grades import DEPENDS
from trainer.records.wording import count, share
from trainer.store.store import Store


class Loss(NamedTuple):
    decisions: int  # that are graded
    mistakes: int
    per_100: float  # big blinds per 100 hands
    sure_per_100: float  # the part that is beyond the margins


class HandsReport:
    def __init__(self, store: Store, filters: Filters) -> None:
        HandStore(store).catch_up()
        self._store, self._changes = store, store.database.changes()
        self.filters, self.tallies = filters, Tallies(store.database, filters)
        self.played, self.hands = self.tallies.hands()
        self._cells = self.tallies.cells()
        self._rates = Rates(self._cells, self.played)
        self._calls = self.tallies.river_calls()
        self.river_calls = evidence.lost_calls(self._calls)
        self.standings = Counter[str]()
        for cell in self._cells:
            self.standings[cell.standing] += cell.times

    @property
    def is_current(self) -> bool:
        return self._changes == self._store.database.changes()

    @property
    def decisions(self) -> int:
        return self.standings.total()

    @property
    def graded(self) -> int:
        """Those with the grade `depends` are among them, though they count in no loss."""
        return self.standings[GRADED] + self.standings[DEPENDS]

    @property
    def waiting(self) -> int:
        return self.standings[WAITING]

    @cached_property
    def leaks(self) -> list[Leak]:
        return find_leaks(self.tallies, self._cells, self._calls, self._rates)

    @cached_property
    def losses(self) -> dict[tuple[str | None, str | None], Loss]:
        """The EV lost by position and street. None stands for all of either."""
        groups: dict[tuple[str | None, str | None], list[Cell]] = defaultdict(list)
        for cell in self._cells:
            for position in (cell.place.position, None) if cell.standing == GRADED else ():
                groups[position, cell.place.street].append(cell)
                groups[position, None].append(cell)
        return {key: self._loss(cells) for key, cells in groups.items()}

    @property
    def positions(self) -> list[str]:
        return [position for position in POSITIONS if (position, None) in self.losses]

    @property
    def table(self) -> list[tuple[str, ...]]:
        """The losses as rows of text, with headings and totals."""

        def row(position: str | None) -> tuple[str, ...]:
            losses = [self.losses.get((position, street)) for street in (*STREETS, None)]
            whole = self.losses[position, None]
            rates = (figure(loss.per_100) if loss else "-" for loss in losses)
            return position or "All", *rates, f"{whole.mistakes:,} of {whole.decisions:,}"

        headings = ("", *map(str.capitalize, STREETS), "All", "Mistakes")
        return [headings, *map(row, self.positions), row(None)]

    @cached_property
    def preflop_errors(self) -> dict[str, Errors]:
        return self.tallies.preflop_errors()

    @cached_property
    def periods(self) -> list[Period]:
        return self.tallies.periods(self.hands)

    @cached_property
    def reasons(self) -> list[tuple[str, int]]:
        return self.tallies.reasons()

    @property
    def counts(self) -> str:
        return counts_text(self.hands, self.decisions, self.graded)

    @property
    def in_other_game(self) -> int:
        """How many tournament hands a report on cash games leaves out, or the reverse."""
        other = Filters(not self.filters.is_tournament)
        return Tallies(self._store.database, other).hands()[0]

    @property
    def rate_note(self) -> str:
        is_narrowed = 0 < self.hands < self.played
        return f"Costs are per 100 of all {count(self.played, 'hand')}." * is_narrowed

    @property
    def estimate_note(self) -> str:
        """Say that the rates are estimates, if some decisions still wait for a grade."""
        if not (self.waiting and self.graded):
            return ""
        waiting = f"{count(self.waiting, 'decision')} still to grade"
        if not self._rates.is_scaled:
            return f"{waiting}, which the costs leave out."
        return (
            f"{waiting}. Large pots go first, so costs are estimates: each kind of pot is scaled "
            "up from its graded part, if it has one."
        )

    @property
    def no_leak_note(self) -> str:
        if not self.graded:
            return "No decision is graded yet." if self.hands else "No hand matches."
        return (
            f"No habit stands out from chance in {count(self.graded, 'graded decision')}. "
            "A small leak can take thousands of hands to show."
        )

    @property
    def loss_note(self) -> str:
        if not (whole := self.losses.get((None, None))):
            return ""
        return (
            f"Your graded play loses about {figure(whole.per_100)} big blinds per 100 hands. The "
            f"part of that which is beyond the solver's margins is {figure(whole.sure_per_100)}."
        )

    @property
    def river_note(self) -> str:
        if not (calls := self.river_calls).trials:
            return ""
        return (
            f"You won {share(1 - calls.share)} of {count(calls.trials, 'river call')}, and at "
            f"those prices you need {share(1 - calls.solver_share)}."
        )

    def _loss(self, cells: Iterable[Cell]) -> Loss:
        rate = self._rates.of
        rows = (
            (c.times, c.mistakes, rate(c.place, c.lost), rate(c.place, c.surely_lost))
            for c in cells
        )
        return Loss._make(map(sum, zip(*rows, strict=True)))


def counts_text(hands: int, decisions: int, graded: int) -> str:
    return f"{count(hands, 'hand')}, {graded:,} of {count(decisions, 'decision')} graded"


def usual_filters(store: Store) -> Filters:
    """Show cash games, unless most of the hands are from tournaments."""
    HandStore(store).catch_up()
    games = Filters(), Filters(is_tournament=True)
    return max(games, key=lambda each: Tallies(store.database, each).hands())


def stakes_played(store: Store) -> list[str]:
    HandStore(store).catch_up()
    return [*Tallies(store.database, Filters()).choices("stakes")]


def top_leak(store: Store) -> Leak | None:
    return next(iter(HandsReport(store, usual_filters(store)).leaks), None)
