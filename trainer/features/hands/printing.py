"""What `akq hands` does and prints. A long list is printed as it is read from the store."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import click

from solver.errors import InputError
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import files, json_listing, telling
from trainer.features.hands.asking import ask_who
from trainer.features.hands.backlog import Backlog
from trainer.features.hands.grading import grade
from trainer.features.hands.gradings import OTHER_DEPTH, SavedHand
from trainer.features.hands.overview import Overview, whole_overview
from trainer.features.hands.reading import Reading, read_into
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import NOT_JUDGED, assumptions_of, by_position, depth_text
from trainer.features.hands.store import HandStore
from trainer.lines.output import showing_progress
from trainer.records.wording import count

_WIDTH, _TOP_ROWS = 79, 10
_BOTH_RANGES = "--grade ID with both --my-range and --villain-range"
_ROW = "{:<{width}} {:<5} {:<10} {:>8} {:>9}  {}"


class Choices(NamedTuple):
    """The command's flags."""

    as_json: bool
    lists_all: bool
    again: bool
    quick: bool
    preflop_only: bool


class Run:
    """One run of the command. It reads the hands in `paths`, or with none takes all saved hands."""

    def __init__(
        self, context: Context, paths: Sequence[Path], players: Sequence[str], choices: Choices
    ) -> None:
        self._context, self._store, self._choices = context, HandStore(context.store), choices
        self._named = load_ranges(context.folders.ranges)
        self._reading = self._read(paths, players) if paths else None
        self._keys = self._reading.keys if self._reading else None

    def list_hands(self, **more: object) -> None:
        if self._choices.as_json:
            self._print_json(None, **more)
        elif self._reading or self._store.count():
            self._print_summary()
        else:
            click.echo("No hands yet. `akq hands PATH` reads a file or folder of hand histories.")

    def grade_all(self, minutes: float) -> None:
        choices = self._choices
        backlog = Backlog(
            self._context,
            self._keys,
            minutes=minutes,
            again=choices.again,
            quick=choices.quick,
            preflop_only=choices.preflop_only,
        )
        try:
            with showing_progress() as report:
                backlog.run(report)
        except KeyboardInterrupt:
            click.echo("Stopped. The grades so far are saved, and the next run goes on.", err=True)
            raise
        if backlog.done and not choices.as_json:
            click.echo(f"Solved now: {count(len(backlog.done), 'hand')}.\n")
        self.list_hands(graded_now=list(backlog.done.values()))

    def grade_one(self, number: str, mine: str | None, theirs: str | None) -> None:
        keys = [key for key in self._store.listed(number) if self._is_chosen(key)]
        if not keys:
            skipped = self._reading.skipped if self._reading else []
            causes = (each.reason for each in skipped if each.id == number)
            if cause := next(causes, None):
                raise InputError(f"hand #{number} cannot be graded: {cause}")
            raise InputError(f"no hand {'there' if self._reading else 'saved'} is #{number}")
        with showing_progress() as report:
            Backlog(self._context, keys, again=self._choices.again, preflop_only=True).run(report)
        hands, has_ranges = list(self._store.hands(keys)), (mine, theirs) != (None, None)
        # A range that is given is for the flop, so it needs a hand that can be graded there.
        if not (
            graded := [e for e in hands if not e.hand.reason or (e.preflop and not has_ranges)]
        ):
            raise InputError(f"hand #{number} cannot be graded: {hands[0].hand.reason}")
        for saved in graded:
            is_done = saved.hand.reason or self._choices.preflop_only
            done = saved if is_done else self._after_the_flop(saved, mine, theirs)
            if not self._choices.as_json:
                answers = self._store.answers(done.grading) if done.grading else []
                for line in telling.account(done, answers, self._preflop_reasons(done)):
                    _say(line)
                click.echo()
        if self._choices.as_json:
            self._print_json(keys)
        elif not any(each.hand.reason for each in graded):
            _say(f"{NOT_JUDGED} To change them, add --my-range or --villain-range.")

    def _preflop_reasons(self, saved: SavedHand) -> dict[int, str]:
        from trainer.features.hands.preflop_verdicts import explain  # Only this needs numpy.

        if not isinstance(hand := saved.hand, HandHistory):
            return {}
        told = {each.number: explain(hand, each.number) for each in saved.preflop}
        return {number: each.reason for number, each in told.items() if each}

    def _after_the_flop(self, saved: SavedHand, mine: str | None, theirs: str | None) -> SavedHand:
        named, choices = self._named, self._choices
        spot = by_position(saved.hand, named) if choices.again else assumptions_of(saved, named)
        spot = spot.with_ranges(mine, theirs, named)
        if spot.lacks_ranges:
            raise InputError(f"{depth_text(saved.hand)} To grade it, use {_BOTH_RANGES}.")
        with showing_progress() as report:
            return grade(saved, spot, self._context, report, choices.quick)

    def _read(self, paths: Sequence[Path], players: Sequence[str]) -> Reading:
        texts = files.texts_in(path for path in paths if str(path) != "-")
        if any(str(path) == "-" for path in paths):
            texts = chain(texts, [files.piped(sys.stdin.buffer)])
        with showing_progress() as report:
            reading = read_into(self._store, texts, report, players)
        ask_who(reading.question, self._store, may_ask=not self._choices.as_json)
        return reading

    def _is_chosen(self, key: str) -> bool:
        return self._keys is None or key in self._keys

    def _print_summary(self) -> None:
        overview = whole_overview(self._store, self._keys)
        for row in self._rows(overview.total):
            click.echo(row)
        if self._reading:
            click.echo(self._reading.text)
            for each in self._reading.skipped:
                click.echo(f"  {each.text}")
            click.echo()
        click.echo("\n".join(overview.rows))
        for totals in overview.totals:
            click.echo("\n".join(["", *totals.rows]))
        click.echo()
        for line in _closing_lines(overview):
            _say(line)

    def _rows(self, total: int) -> Iterator[str]:
        """The costliest hands, or all of them, with a heading."""
        if not total:
            return
        shown = total if self._choices.lists_all else min(total, _TOP_ROWS)
        keys = [*islice(filter(self._is_chosen, self._store.listed()), shown)]
        width = max(self._store.longest_id(keys), len("Hand"))
        yield _ROW.format("Hand", "Cards", "Board", "Pot", "Result", "Grade", width=width)
        for saved in self._store.hands(keys):
            hand = saved.hand
            cells = hand.id, hand.cards or "", "".join(hand.board), hand.pot_text, hand.result_text
            yield _ROW.format(*cells, telling.standing(saved), width=width)
        if shown < total:
            yield f"... and {total - shown:,} more. Add --list for all of them."
        yield ""

    def _print_json(self, wanted: Sequence[str] | None, **more: object) -> None:
        """Print every hand, and the decisions of those whose keys are `wanted`, or of all."""
        overview = whole_overview(self._store, self._keys)
        rest = json_listing.summary_keys(self._reading or Reading(), overview)
        rest |= {"saved": self._context.store.is_saving} | more
        keys = self._store.listed() if self._keys is None else self._keys
        json_listing.print_hands(self._store, keys, wanted, self._named, rest)


def _closing_lines(overview: Overview) -> Iterator[str]:
    if overview.left_out:
        yield f"The totals leave out {overview.left_out}."
    if overview.quick:
        yield (
            f"The first pass graded {count(overview.quick, 'hand')} with a wide margin. "
            "`akq hands --grade ID` solves one fully."
        )
    if OTHER_DEPTH in overview.reasons:
        yield f"To grade a hand of another depth, use {_BOTH_RANGES}."
    yield NOT_JUDGED
    if overview.waiting or overview.preflop.waiting:
        yield "`akq hands --grade all` grades the rest. You can stop it at any time."
    if overview.totals:
        yield "`akq report` ranks your leaks."


def _say(text: str) -> None:
    indent = " " * (len(text) - len(text.lstrip()))
    click.echo(textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False))
