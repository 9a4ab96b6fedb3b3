"""Defending a shipped flop against the preflop raiser's bet, graded by each combo's EV."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from solver.game.betting import State
from solver.game.payoffs import Floats
from solver.holdem.cards import Board
from solver.holdem.flop_classes import texture_of
from trainer.decks.deck import choice_after
from trainer.decks.flops import Flop, flop_in_turn, flops
from trainer.decks.solutions import shipped_equilibrium
from trainer.features.builds.held_range import Selection
from trainer.features.builds.range_build import CORRECT_RANGE, RangeBuild
from trainer.features.builds.verdict import grade_of_range
from trainer.features.quizzes.defence import (
    FAR_OFF,
    LEADS,
    SAME_TOTAL,
    DefenceProblem,
    Faults,
    far_off,
    slip_of,
)
from trainer.features.quizzes.records import Defence, Marking, Wager
from trainer.grading.grader import Grader
from trainer.records.grades import Working
from trainer.records.wording import amount, of_pot, percent, pot_share

FIRST = "flop-k84"
_OFTEN = 0.15  # of the raiser's range. A rarer bet says little about defending.
_RAREST = 0.01  # Against a rarer bet than this, the solution has no reliable defence to grade by.
_PLAIN_LOSS = 0.03  # of the pot: a combo that loses less is not pointed out


def draw_flop(seed: str, number: int) -> Defence:
    """The first flop is fixed. After it, every flop comes once before any repeats."""
    if number == 1:
        return _question(flops()[FIRST], random.Random(0))
    others = [flop for flop in flops().values() if flop.name != FIRST]
    rng = random.Random(f"{seed} {number}")
    flop = flop_in_turn(others, seed, number - 2).shuffled(rng)
    return _question(flop, rng) if _bets(flop) else _of_same_texture(flop.board)[0]


def pose_flop(question: Defence) -> FlopDefence:
    """Ask a saved question with the range and the pot that its flop has today.

    One that no solution can grade is replaced by one of the same texture.
    """
    flop = flops()[question.flop].on(question.board) if question.flop in flops() else None
    if flop and (same := [bet for bet in _bets(flop) if bet.key == question.line]):
        return FlopDefence(_facing(flop, same[0]), flop)
    return FlopDefence(*_of_same_texture(question.board))


def _of_same_texture(board: Board) -> tuple[Defence, Flop]:
    rng = random.Random("".join(board))
    alike = [each for each in flops().values() if texture_of(each.board) == texture_of(board)]
    while not _bets(flop := rng.choice([each for each in alike if each.board == board] or alike)):
        alike.remove(flop)
    return _question(flop, rng), flop


def _bets(flop: Flop) -> dict[State, float]:
    """The node after each bet that the raiser makes, with how often it makes it."""
    raiser = _build_at(flop, "")
    shares = zip(raiser.state.children, (raiser.usual @ raiser.dealt).tolist(), strict=True)
    return {after: share for after, share in shares if after.to_call and share >= _RAREST}


def _question(flop: Flop, rng: random.Random) -> Defence:
    bets = _bets(flop)
    often = [bet for bet in bets if bets[bet] >= min(_OFTEN, max(bets.values()))]
    return _facing(flop, rng.choice(often))


def _facing(flop: Flop, state: State) -> Defence:
    wager = Wager(state.rules.pot, state.to_call)
    return Defence(flop.range_text(state.seat), flop.board, wager, flop.name, state.key)


def _build_at(flop: Flop, line: str) -> RangeBuild:
    gto = Grader(flop.plain_deck, shipped_equilibrium(flop.plain_deck))
    return RangeBuild(gto, choice_after(gto.start, line))


class FlopDefence(DefenceProblem):
    """A build at a node that faces a bet. The build prices the answer, and this class words it."""

    example = "pairs, gutshots, AJo except 22"
    caveat = "Each combo is priced by the solver."

    def __init__(self, question: Defence, flop: Flop) -> None:
        super().__init__(question)
        self._flop, self._build = flop, _build_at(flop, question.line)
        self._state = self._build.state
        self._hands = [each.name for each in self._build.deal[self._state.seat]]
        self.solver = self._kept(self._build.usual)
        # A fold wins 0, so each combo gains the EV of the better of a call and a raise.
        self._gain = self._by_combo(self._build.evs[1:].max(0))

    @property
    def situation(self) -> str:
        wager, unit = self.question.wager, self._state.rules.unit
        bet, pot = (amount(chips) + unit for chips in (wager.bet, wager.pot))
        return (
            f"{self._flop.pot.as_caller.format(self.width)} The flop is "
            f"{' '.join(self.question.board)}, and Villain bets {bet} into {pot} "
            f"({wager.bet / wager.pot:.0%})."
        )

    @property
    def details(self) -> list[str]:
        return [*super().details, *filter(None, [self._flop.caveat])]

    def selection(self, answer: str) -> Selection:
        if "=" in answer:
            return Selection(self._kept(self._build.strategy(answer)), ())
        return super().selection(answer)

    def faults(self, kept: Mapping[str, float]) -> Faults:
        gain, plain = self._gain, _PLAIN_LOSS * self._state.grading_pot
        worst_first = sorted(gain, key=lambda combo: -abs(gain[combo]))
        folded = {c: 1 - kept.get(c, 0) for c in worst_first if gain[c] > plain}
        held = {c: kept.get(c, 0) for c in worst_first if gain[c] < -plain}
        return Faults(
            *({c: share for c, share in side.items() if share} for side in (folded, held))
        )

    def mark(self, answer: str) -> Marking:
        selection, pot = self.selection(answer), self._state.grading_pot
        kept, build = selection.kept, self._build
        lost = build.losses(build.strategy(answer) if "=" in answer else build.defence(kept))
        share, solver = self.held.share(kept), self.held.share(self.solver)
        loss = float(lost.sum())
        grade = grade_of_range(loss / pot, CORRECT_RANGE)
        why = self._why(kept, lost, grade == "correct")
        if grade == "correct" and (warning := far_off(share, solver)):
            grade, why = "inaccuracy", warning
        slip = "" if grade == "correct" else slip_of(share, solver)
        return Marking(
            grade=grade,
            headline=(f"{LEADS[slip]}You keep {share:.0%}, and lose {of_pot(loss, pot)} a hand."),
            why=why,
            working=(
                self._solver_beside_minimum(solver),
                self._by_class(kept, lost),
                *self.sums(selection),
                Working("The grade", self._how_graded),
            ),
            given=percent(share),
            best=percent(solver),
            concept="flop defence",
            spot=f"a {texture_of(self.question.board)} flop",
            slip=slip,
            figures=self.figures(kept) | {"solver": solver},
            ev_lost=loss,
            pots_lost=loss / pot,
        )

    def _by_combo(self, amounts: Floats) -> dict[str, float]:
        return dict(zip(self._hands, amounts.tolist(), strict=True))

    def _kept(self, chances: Floats) -> dict[str, float]:
        return {
            combo: kept for combo, kept in self._by_combo(1 - chances[0]).items() if kept > 1e-9
        }

    def _why(self, kept: Mapping[str, float], lost: Floats, is_correct: bool) -> str:
        faults, gain, pot = self.faults(kept), self._gain, self._state.grading_pot
        costs = self._by_combo(lost.sum(0))
        told = []
        for side, advice, effect in (
            (faults.folded, "Keep", "playing on with {} wins"),
            (faults.kept, "Fold", "playing on with {} loses"),
        ):
            name, combos = self._costliest_class(list(side), costs)
            if combos:
                named = name if len(combos) == len(self.held.classes[name]) else ""
                hands = f"your {named}" if named else self.held.examples(combos)
                figure = f"{pot_share(abs(gain[combos[0]]) / pot)} of the pot"
                sentence = f"{advice} {hands}: {effect.format(combos[0])} {figure}."
                told.append((sum(costs[combo] for combo in side), sentence))
        told.sort(reverse=True)
        misplayed = float(lost[1:].sum()) - sum(costs[c] for c in kept if gain[c] < 0)
        if not is_correct and misplayed > max((cost for cost, _ in told), default=0):
            return "Most of that is lost by calling where a raise is better, or the reverse."
        if not told:
            return "No hand that plainly wins is folded, and none that plainly loses is kept."
        if is_correct:
            return f"That is close. One more step: {told[0][1][0].lower()}{told[0][1][1:]}"
        return " ".join(sentence for cost, sentence in told if cost >= told[0][0] / 4)

    def _costliest_class(
        self, combos: Sequence[str], costs: Mapping[str, float]
    ) -> tuple[str, list[str]]:
        """Return the class in which these combos lose most, and those of them that are in it."""
        parts = {
            name: [combo for combo in combos if combo in members]
            for name, members in self.held.classes.items()
        }
        return max(parts.items(), key=lambda part: sum(costs[combo] for combo in part[1]))

    def _solver_beside_minimum(self, solver: float) -> Working:
        least = self.question.wager.minimum_defence
        text = f"The solver keeps {solver:.0%}, and minimum defence is {least:.0%}."
        if solver < least - SAME_TOTAL:
            text += " Bluffs could win by checking too, so you need not stop them all."
        elif solver > least + SAME_TOTAL:
            text += " At this price, even weak hands win enough on later cards to play on."
        return Working("In all", text)

    def _by_class(self, kept: Mapping[str, float], lost: Floats) -> Working:
        costs = self._by_combo(lost.sum(0))
        rows = [
            f"{self.held.size(kept, combos) / size:.0%} of {name}, and the solver "
            f"{self.held.size(self.solver, combos) / size:.0%}"
            + _costing(sum(costs[combo] for combo in combos), self._state.grading_pot)
            for name, combos in self.held.classes.items()
            if (size := self.held.sizes[name])
        ]
        return Working("By class", f"You keep {'; '.join(rows)}.")

    @property
    def _how_graded(self) -> str:
        return (
            "A fold is worth 0, and a hand that you keep is worth the better of a call and a "
            "raise, with best play to the river. What each combo loses is averaged over your "
            f"range, and up to {CORRECT_RANGE:.0%} of the pot is correct, if you also keep within "
            f"{100 * FAR_OFF:.0f} points of the solver's share."
        )


def _costing(loss: float, pot: float) -> str:
    return f" (costing {of_pot(loss, pot)})" if loss >= 5e-4 * pot else ""
