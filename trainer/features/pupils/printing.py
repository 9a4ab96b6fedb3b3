"""A class's work, and the questions that it missed most, as text and as JSON."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import click

from solver.words import listing
from trainer.features.pupils.pupil import DeckWork, FirstAttempt, Pupil
from trainer.lines.output import print_table
from trainer.records.wording import count

_WIDTH = 79
# The name comes last, so that no long or wide one can push the figures out of line.
_HEADINGS = ("Passed", "Hands", "Right answers", "EV lost a hand", "Pupil")
MOST_LISTED = 10


class HardQuestion(NamedTuple):
    deck: str
    question: str
    missed: int  # answers
    asked: int
    missed_by: list[str]  # pupils' names
    pupils_asked: int
    usual_mistake: str


def hardest(pupils: Sequence[Pupil]) -> list[HardQuestion]:
    """Rank by how many pupils missed it, so that one pupil's long drill does not fill the list.

    An answer that is in two files, such as a pupil's older and newer exports, counts once.
    """
    by_question: dict[str, dict[str, tuple[str, FirstAttempt]]] = {}
    for pupil in pupils:
        for key, attempt in pupil.attempts.items():
            by_question.setdefault(attempt.card_key, {}).setdefault(key, (pupil.name, attempt))
    found = []
    for answers in by_question.values():
        if misses := [(name, each) for name, each in answers.values() if each.slip]:
            example = misses[0][1]
            found.append(
                HardQuestion(
                    deck=example.deck,
                    question=example.question,
                    missed=len(misses),
                    asked=len(answers),
                    missed_by=list(dict.fromkeys(name for name, _ in misses)),
                    pupils_asked=len({name for name, _ in answers.values()}),
                    usual_mistake=Counter(str(each.slip) for _, each in misses).most_common()[0][0],
                )
            )
    found.sort(key=lambda each: (-len(each.missed_by), -each.missed, each.asked, each.question))
    return found[:MOST_LISTED]


def class_keys(pupils: Sequence[Pupil]) -> dict[str, object]:
    return {
        "pupils": [
            {"name": p.name, "file": str(p.path), "decks": [*map(_deck_keys, p.decks.values())]}
            for p in pupils
        ],
        "hardest": [each._asdict() for each in hardest(pupils)],
    }


def _deck_keys(work: DeckWork) -> dict[str, object]:
    return {
        "name": work.name,
        "title": work.title,
        "hands": work.tally.hands,
        "decisions": work.tally.decisions,
        "correct": work.tally.correct,
        "pots_lost_per_100": work.tally.pots_per_100,
        "passed": work.passed,
    }


def print_class(pupils: Sequence[Pupil]) -> None:
    """Print a table for each deck, starting with the one that most pupils played."""
    click.echo(f"{count(len(pupils), 'pupil')}. Only first attempts count.")
    if idle := [pupil.name for pupil in pupils if not pupil.decks]:
        _say(f"Nothing played yet: {listing(idle, 'and')}.")
    decks = {key: work.title for pupil in pupils for key, work in pupil.decks.items()}
    for key in sorted(decks, key=lambda each: -sum(each in pupil.decks for pupil in pupils)):
        click.echo(f"\n{_one_line(decks[key])}")
        rows = [(*_cells(p.decks[key]), _one_line(p.name)) for p in pupils if key in p.decks]
        print_table([_HEADINGS, *rows], "<>>><", "  ")
        if absent := [pupil.name for pupil in pupils if pupil.decks and key not in pupil.decks]:
            _say(f"Not played by {listing(absent, 'or')}.", "  ")
    if questions := hardest(pupils):
        click.echo("\nThe questions most missed")
    for number, each in enumerate(questions, 1):
        _say(each.question, f"{number:>3}. ")
        who = f"{len(each.missed_by)} of {count(each.pupils_asked, 'pupil')}"
        _say(f"Missed by {who} asked: {listing(each.missed_by, 'and')}.", " " * 5)
        wrong = f"{each.missed:,} of {each.asked:,}"
        _say(f"Wrong answers: {wrong}. The usual mistake: {each.usual_mistake}.", " " * 5)


def _cells(work: DeckWork) -> tuple[str, ...]:
    tally, rate = work.tally, work.tally.pots_per_100
    return (
        "yes" if work.passed else "no",
        f"{tally.hands:,}" if tally.hands else "-",
        f"{tally.correct:,} of {tally.decisions:,}",
        "-" if rate is None else f"{rate:.1f}% of pot",
    )


def _say(text: str, lead: str = "") -> None:
    lines = textwrap.wrap(_one_line(text), _WIDTH - len(lead), break_on_hyphens=False)
    click.echo(lead + f"\n{' ' * len(lead)}".join(lines))


def _one_line(text: str) -> str:
    """Replace whatever would break a line, or would be obeyed by a terminal and not shown."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))
