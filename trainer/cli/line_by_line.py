"""Playing, reviewing and grading without the full-screen app."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from solver.errors import InputError
from solver.game.betting import Action, State
from trainer.analysis.explain import explained
from trainer.analysis.grading import Grader
from trainer.cli.json_presenter import JsonPresenter, verdict_keys
from trainer.cli.output import print_json, showing_progress, warn
from trainer.cli.plain_presenter import PlainPresenter, print_verdict
from trainer.cli.quizzing import quiz_voice, retry_question
from trainer.cli.typed_line import read_line
from trainer.decks.deck import Deck
from trainer.drills.drill import Drill, load_grader
from trainer.drills.options import Context, Options, settled
from trainer.drills.review import Retry, deck_of
from trainer.drills.villain_source import fixed_grader
from trainer.folders import Folders
from trainer.records.answer import Mistake, Saved
from trainer.records.decision import Decision, Record
from trainer.records.villain import MYSTERY, SHARK
from trainer.villains.roster import named


class Voice(Protocol):
    """Tells the game to a person or to a program."""

    def opening(self, drill: Drill) -> None: ...
    def dealt(self, drill: Drill) -> None: ...
    def recalled(self, first: Record, number: int, out_of: int) -> None: ...
    def ask(self, question: Decision, state: State) -> None: ...
    def hear(self, text: str, state: State, deck: Deck) -> Action | None:
        """None asks again, and EOFError stops."""

    def refuse(self, message: str) -> None: ...
    def graded(self, record: Record, is_secret: bool) -> None: ...
    def ended(self, drill: Drill) -> None: ...
    def ask_guess(self, suspects: Sequence[str]) -> None: ...
    def summary(self, drill: Drill) -> None: ...
    def review_summary(self, retries: Sequence[Saved], out_of: int) -> None: ...


def play_drill(
    deck: Deck, options: Options, context: Context, as_json: bool, asks_guess: bool
) -> None:
    voice: Voice = JsonPresenter() if as_json else PlainPresenter()
    deck, options = settled(deck, options, context)
    drill = Drill(_grader(deck, context.folders), options, context)
    voice.opening(drill)
    try:
        with suppress(EOFError):  # Stopping early is an ordinary way to end a drill.
            _play_hands(drill, voice)
        if drill.is_secret and asks_guess:
            with suppress(EOFError):
                _ask_guess(drill, voice)
    except KeyboardInterrupt:
        voice.summary(drill)
        raise
    voice.summary(drill)


def retry_mistakes(mistakes: Sequence[Mistake], context: Context, as_json: bool) -> None:
    voice: Voice = JsonPresenter() if as_json else PlainPresenter()
    graders: dict[str, Grader] = {}
    retries: list[Saved] = []
    quizzer = quiz_voice(as_json)
    with suppress(EOFError):
        for number, mistake in enumerate(mistakes, 1):
            first, game = mistake.record, mistake.record.drill.game_hash
            if not isinstance(first, Record):
                retries.append(
                    retry_question(first, f"{number} of {len(mistakes)}", context, quizzer)
                )
                continue
            try:
                if game not in graders:
                    graders[game] = _grader(deck_of(first.drill), context.folders)
                retry = Retry(first, graders[game], context)
            except InputError as error:
                warn(f"A mistake in {first.drill.title} cannot be retried: {error}")
                continue
            voice.recalled(first, number, len(mistakes))
            record = retry.answer(_ask(voice, first.question, retry.state, retry.grader.deck))
            retries.append(record)
            voice.graded(record, is_secret=False)
    voice.review_summary(retries, len(mistakes))


def grade_and_print(
    deck: Deck, villain: str, strength: float | None, hand: str, line: str, as_json: bool
) -> None:
    if villain in (MYSTERY, SHARK):
        raise InputError(f"{villain} has no fixed strategy to grade against; play it instead")
    opponent = named(deck, villain, strength)
    grader = fixed_grader(_grader(deck, Folders.from_environment()), opponent)
    state, verdict = grader.grade_line(hand, line)
    verdict = explained(grader, state, grader.locate(state, hand), verdict.chosen.action)
    if as_json:
        print_json(verdict_keys(verdict))
    else:
        print_verdict(verdict, in_full=True)


def _grader(deck: Deck, folders: Folders) -> Grader:
    with showing_progress() as report:
        return load_grader(deck, folders, report, warn)


def _play_hands(drill: Drill, voice: Voice) -> None:
    while not drill.is_finished:
        drill.deal()
        voice.dealt(drill)
        while not drill.hand.ending:
            action = _ask(voice, drill.question, drill.hand.state, drill.deck)
            voice.graded(drill.answer(action), drill.is_secret)
        voice.ended(drill)


def _ask_guess(drill: Drill, voice: Voice) -> None:
    while drill.is_secret:
        voice.ask_guess(drill.suspects)
        name = read_line().lower()
        try:
            drill.guess("" if name == "q" else name)
        except InputError as error:
            voice.refuse(str(error))


def _ask(voice: Voice, question: Decision, state: State, deck: Deck) -> Action:
    while True:
        voice.ask(question, state)
        try:
            if action := voice.hear(read_line(), state, deck):
                return action
        except InputError as error:
            voice.refuse(str(error))
