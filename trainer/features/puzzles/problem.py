"""A puzzle, ready to be asked: a decision with a few choices, of which one is right."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

import msgspec

from solver.game.betting import Action, State
from solver.game.lines import read_action
from solver.words import listing
from trainer.features.puzzles import briefing
from trainer.features.puzzles.node import Node
from trainer.features.puzzles.rating import Ratings
from trainer.features.puzzles.records import Puzzle, Theme
from trainer.features.puzzles.search import Candidate
from trainer.grading.decision_problem import DecisionProblem
from trainer.grading.explain import with_reasons
from trainer.records import wording
from trainer.records.decision import Verdict
from trainer.records.villain import VillainSpec
from trainer.records.wording import share

HOW_TO = "Type one of the actions listed, such as x, f, c or b75; ? for help or q to stop."


class PuzzleProblem(DecisionProblem):
    """Its `state` offers only the puzzle's choices. `node.state` has the game's whole menu."""

    how_to = HOW_TO
    question: Puzzle
    tells_rating = True

    def __init__(
        self,
        node: Node,
        index: int,
        actions: Sequence[Action],
        villain: VillainSpec,
        tags: tuple[str, Theme, int],
        ratings: Ratings | None = None,
    ) -> None:
        """`tags` are the id, theme and difficulty. The caller keeps `ratings` up to date."""
        super().__init__(node.grader, _offering(node.state, actions), index)
        self.node, self.villain, self.ratings = node, villain, ratings
        self.question = Puzzle(
            **msgspec.structs.asdict(self.question),
            puzzle=tags[0],
            theme=tags[1],
            difficulty=tags[2],
            villain=villain.name,
            origin=node.grader.deck.name,
            ranges=briefing.range_rows(node, index),
            outlook=briefing.outlook(node.state, actions),
            note=briefing.note(node, index, villain, actions),
        )

    @classmethod
    def of(cls, found: Candidate, ratings: Ratings | None = None) -> PuzzleProblem:
        tags = found.id, found.theme, found.difficulty
        return cls(found.node, found.index, found.actions, found.villain, tags, ratings)

    def action(self, answer: str) -> Action:
        return read_action(self.node.state, read_action(self.state, answer).exact_label)

    def mark(self, answer: str) -> Verdict:
        grader, state = self.grader, self.node.state
        whole = grader.verdict(state, self.index, self.action(answer))
        kept = [each for each in whole.options if each.action.label in self.question.actions]
        best = max(kept, key=lambda each: each.ev)
        verdict = msgspec.structs.replace(
            whole,
            options=tuple(kept),
            chosen_index=kept.index(whole.chosen),
            best_index=kept.index(best),
            residue=whole.best_ev - best.ev,
            curve=(),
        )
        return with_reasons(grader, state, self.index, verdict)

    def is_prepared(self, answer: str) -> bool:
        return True

    def prepare(self, answer: str, on_step: object = None) -> None:
        """There is nothing to solve, since every choice is on the game's menu."""

    @property
    def story(self) -> list[str]:
        asked, deal = self.question, self.node.deal
        seat = wording.seat_name(asked.seat, self.grader.deck.positions)
        held = f"You are {seat} with {deal.in_words(asked.hand)}."
        moves = wording.moves(self.state, asked.seat)
        return [
            " ".join(
                [f"Theme: {asked.title}. Difficulty {asked.difficulty}.", *deal.setting, held]
            ),
            f"{'. '.join(moves)}." if moves else "",
            f"Your range here: {self._range('yours')}.",
            f"The villain's range here: {self._range('theirs')}.",
            f"Given your hand, it has: {self._range('unblocked')}.",
            " ".join(filter(None, (asked.outlook, asked.note))),
        ]

    def _range(self, column: str) -> str:
        asked = self.question
        held = ((asked.name_of(row), getattr(row, column)) for row in asked.ranges)
        return listing([f"{name} {share(part)}" for name, part in held if part], "and")

    def told(self, verdict: Verdict, in_full: bool, is_counted: bool = True) -> list[str]:
        return [*super().told(verdict, in_full, is_counted), self.rating_news * (not in_full)]

    @property
    def rating_news(self) -> str:
        """What the answer did to the rating."""
        return self.ratings.news if self.ratings and self.tells_rating else ""

    @property
    def facts(self) -> dict[str, object]:
        node, seat = self.node, self.question.seat
        hands = {
            whose: {
                holding.name: weight / reach.sum()
                for holding, weight in zip(node.deal[who], reach.tolist(), strict=True)
                if weight
            }
            for whose, who, reach in (("yours", seat, node.mine), ("theirs", 1 - seat, node.theirs))
        }
        return super().facts | {
            "ranges": hands,
            "classes": msgspec.to_builtins(self.question.ranges),
            "stack": self.state.behind(seat),
            "origin": self.question.origin or None,
        }

    def verdict_facts(self, verdict: Verdict) -> dict[str, object]:
        ratings = self.ratings
        rated = {"rating": ratings and ratings.overall, "rating_change": ratings and ratings.change}
        return super().verdict_facts(verdict) | rated


def _offering(state: State, actions: Sequence[Action]) -> State:
    sizes = (tuple(action.percent for action in actions if action.is_wager),) * 2
    rules = dataclasses.replace(
        state.rules,
        bets=sizes,
        raises=sizes,
        later_sizes=(),
        lookahead_sizes=(),
        sizes_at=(),
        found_bets=(),
        fixed_sizes=True,
    )
    return dataclasses.replace(state, rules=rules)
