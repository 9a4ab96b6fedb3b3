"""Questions on a bet's pot odds, break-even fold rate, minimum defence and share of bluffs."""

from __future__ import annotations

import random
import re
import unicodedata
from typing import NamedTuple, get_args

from solver.errors import InputError
from trainer.features.quizzes.problem import LAST_PLACE, QuizProblem, grade_within
from trainer.features.quizzes.records import Marking, Sum, SumTopic, Wager
from trainer.records.grades import Working
from trainer.records.wording import amount, percent

TOPICS: tuple[SumTopic, ...] = get_args(SumTopic)
LIMITS = (0.01, 0.03, 0.10)  # how far off a correct answer, an inaccuracy and a mistake may be
_POTS = (6, 12, 18, 20, 24, 30, 36, 40, 48, 60, 80, 90, 100, 120, 150, 180, 200, 240, 300)
_SIZES = (1 / 4, 1 / 3, 0.4, 1 / 2, 0.6, 2 / 3, 3 / 4, 0.8, 1, 1.25, 1.5, 2)
_RAISES = (2.5, 3, 3.5, 4)  # times the bet
_SHARE_RAISED = 0.25
_ASKS: dict[SumTopic, str] = {
    "pot odds": "How much equity do you need to call?",
    "break-even bluff": "How often must Villain fold for a pure bluff to break even?",
    "minimum defence": "How much of your range must continue, so that a pure bluff earns nothing?",
    "share of bluffs": "What share of these {}s should be bluffs, so that a call breaks even?",
}

FORMS = "25, 25%, 1/4 or 0.25"
_NUMBER = r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})"
_PER_CENT = r" ?(?:%|per ?cent|pct)"
_LEAST_BARE = 5  # No answer is under 5%, and a bare "3" may be short for 3:1.


class Ratio(NamedTuple):
    """An answer is `part / (part + rest)`."""

    part: float
    part_name: str
    rest: float
    rest_name: str

    @property
    def share(self) -> float:
        return self.part / (self.part + self.rest)

    @property
    def text(self) -> str:
        part, rest = amount(self.part), amount(self.rest)
        whole = amount(self.part + self.rest)
        return f"{part} / ({part} + {rest}) = {part} / {whole} = {percent(self.share)}"


def ratio_of(topic: SumTopic, wager: Wager) -> Ratio:
    if topic == "break-even bluff":
        return Ratio(wager.risk, "risk", wager.reward, "reward")
    if topic == "minimum defence":
        return Ratio(wager.reward, "reward", wager.risk, "risk")
    return Ratio(wager.to_call, "call", wager.middle, "to win")


def draw_sum(seed: str, number: int) -> Sum:
    """Each run of four questions has every topic once."""
    run, index = divmod(number - 1, len(TOPICS))
    topic = random.Random(f"{seed} topics {run}").sample(TOPICS, len(TOPICS))[index]
    rng = random.Random(f"{seed} {number}")
    pot = rng.choice(_POTS)
    step = 0.5 if pot < 20 else 1
    bet = round(pot * rng.choice(_SIZES) / step) * step
    is_raised = rng.random() < _SHARE_RAISED
    raise_to = round(bet * rng.choice(_RAISES) / step) * step if is_raised else None
    return Sum(topic, Wager(float(pot), float(bet), raise_to and float(raise_to)))


class SumProblem(QuizProblem[Sum]):
    @property
    def is_facing(self) -> bool:
        """Whether the last move was the villain's."""
        return self.question.topic in ("pot odds", "minimum defence")

    @property
    def ratio(self) -> Ratio:
        return ratio_of(self.question.topic, self.question.wager)

    @property
    def situation(self) -> str:
        wager = self.question.wager
        opening = f"{amount(wager.bet)} into a pot of {amount(wager.pot)}"
        if wager.raise_to is None:
            told = f"{'Villain bets' if self.is_facing else 'You bet'} {opening}."
        elif self.is_facing:
            told = f"You bet {opening}, and Villain raises to {amount(wager.raise_to)}."
        else:
            told = f"Villain bets {opening}, and you raise to {amount(wager.raise_to)}."
        if self.question.topic == "share of bluffs":
            told += " It is the river, and you hold the nuts or nothing."
        return told

    @property
    def ask(self) -> str:
        return _ASKS[self.question.topic].format(self._move)

    @property
    def how_to(self) -> str:
        odds = ", or odds such as 3:1" if self._takes_odds else ""
        return f"Type a share such as {FORMS}{odds}."

    @property
    def own_facts(self) -> dict[str, object]:
        return {"actions": [], "topic": self.question.topic}

    def preview(self, answer: str) -> str:
        return percent(read_share(answer, self._takes_odds))

    def mark(self, answer: str) -> Marking:
        topic, wager = self.question.topic, self.question.wager
        given, right = read_share(answer, self._takes_odds), self.ratio.share
        grade = grade_within(abs(given - right) - LAST_PLACE, LIMITS)
        slip = remark = ""
        if grade != "correct":
            slip, remark = self._mix_up(given) or (f"too {'high' if given > right else 'low'}", "")
        figures = [f"{each} {percent(ratio_of(each, wager).share)}" for each in TOPICS]
        return Marking(
            grade=grade,
            headline=f"It is {percent(right)}. You said {percent(given)}.",
            why=f"{self._reason} {remark}".strip(),
            working=(
                Working(topic.capitalize(), self.ratio.text),
                Working(f"This {self._move}", f"{', '.join(figures)}."),
            ),
            given=percent(given),
            best=percent(right),
            concept=topic,
            spot=f"{topic}, for a {self._move}",
            slip=slip,
            figures={"share": given, "right": right},
        )

    @property
    def _move(self) -> str:
        return "raise" if self.question.wager.raise_to else "bet"

    @property
    def _takes_odds(self) -> bool:
        return self.question.topic in ("pot odds", "share of bluffs")

    @property
    def _reason(self) -> str:
        wager = self.question.wager
        risk, reward, call, final = map(
            amount, (wager.risk, wager.reward, wager.to_call, wager.middle + wager.to_call)
        )
        return {
            "pot odds": f"Divide your call by the final pot: you pay {call} for a pot of {final}.",
            "break-even bluff": f"Divide what you risk by the risk and the prize together: you "
            f"risk {risk} to win {reward}.",
            "minimum defence": f"Villain risks {risk} to win {reward}, so any two cards profit if "
            f"you fold over {percent(wager.break_even)}. Keep the rest.",
            "share of bluffs": f"Bluff as often as a call needs to win: Villain pays {call} for a "
            f"pot of {final}, and beats only bluffs.",
        }[self.question.topic]

    def _mix_up(self, given: float) -> tuple[str, str] | None:
        """If another formula gives this answer, return the slip and a sentence that names it."""
        wager = self.question.wager
        call, middle = wager.to_call, wager.middle
        folds = (wager.break_even, "the break-even fold rate")
        defence = (wager.minimum_defence, "the minimum defence")
        price = (wager.pot_odds, "the caller's pot odds")
        others = {
            "pot odds": [(call / middle, "the call over the pot without the call"), defence],
            "break-even bluff": [
                defence,
                price,
                (wager.risk / wager.reward, "risk over reward"),
            ],
            "minimum defence": [folds, price, (1 - wager.pot_odds, "100% less the pot odds")],
            "share of bluffs": [
                (call / middle, "the bluffs per value bet"),
                (1 - wager.pot_odds, "the share of value bets"),
            ],
        }[self.question.topic]
        share, name = min(others, key=lambda other: abs(other[0] - given))
        if abs(share - given) > LIMITS[0]:
            return None
        return f"gave {name}", f"You gave {name}."


def read_share(typed: str, is_under_half: bool) -> float:
    """Read a share as people write one: 25, 25%, 1/4, 0.25, 3:1 or 33,3.

    Odds do not say which side is meant, so they are accepted only if the answer always
    `is_under_half`.
    """
    text = _tidy(typed)
    if not text:
        raise InputError(f"type a share, such as {FORMS}")
    if found := re.fullmatch(rf"{_NUMBER} ?(?::|to|-to-) ?{_NUMBER}", text):
        return _from_odds(text, float(found[1]), float(found[2]), is_under_half)
    if found := re.fullmatch(rf"(\d{{1,2}}) (\d)/([1-9])(?:{_PER_CENT})?", text):
        share = (int(found[1]) + int(found[2]) / int(found[3])) / 100
    elif found := re.fullmatch(rf"{_NUMBER} ?(?:/|in|out of) ?{_NUMBER}", text):
        top, bottom = float(found[1]), float(found[2])
        if not bottom:
            raise InputError(f"{text} divides by 0")
        if top > bottom:
            raise InputError(f"{text} is over 100%; for odds, type {found[1]}:{found[2]}")
        share = top / bottom
    elif found := re.fullmatch(_NUMBER + _PER_CENT, text):
        share = float(found[1]) / 100
    elif re.fullmatch(_NUMBER, text):
        share = _from_bare(text)
    else:
        raise InputError(f"{typed.strip()[:30]!r} is not a share; type one such as {FORMS}")
    if share > 1:
        raise InputError(f"{text} is over 100%")
    return share


def _tidy(typed: str) -> str:
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", typed)  # or 33⅓ would become 331/3
    text = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/").replace(",", ".")
    return " ".join(text.lower().split())


def _from_bare(text: str) -> float:
    number = float(text)
    if 1 <= number < _LEAST_BARE:
        other = "100%" if number == 1 else f"odds of {number:g}:1"
        raise InputError(f"{text} could mean {number:g}% or {other}; type the one you mean")
    return number if number < 1 else number / 100


def _from_odds(text: str, first: float, second: float, is_under_half: bool) -> float:
    if not (first and second):
        raise InputError(f"{text} is not odds: both sides must be above 0")
    share = min(first, second) / (first + second)
    if is_under_half or first == second:
        return share
    raise InputError(
        f"{text} could mean {percent(share)} or {percent(1 - share)} here; type the one you mean"
    )
