"""What `akq hands` does and prints. A long list is printed as it is read from the store."""

from __future__ import annotations

import json
import sys
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path

import click
import msgspec

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import files, telling
from trainer.features.hands.asking import ask_who
from trainer.features.hands.grading import Backlog, grade
from trainer.features.hands.gradings import OTHER_DEPTH, SavedHand
from trainer.features.hands.overview import Overview, Totals, overview_of
from trainer.features.hands.reading import Reading, read_into
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import NOT_JUDGED, assumptions_of, by_position, depth_text
from trainer.features.hands.store import HandStore
from trainer.lines.output import showing_progress
from trainer.records.wording import count

_WIDTH = 79
_BOTH_RANGES = "--grade ID with both --my-range and --villain-range"
_ROW = "{:<14} {:<5} {:<10} {:>8} {:>9}  {}"


class Run:
    """One run of the command. It reads the hands in `paths`, or with none takes all saved hands."""

    def __init__(
        self, context: Context, paths: Sequence[Path], as_json: bool, players: Sequence[str]
    ) -> None:
        self._context, self._store, self._as_json = context, HandStore(context.store), as_json
        self._named = load_ranges(context.folders.ranges)
        self._reading = self._read(paths, players) if paths else None
        self._keys: Collection[str] = (
            self._reading.keys if self._reading else dict.fromkeys(self._store.listed())
        )

    def list_hands(self) -> None:
        if self._as_json:
            self._print_json(self._keys)
            return
        if not (self._keys or self._reading):
            click.echo("No hands yet. `akq hands PATH` reads a file or folder of hand histories.")
            return
        rows = (self._row(saved) for saved in self._store.hands(self._gradable()))
        for number, row in enumerate(rows):
            if not number:
                click.echo(_ROW.format("Hand", "Cards", "Board", "Pot", "Result", "Grade"))
            click.echo(row)
        self._print_end()

    def grade_all(self, minutes: float, again: bool) -> None:
        chosen = filter(self._keys.__contains__, self._store.gradable())
        backlog = Backlog(self._store.hands(chosen), self._named, self._context, minutes, again)
        done: list[str] = []
        while saved := self._grade_next(backlog):
            done.append(saved.hand.id)
            if not self._as_json:
                self._print_hand(saved, in_full=False)
        if self._as_json:
            self._print_json(self._keys, graded_now=done)
        else:
            click.echo(f"Graded now: {len(done):,} of {count(len(backlog.keys), 'hand')} waiting.")
            self._print_end()

    def grade_one(self, number: str, mine: str | None, theirs: str | None, again: bool) -> None:
        keys = [key for key in self._store.listed(number) if key in self._keys]
        if not keys:
            skipped = self._reading.skipped if self._reading else []
            causes = (each.reason for each in skipped if each.id == number)
            if cause := next(causes, None):
                raise InputError(f"hand #{number} cannot be graded: {cause}")
            raise InputError(f"no hand {'there' if self._reading else 'saved'} is #{number}")
        hands = list(self._store.hands(keys))
        if all(saved.hand.reason for saved in hands):
            raise InputError(f"hand #{number} cannot be graded: {hands[0].hand.reason}")
        for saved in (each for each in hands if not each.hand.reason):
            spot = (
                by_position(saved.hand, self._named)
                if again
                else assumptions_of(saved, self._named)
            )
            spot = spot.with_ranges(mine, theirs, self._named)
            if spot.lacks_ranges:
                raise InputError(f"{depth_text(saved.hand)} To grade it, use {_BOTH_RANGES}.")
            with showing_progress() as report:
                graded = grade(saved, spot, self._context, report)
            if not self._as_json:
                self._print_hand(graded, in_full=True)
        if self._as_json:
            self._print_json(keys)
        else:
            _say(f"{NOT_JUDGED} To change them, add --my-range or --villain-range.")

    def _read(self, paths: Sequence[Path], players: Sequence[str]) -> Reading:
        texts = files.texts_in(path for path in paths if str(path) != "-")
        if any(str(path) == "-" for path in paths):
            texts = chain(texts, [files.piped(sys.stdin.buffer)])
        with showing_progress() as report:
            reading = read_into(self._store, texts, report, players)
        ask_who(reading.question, self._store, may_ask=not self._as_json)
        return reading

    def _grade_next(self, backlog: Backlog) -> SavedHand | None:
        with showing_progress() as report:  # Its line is cleared before the hand is printed.
            return backlog.grade_next(report)

    def _gradable(self) -> Iterator[str]:
        gradable = set(self._store.gradable())
        return (key for key in self._store.listed() if key in gradable and key in self._keys)

    def _row(self, saved: SavedHand) -> str:
        hand = saved.hand
        cells = hand.id, hand.cards, "".join(hand.board), hand.pot_text, hand.result_text
        return _ROW.format(*cells, telling.standing(saved))

    def _print_hand(self, saved: SavedHand, in_full: bool) -> None:
        answers = self._store.answers(saved.grading) if saved.grading else []
        for line in telling.account(saved, answers, in_full):
            _say(line)
        click.echo()

    def _print_end(self) -> None:
        overview = overview_of(self._store.hands(self._keys))
        if self._reading:
            click.echo(f"\n{self._reading.text}")
            for each in self._reading.skipped:
                click.echo(f"  {each.text}")
        rest = " The rest cannot be:" * bool(overview.not_graded)
        click.echo("\n  ".join([f"\n{overview.counts}.{rest}", *overview.reason_rows]))
        for totals in overview.totals:
            click.echo("\n".join(["", *totals.rows]))
        click.echo()
        if overview.left_out:
            _say(f"The totals leave out {overview.left_out}.")
        if OTHER_DEPTH in overview.reasons:
            _say(f"To grade a hand of another depth, use {_BOTH_RANGES}.")
        _say(NOT_JUDGED)
        if overview.waiting:
            _say("`akq hands --grade all --minutes 10` grades the largest pots first.")

    def _print_json(self, wanted: Collection[str], **more: object) -> None:
        """Print every hand, and the decisions of those whose keys are in `wanted`."""
        write = sys.stdout.write
        overview, decisions = Overview(), []
        write('{"hands": [')
        for number, saved in enumerate(self._store.hands(self._keys)):
            write(", " * bool(number) + json.dumps(self._keys_of(saved)))
            overview.add(saved)
            if saved.grading and saved.hand.key in wanted:
                decisions += [
                    {"id": saved.hand.id, "withheld": each in saved.withheld}
                    | msgspec.structs.asdict(each)
                    for each in saved.grading.decisions
                ]
        reading = self._reading or Reading()
        rest = {
            "skipped": [each._asdict() for each in reading.skipped if each.line],
            "skipped_files": [
                {"file": each.file, "reason": each.reason}
                for each in reading.skipped
                if not each.line
            ],
            "added": reading.added,
            "player_needed": reading.question.as_json(),
            "decisions": decisions,
            "graded": overview.graded,
            "waiting": overview.waiting,
            "not_graded": dict(overview.not_graded),
            **_keys_of_totals(overview.cash),
            "tournaments": _keys_of_totals(overview.tournaments),
            "depends": overview.depends,
            "not_judged": NOT_JUDGED,
            "saved": self._context.store.is_saving,
        }
        click.echo("], " + json.dumps(rest | more, allow_nan=False)[1:])

    def _keys_of(self, saved: SavedHand) -> dict[str, object]:
        hand, grading, reason = saved.hand, saved.grading, saved.reason
        has_total = saved.is_graded and any(each.ev_lost is not None for each in saved.standing)
        keys: dict[str, object] = {
            "id": hand.id,
            "site": hand.site,
            "played_at": hand.played_at,
            "cards": hand.cards,
            "board": "".join(hand.board),
            "pot": hand.pot,
            "big_blind": hand.big_blind,
            "won": hand.won if isinstance(hand, HandHistory) and hand.cards else None,
            "rake": hand.rake if isinstance(hand, HandHistory) else None,
            "tournament": isinstance(hand, HandHistory) and hand.is_tournament,
            "gradable": reason is None,
            "reason": reason,
            "ev_lost": saved.lost if has_total else None,
        }
        if hand.reason:
            return keys
        spot = assumptions_of(saved, self._named)
        played, whose = spot.played, {"you": spot.played.seat, "villain": 1 - spot.played.seat}
        return keys | {
            "seat": SEAT_NAMES[played.seat],
            "starting_pot": played.pot,
            "stack": played.stack,
            "unit": played.unit,
            "ranges": {
                who: {"name": spot.range_names[seat], "text": played.ranges[seat]}
                for who, seat in whose.items()
                if not spot.lacks_ranges
            },
            "notes": grading.notes if grading else [],
        }


def _keys_of_totals(totals: Totals) -> dict[str, object]:
    return {
        "by_street": [each._asdict() for each in totals.by_street],
        "by_kind": [each._asdict() for each in totals.by_kind],
    }


def _say(text: str) -> None:
    indent = " " * (len(text) - len(text.lstrip()))
    click.echo(textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False))
