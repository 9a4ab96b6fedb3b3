"""One node's build, asked again and again so that the player can adjust it."""

from __future__ import annotations

from solver.errors import InputError, located
from solver.game.betting import SEAT_NAMES, State
from solver.progress import Report, counting, quiet
from trainer.analysis.build_problem import LEAK, BuildProblem
from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck, choice_after, seats_of
from trainer.drills.context import Context
from trainer.drills.exercise import LoneQuestion
from trainer.drills.source import Source, new_record
from trainer.records.villain import VillainSpec

_SELDOM = 0.01  # of hands dealt, or of a range


class BuildSource(Source):
    noun, detail, length = "Attempt", "build a strategy", None

    def __init__(
        self, deck: Deck, line: str | None, context: Context, report: Report = quiet
    ) -> None:
        super().__init__(context)
        self.deck, self.title = deck, deck.title
        self.problem = build_at(context.grader(deck, report), line, report)
        seat = SEAT_NAMES[self.problem.state.seat]
        self.record = new_record(deck, context, 0, 0, VillainSpec(), seat, "build")

    def draw(self, position: int, report: Report) -> LoneQuestion:
        return LoneQuestion(
            topic=self.deck, record=self.record, number=position, posed=self.problem
        )

    @property
    def opening(self) -> list[str]:
        return [f"{self.title}.", *self.deck.rules, f"{LEAK} {self.problem.aim}"]


def build_at(gto: Grader, line: str | None, report: Report = quiet) -> BuildProblem:
    """With no line, where the deck's drills start. It may have to solve the line's sizes."""
    if gto.deal.has_cards_to_come:
        raise InputError(
            f"this deck starts on the {gto.deal.street_names[0]}, and a strategy can be built only "
            "on a river or in a toy game; `akq play` and `akq explore` take it"
        )
    line = gto.deck.line if line is None else line
    if line is None:
        return BuildProblem(gto, _first_that_matters(gto))
    with located(key=f"line {line!r}"):
        state = choice_after(gto.start, line)
    gto.equilibrium.prepare(state, counting(report, "Finding the villain's replies"))
    return BuildProblem(gto, state)


def _first_that_matters(gto: Grader) -> State:
    """The deck's seat's earliest choice that comes up, and at which its hands play differently."""
    equilibrium, seats = gto.equilibrium, seats_of(gto.deck.seat)

    def order(state: State) -> tuple[bool, bool, int, float]:
        reach, villains = equilibrium.own_reach(state), gto.responses[state.seat].opponent_reach
        dealt = reach * equilibrium.payoffs.matches(state.seat, villains(state))
        chance = float(dealt.sum())
        is_pure = bool((equilibrium.strategy(state) @ dealt).max() >= (1 - _SELDOM) * chance)
        return state.seat not in seats, is_pure or chance < _SELDOM, len(state.line), -chance

    if not (choices := [state for state in gto.start.walk() if state.is_choice]):
        raise InputError("nobody has a choice in this deck, so there is nothing to build")
    return min(choices, key=order)
