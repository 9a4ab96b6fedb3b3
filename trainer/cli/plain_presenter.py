"""The game in whole sentences and plain characters, for screen readers and pipes."""

from __future__ import annotations

from collections.abc import Sequence

from click import echo

from solver.game.betting import Action, State
from solver.game.lines import read_action, read_size, sized_action
from solver.words import listing
from trainer.analysis.frequencies import frequencies
from trainer.cli.output import print_table
from trainer.decks.deck import Deck
from trainer.decks.manual import TERMS, rules_of
from trainer.drills.course import mark_text
from trainer.drills.drill import Drill
from trainer.drills.review import deck_of
from trainer.drills.summary import debrief, reveal
from trainer.records import wording
from trainer.records.answer import Saved
from trainer.records.decision import GRADES, Decision, Record, Verdict
from trainer.records.villain import SHARK
from trainer.records.wording import SEAT_LABELS, action_name, count, share
from trainer.villains.reads import SHARK_SEES

_HOW_TO = (
    "Type x to check, f to fold, c to call, b75 to bet 75% of the pot, r100 to raise, "
    "a for all-in, ? for help or q to stop."
)
_MISTAKES_LISTED = 10


def print_verdict(verdict: Verdict, in_full: bool) -> None:
    echo(f"{verdict.grade.capitalize()}: {wording.cost(verdict)}.")
    echo(wording.comparison(verdict))
    echo(f"Why: {verdict.why}")
    if not in_full:
        played = [option for option in verdict.options if option.frequency]
        mix = [f"{action_name(o.action)} {share(o.frequency or 0)} of the time" for o in played]
        if mix and (len(mix) > 1 or played[0] is not verdict.chosen):
            echo(f"Equilibrium: {listing(mix, 'and')}.")
        return
    rows = [("Action", "EV", "Equilibrium", "")]
    for option in verdict.options:
        marks = [("yours", option is verdict.chosen), ("best", verdict.is_best(option))]
        rows.append(
            (
                action_name(option.action),
                wording.ev(option.ev, verdict.starting_pot),
                "-" if option.frequency is None else share(option.frequency),
                ", ".join(mark for mark, applies in marks if applies),
            )
        )
    print_table(rows, "<>><", indent="  ")
    for part in verdict.working:
        echo(f"{part.heading}: {part.text}".rstrip())
        if part.outcomes:
            print_table(wording.arithmetic(part, verdict.starting_pot), "<>>>>>", indent="  ")


def _seated(seat: int, hand: str, deck: Deck) -> str:
    board = f"The board is {' '.join(deck.game.deal.board)}. " if deck.game.deal.board else ""
    return f"{board}You are {SEAT_LABELS[seat]} with {deck.game.deal.in_words(hand)}."


class PlainPresenter:
    def __init__(self) -> None:
        self._moves_told = 0
        self._reads_told: list[str] = []
        self._last_verdict: Verdict | None = None

    def opening(self, drill: Drill) -> None:
        opponent = drill.record.opponent
        echo(
            f"{drill.deck.title}: {count(drill.options.hands, 'hand')} "
            f"against {opponent.shown_name}."
        )
        warning = [SHARK_SEES] * (opponent.name == SHARK)
        echo(
            "\n".join(
                [
                    *filter(None, [drill.deck.lesson, mark_text(drill.deck)]),
                    *rules_of(drill.deck.game),
                    *warning,
                    _HOW_TO,
                ]
            )
        )

    def dealt(self, drill: Drill) -> None:
        hand, self._moves_told = drill.hand, 0
        seated = _seated(hand.seat, hand.holding(hand.seat).name, drill.deck)
        echo(f"\nHand {hand.number} of {drill.options.hands}. {seated}")

    def recalled(self, first: Record, number: int, out_of: int) -> None:
        self._moves_told = 0
        if self._last_verdict is None:
            echo(_HOW_TO)
        seated = _seated(first.question.seat, first.question.hand, deck_of(first.drill))
        echo(f"\nMistake {number} of {out_of}, from {first.drill.title}. {seated}")

    def ask(self, question: Decision, state: State) -> None:
        self._tell_moves(state, question.seat)
        pot = state.rules.pot
        stack = wording.chips(state.behind(state.seat), pot)
        price = f" {wording.price_of_call(state)}" if state.to_call else ""
        echo(f"Pot {wording.chips(state.pot, pot)}, your stack {stack}.{price}")
        if question.roll:
            echo(f"Your roll is {question.roll}.")
        others = ["any other size"] if state.takes_any_size else []
        echo(f"Your action: {listing([*question.actions, *others])}?")

    def hear(self, text: str, state: State, deck: Deck) -> Action | None:
        if text.lower() in ("q", "quit", "exit"):
            raise EOFError
        if text.lower() in ("?", "h", "help"):
            terms = [f"{term}: {meaning}" for term, meaning in TERMS.items()]
            more = "Type w for every EV of the last verdict, and its arithmetic."
            echo(
                "\n".join(filter(None, [*rules_of(deck.game), deck.lesson, *terms, _HOW_TO, more]))
            )
            return None
        if text.lower() == "w" and self._last_verdict:
            print_verdict(self._last_verdict, in_full=True)
            return None
        if text[:1].isdigit() or text.lower() == "pot":
            return sized_action(state, read_size(text))
        return read_action(state, text)

    def refuse(self, message: str) -> None:
        echo(f"Not played: {message}.")

    def graded(self, record: Record, is_secret: bool) -> None:
        if is_secret:
            echo("Saved. Its grade waits until you have named the villain.")
            return
        self._last_verdict = record.verdict
        print_verdict(record.verdict, in_full=False)
        if advice := wording.roll_advice(record.verdict, record.question.roll):
            echo(f"{advice}.")

    def ask_guess(self, suspects: Sequence[str]) -> None:
        echo(f"\nWho was the villain: {listing(suspects)}?")

    def ended(self, drill: Drill) -> None:
        hand = drill.hand
        ending = hand.ending
        assert ending is not None
        self._tell_moves(hand.state, hand.seat)
        held = drill.deck.game.deal.in_words(ending.villain_hand)
        echo(f"Villain had {held}. {wording.result(ending, hand.state.rules.pot)}.")
        if (reads := drill.reads()[:1]) != self._reads_told[-1:] and reads:
            echo(reads[0])
            self._reads_told = reads

    def summary(self, drill: Drill) -> None:
        tally, pot = drill.tally, drill.deck.game.rules.pot
        echo(f"\nSummary: {count(tally.hands, 'hand')}, {count(tally.decisions, 'decision')}.")
        if drill.record.opponent.is_mystery:
            echo(reveal(drill))
        if not tally.decisions:
            return
        echo(f"EV lost: {wording.ev(drill.ev_lost, pot)} chips.")
        if (rate := tally.pots_per_100) is not None:
            echo(f"EV lost per 100 hands: {wording.ev(rate * pot, pot)} chips, {rate:.2f} pots.")
        echo(f"Grades: {', '.join(f'{grade} {tally.grades[grade]}' for grade in GRADES)}.")
        told = debrief(drill)
        echo(
            "\n".join([f"Leaks: {' '.join(wording.leak_lines(told.leaks))}", *told.exploit_lines()])
        )
        if told.standing:
            echo(told.standing.text)
        won, expected = (
            wording.ev(sum((result[side] - pot / 2) * result[2] for result in drill.results), pot)
            for side in (0, 1)
        )
        echo(f"Winnings, less half of each starting pot: {won} actual, {expected} expected.")
        echo("\nYour frequencies, with the equilibrium's in brackets:")
        for row in frequencies(drill.answers, drill.deck.game.deal):
            mix = [f"{a.name}: {share(a.player)} ({share(a.equilibrium)})" for a in row.actions]
            echo(
                f"{SEAT_LABELS[row.seat]} with {row.hand}, {wording.situation(row.line)}, "
                f"{count(row.times, 'time')}. {'; '.join(mix)}."
            )
        self._list_mistakes([each for each in drill.answers if each.verdict.grade != "correct"])

    def review_summary(self, retries: Sequence[Saved], out_of: int) -> None:
        right = sum(retry.verdict.grade == "correct" for retry in retries)
        echo(f"\nYou retried {len(retries)} of {count(out_of, 'mistake')} and put {right} right.")

    def _list_mistakes(self, mistakes: list[Record]) -> None:
        if not mistakes:
            return
        echo("\nMistakes, costliest first:")
        for record in sorted(mistakes, key=lambda each: -each.verdict.ev_lost)[:_MISTAKES_LISTED]:
            asked, verdict = record.question, record.verdict
            echo(
                f"Hand {record.hand_number}, {asked.hand} {wording.situation(asked.line)}: "
                f"{action_name(verdict.chosen.action)}. {wording.cost(verdict)}."
            )
        if len(mistakes) > _MISTAKES_LISTED:
            echo(f"And {len(mistakes) - _MISTAKES_LISTED:,} more.")
        echo("To try them again: akq review --last --plain")

    def _tell_moves(self, state: State, seat: int) -> None:
        told = wording.moves(state, seat)
        if news := told[self._moves_told :]:
            echo(f"{'. '.join(news)}.")
        self._moves_told = len(told)
