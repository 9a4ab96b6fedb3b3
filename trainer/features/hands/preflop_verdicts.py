"""The verdict on one real decision before the flop, in words."""

from __future__ import annotations

from typing import NamedTuple

from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX
from solver.words import listing, trimmed
from trainer.decks.preflop import PreflopDeck
from trainer.features.hands.preflop_grades import Choice, Graded, grade_decision
from trainer.features.hands.preflop_model import SAME_CHIPS
from trainer.features.hands.records import HandHistory
from trainer.records.grades import DEPENDS
from trainer.records.wording import share

_LEAST_NAMED = 0.05  # of a mix


class Explained(NamedTuple):
    deck: PreflopDeck
    line: str | None  # the nearest decision of that game, if it has one like this
    cards: str
    headline: str
    reason: str
    notes: list[str]


def explain(hand: HandHistory, number: int) -> Explained | None:
    """Tell the grade of a decision before the flop. Returns None if it cannot be graded."""
    if isinstance(graded := grade_decision(hand, number), str):
        return None
    assert hand.cards
    line = graded.node.key if graded.node else None
    reason = " ".join(filter(None, [_advice(graded, cell_of(hand.cards)), _odds(graded, hand)]))
    return Explained(graded.deck, line, hand.cards, _headline(graded), reason, _notes(graded))


def _headline(graded: Graded) -> str:
    if graded.grade == DEPENDS:
        return "It depends"
    if graded.grade == "correct":
        return "Too close to call" if graded.is_close else "Correct"
    loses = "at least" if graded.guessed else "about"
    return f"{graded.grade.capitalize()}: it loses {loses} {_bb(graded.lost, graded)}"


def _advice(graded: Graded, cards: str) -> str:
    chosen, best = graded.chosen, graded.best
    yours = f"Your {_name(chosen, graded)}"
    if graded.grade == DEPENDS:
        return (
            f"{yours} is right against one range that {listing(graded.guessed, 'and')} could "
            f"have, and loses {_bb(graded.bounds[1], graded)} against another."
        )
    if graded.grade != "correct":
        advice = f"{_name(best, graded, 'go all-in').capitalize()} with {cards}."
        if chosen.kind == "fold":
            return f"{advice} That wins {_bb(best.ev, graded)} on average, and a fold nothing."
        if best.kind == "fold":
            return f"{advice} {yours} loses {_bb(-chosen.ev, graded)} on average."
        return f"{advice} That does {_bb(best.ev - chosen.ev, graded)} better than {yours.lower()}."
    others = [each for each in graded.choices if each.kind != chosen.kind]
    rival = best if best is not chosen else max(others, key=lambda each: each.ev)
    apart, than = _bb(abs(chosen.ev - rival.ev), graded), _one(_name(rival, graded))
    if graded.is_close:
        side = "better" if best is chosen else "worse"
        return f"{yours} does {apart} {side} than {than}, which is too little to be sure of."
    if not (chances := graded.chances):
        return f"{yours} holds up against every range that was tried."
    stays = "checks" if any(each.kind == "check" for each in graded.choices) else "calls"
    mix = [*zip(chances, ("folds", stays, "raises"), strict=True)]
    if len(mix := [each for each in sorted(mix, reverse=True) if each[0] >= _LEAST_NAMED]) == 1:
        return f"The solver {mix[0][1]} {cards} here."
    parts = listing([f"{verb} {share(round(chance, 2))}" for chance, verb in mix], "and")
    return f"With {cards} the solver {parts} of the time."


def _odds(graded: Graded, hand: HandHistory) -> str:
    """The price of a call, beside the hand's equity against the raiser."""
    scene = graded.scene
    raiser = next((each for each in scene.others if each.order == scene.raiser), None)
    if raiser is None or not hand.cards or graded.grade == DEPENDS:
        return ""
    bets = (*scene.lost, *(each.wagered for each in (scene.own, *scene.others)))
    cost, prize = scene.call - scene.own.wagered, sum(min(bet, scene.call) for bet in bets)
    equity = raiser.range.met_by(0, True)[0, CLASS_INDEX[cell_of(hand.cards)]]
    return (
        f"A call costs {_bb(cost, graded)} to win {_bb(prize + scene.dead, graded)}, and you have "
        f"{equity:.0%} equity against {hand.players[raiser.order].position}'s range (about "
        f"{raiser.range.width:.0%} of hands)."
    )


def _notes(graded: Graded) -> list[str]:
    worths = (
        f"{_name(each, graded)} {each.ev * graded.scale:+.2f}"
        for each in graded.choices
        if each.kind != "fold"
    )
    notes = [
        f"Big blinds won, compared with a fold: {', '.join(worths)}.",
        f"This is from the solved game `{graded.deck.name}`, corrected for the real stacks and "
        f"sizes. A loss may be out by {_bb(graded.margin, graded)}, so the grade forgives that.",
    ]
    if graded.guessed:
        notes.append(
            f"The solution does not play as {listing(graded.guessed, 'and')} did, so a likely, a "
            "strong and a weak range were tried. The figures are against the likely one."
        )
    elif graded.chosen.solved is None and graded.chosen.kind != "fold":
        notes.append("The solved game does not have your action here, so its worth is estimated.")
    return notes


def _name(choice: Choice, graded: Graded, all_in: str = "all-in") -> str:
    scene = graded.scene
    if choice.kind == "raise":
        is_all_in = choice.total >= scene.most - SAME_CHIPS
        return all_in if is_all_in else f"raise to {trimmed(choice.total * graded.scale, 1)}bb"
    return "limp" if choice.kind == "call" and not scene.raises else choice.kind


def _one(name: str) -> str:
    return f"an {name}" if name.startswith("a") else f"a {name}"


def _bb(amount: float, graded: Graded) -> str:
    figure = amount * graded.scale
    return (
        f"{trimmed(figure, 2 if figure < 10 else 1, ',')}bb" if figure >= 0.005 else "under 0.01bb"
    )
