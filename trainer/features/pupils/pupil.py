"""One pupil's export, added up in memory. Nothing here opens or makes a store."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError
from solver.files import as_text
from trainer.features.builds.records import BuildVerdict
from trainer.features.transfer.command import CSV_HEADER
from trainer.features.transfer.importing import read_export
from trainer.records.answer import AnyAnswer, DrillExtras, DrillRecord, HandRecord
from trainer.records.decision import Verdict
from trainer.records.grades import GRADES
from trainer.records.tally import PUZZLES, REAL, TABLE, Tally, deck_key, undrawn
from trainer.records.villain import GTO

_ASK_AGAIN = "Ask the pupil for the file that `akq export --output NAME.json` writes"
_HEAD = 4096  # characters that are read to tell what kind of file it is


@dataclass
class DeckWork:
    name: str
    title: str
    tally: Tally = field(default_factory=Tally)
    passed: bool = False


class FirstAttempt(NamedTuple):
    card_key: str  # the same for the same question, whoever was asked it
    deck: str
    question: str
    slip: str | None  # what went wrong; None if it was right


class Pupil:
    """It counts what `akq stats` would: first attempts, in practice and not in real hands."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self.decks: dict[tuple[str, ...], DeckWork] = {}
        self.attempts: dict[str, FirstAttempt] = {}  # by the answer's id
        self._firsts, self._hands = set[str](), set[tuple[str, int]]()

    def has_first_attempt(self, answer_id: str) -> bool:
        return answer_id in self._firsts

    def add(self, record: AnyAnswer, ending: HandRecord | None) -> None:
        if record.retry_of or record.id in self._firsts:
            return
        self._firsts.add(record.id)
        drill, verdict = record.drill, record.verdict
        if drill.mode == REAL:
            return
        work = self._work(drill)
        work.tally = work.tally.with_decision(verdict.grade, verdict.pots_lost or 0, record.weight)
        is_played_out = drill.mode == TABLE or (drill.kind == "deck" and drill.deck != PUZZLES)
        if ending:
            self._add_hand(drill, ending)
        elif verdict.pots_lost is not None and not is_played_out:
            work.tally = work.tally.with_hand(1.0)
        if verdict.grade in GRADES:
            asked = FirstAttempt(record.card_key, drill.deck, _in_words(record), _slip(record))
            self.attempts[record.id] = asked

    def add_drill(self, extras: DrillExtras) -> None:
        if extras.drill.mode != REAL:
            self._work(extras.drill).passed |= extras.passed
            for ending in extras.quiet_hands:
                self._add_hand(extras.drill, ending)

    def _add_hand(self, drill: DrillRecord, ending: HandRecord) -> None:
        if (drill.id, ending.number) not in self._hands:
            self._hands.add((drill.id, ending.number))
            work = self._work(drill)
            work.tally = work.tally.with_hand(ending.weight)

    def _work(self, drill: DrillRecord) -> DeckWork:
        key = deck_key(drill.deck, drill.title, drill.game_hash)
        return self.decks.setdefault(key, DeckWork(drill.deck, undrawn(drill.title)))


def _in_words(record: AnyAnswer) -> str:
    """Name the question as broadly as its review card does, so that it fits every pupil."""
    asked, drill = record.question, record.drill
    if drill.kind == "quiz":
        return f"{drill.title}: {record.any_verdict.spot}"
    held = getattr(asked, "hand_class", "") or asked.subject
    villain = f", against {drill.opponent.true_name}" * (drill.opponent.name != GTO)
    return f"{drill.title}: {held} ({asked.where}){villain}"


def _slip(record: AnyAnswer) -> str | None:
    """What went wrong, without the question's own words."""
    if not record.is_mistake:
        return None
    verdict = record.any_verdict
    if isinstance(verdict, Verdict):
        return f"they {verdict.misstep}"
    return str(verdict.fault if isinstance(verdict, BuildVerdict) else verdict.slip)


def read_pupil(name: str, path: Path) -> Pupil:
    pupil = Pupil(name, path)
    try:
        with path.open("rb") as file:
            read_export(file, str(path), pupil)
    except OSError as error:
        cause = "is a folder; name the files in it" if path.is_dir() else error.strerror
        raise InputError(cause or "could not be read", file=path) from None
    except InputError as error:
        raise _explained(error, path) from None
    return pupil


def _explained(error: InputError, path: Path) -> InputError:
    """Name the two usual slips, an empty file and the default CSV, in place of a JSON error."""
    if error.key or not path.is_file():
        return error
    with as_text(path.open("rb"), "replace") as text:
        head = text.read(_HEAD).strip()
    if not head:
        return InputError(f"is empty. {_ASK_AGAIN}", file=path)
    if CSV_HEADER.search(head) and '"pots_lost":' not in head:
        return InputError(f"is a CSV export, which leaves out passes. {_ASK_AGAIN}", file=path)
    return error


def names_of(paths: Sequence[Path]) -> list[str]:
    """A pupil's name is the file's, with as much of its path as tells it from the others."""
    choices = []
    for path in map(Path.absolute, paths):
        longer = ("/".join([*path.parts[-2:-1], path.stem]), path.name, str(path))
        choices.append([path.stem, *longer])
    uses = Counter(name for each in choices for name in set(each))
    return [next((name for name in each if uses[name] == 1), each[-1]) for each in choices]
