"""Playing, reviewing and grading without the full-screen app."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Protocol

from solver.betting import Action, IllegalActionError, State
from trainer.cli.json_voice import JsonVoice, verdict_keys
from trainer.cli.output import print_json, showing_progress, warn
from trainer.cli.plain_voice import PlainVoice, print_verdict
from trainer.decks import Deck
from trainer.drill import Drill, load_grader
from trainer.folders import Folders
from trainer.grading import Grader
from trainer.hand import Hand
from trainer.plan import Plan, World
from trainer.records import Decision, Mistake, Record
from trainer.review import Retry, deck_of


class Voice(Protocol):
    """Tells the game to a person or to a program."""

    def opening(self, drill: Drill) -> None: ...
    def dealt(self, drill: Drill) -> None: ...
    def recalled(self, first: Record, number: int, out_of: int) -> None: ...
    def ask(self, question: Decision, state: State) -> None: ...
    def hear(self, text: str, state: State, deck: Deck) -> Action | None:
        """None asks again, and EOFError stops."""

    def refuse(self, message: str) -> None: ...
    def graded(self, record: Record) -> None: ...
    def ended(self, hand: Hand) -> None: ...
    def summary(self, drill: Drill) -> None: ...
    def review_summary(self, retries: Sequence[Record], out_of: int) -> None: ...


def play_drill(deck: Deck, plan: Plan, world: World, as_json: bool) -> None:
    voice: Voice = JsonVoice() if as_json else PlainVoice()
    drill = Drill(_grader(deck, plan.villain, world.folders), plan, world)
    voice.opening(drill)
    try:
        while not drill.is_finished:
            drill.deal()
            voice.dealt(drill)
            while not drill.hand.ending:
                voice.graded(drill.answer(_ask(voice, drill.question, drill.hand.state, deck)))
            voice.ended(drill.hand)
    except EOFError:
        pass  # Stopping early is an ordinary way to end a drill.
    except KeyboardInterrupt:
        voice.summary(drill)
        raise
    voice.summary(drill)


def retry_mistakes(mistakes: Sequence[Mistake], world: World, as_json: bool) -> None:
    voice: Voice = JsonVoice() if as_json else PlainVoice()
    graders: dict[tuple[str, str], Grader] = {}
    retries = []
    try:
        for number, mistake in enumerate(mistakes, 1):
            first = mistake.record
            key = (first.drill.game_hash, first.drill.villain)
            if key not in graders:
                graders[key] = _grader(deck_of(first), first.drill.villain, world.folders)
            retry = Retry(first, graders[key], world)
            voice.recalled(first, number, len(mistakes))
            retries.append(
                retry.answer(_ask(voice, first.question, retry.state, retry.grader.deck))
            )
            voice.graded(retries[-1])
    except EOFError:
        pass  # As for a drill.
    voice.review_summary(retries, len(mistakes))


def grade_and_print(deck: Deck, villain: str, hand: str, line: str, as_json: bool) -> None:
    _, verdict = _grader(deck, villain, Folders.from_environment()).grade_line(hand, line)
    if as_json:
        print_json(verdict_keys(verdict))
    else:
        print_verdict(verdict, in_full=True)


def _grader(deck: Deck, villain: str, folders: Folders) -> Grader:
    with showing_progress() as report:
        return load_grader(deck, villain, folders, report, warn)


def _ask(voice: Voice, question: Decision, state: State, deck: Deck) -> Action:
    while True:
        voice.ask(question, state)
        if not (sys.stdin and (text := sys.stdin.readline())):
            raise EOFError
        try:
            if action := voice.hear(text.strip().lstrip("\ufeff"), state, deck):
                return action
        except IllegalActionError as error:
            voice.refuse(str(error))
