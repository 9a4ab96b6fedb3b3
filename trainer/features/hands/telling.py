"""One of the player's hands in words, for the app and the command line alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from trainer.features.hands.gradings import Grading, SavedHand
from trainer.features.hands.records import ALL_IN, FOLDED, NO_FLOP, Hand, HandHistory, in_big_blinds
from trainer.features.hands.spots import Assumptions, depth_text, ranges_text
from trainer.records.answer import AnyAnswer, DecisionAnswer
from trainer.records.grades import DEPENDS, MISTAKES
from trainer.records.wording import action_name, count, in_chips

_STREETS = ("Preflop", "Flop", "Turn", "River")
_OVER_EARLY = (FOLDED, NO_FLOP, ALL_IN)  # The player made no decision after the flop.


def lost_text(amount: float, grading: Grading) -> str:
    played = grading.played
    return f"{amount:,.2f}bb" if played.unit == "bb" else in_chips(amount, played.pot, played.unit)


def standing(saved: SavedHand) -> str:
    """How the hand's grading stands, in a few words for the end of its row in a list."""
    if early := [each for each in saved.preflop if each.grade in MISTAKES]:
        first = max(early, key=lambda each: each.lost or 0)
        costliest = saved.worst if saved.worst and saved.worst.lost > (first.lost or 0) else first
        return f"lost {saved.lost_in_all:,.2f}bb: {costliest.street} {costliest.grade}"
    if saved.reason in _OVER_EARLY and any(each.grade for each in saved.preflop):
        if any(each.grade == DEPENDS for each in saved.preflop):
            return "preflop depends on the villain"
        return _no_mistake(any(each.is_close for each in saved.preflop))
    if saved.reason or not saved.grading:
        return saved.reason or "not graded yet"
    if saved.withheld:
        return "to be graded again"
    if (worst := saved.worst) is None:
        return _no_mistake(any(each.too_close for each in saved.standing))
    if worst.grade == DEPENDS:
        return f"{worst.street} depends on the villain"
    return f"lost {lost_text(saved.lost_in_all or 0, saved.grading)}: {worst.street} {worst.grade}"


def _no_mistake(is_close: bool) -> str:
    return "too close to call" if is_close else "no mistake"


def setting(hand: Hand) -> str:
    if not isinstance(hand, HandHistory):
        return f"Typed on {hand.played_at[:10]}"
    kind = "tournament" if hand.is_tournament else "cash"
    blind = hand.money(hand.big_blind)
    when = hand.played_at[:16] or "No date"
    return f"{when}, {kind}, {len(hand.players)} players, big blind {blind}"


def holdings(hand: HandHistory) -> str:
    """The player's cards, seat and result, and any other cards that were shown."""
    told = []
    if hand.hero is not None and hand.cards:
        own = hand.players[hand.hero]
        stack = in_big_blinds(own.stack / hand.big_blind)
        told.append(f"You are {own.position} with {hand.cards} and {stack}.")
        told.append(f"Result: {hand.result_text}.")
    others = (player for at, player in enumerate(hand.players) if at != hand.hero and player.cards)
    return " ".join([*told, *(f"{player.position} had {player.cards}." for player in others)])


def opening(hand: Hand) -> str:
    if not isinstance(hand, HandHistory):
        return f"The action starts on the {hand.played.street}."
    return "{}: {}.".format(*story(hand)[0])


def outcome(saved: SavedHand) -> str:
    grading = saved.grading
    if saved.lacks_ranges:
        return f"Not graded. {depth_text(saved.hand)}"
    if grading is None or grading.failure:
        return f"Not graded: {saved.reason}." if saved.reason else "It is not graded yet."
    if saved.withheld:
        trusted = "ranges for another depth" if saved.had_wrong_ranges else "a guessed range"
        return f"Its old grades trusted {trusted}, so grade it again."
    grades = [each.grade for each in saved.standing]
    unsure, mistakes = grades.count(DEPENDS), sum(grade in MISTAKES for grade in grades)
    close = sum(each.too_close for each in saved.standing)
    decisions, told = count(len(grades) - unsure, "decision"), []
    if mistakes:
        lost = lost_text(saved.lost, grading)
        told.append(f"{mistakes} of {decisions} went wrong, which lost {lost}.")
    elif len(grades) > unsure:
        told.append(f"No {'clear ' * bool(close)}mistake in {decisions}.")
    if close:
        told.append(f"The first pass found {close} too close to call.")
    if unsure:
        more, depend = " more" * bool(told), "depends" if unsure == 1 else "depend"
        told.append(
            f"{count(unsure, f'{more} decision'.strip())} {depend} on how the villain plays."
        )
    return " ".join(told)


def story(hand: HandHistory) -> list[tuple[str, str]]:
    """Each street's name and cards, and its action in big blinds. Early folds are left out."""
    told = []
    for number, street in enumerate(hand.streets):
        cards = hand.board[:3] if number == 1 else hand.board[number + 1 : number + 2]
        heading = " ".join([_STREETS[number], *(cards if number else ())])
        told.append((heading, ", ".join(_moves(hand, number)) if street else "no betting"))
    return told


def _moves(hand: HandHistory, street: int) -> Iterator[str]:
    totals: dict[int, float] = {}
    for move in hand.streets[street]:
        player, is_hero = hand.players[move.player], move.player == hand.hero
        if move.kind == "fold" and not (street or is_hero or move.player in totals):
            continue
        before = totals.get(move.player, 0.0 if street else player.blind)
        totals[move.player] = before + move.chips
        size = in_big_blinds(totals[move.player] / hand.big_blind)
        amount = {"bet": f" {size}", "raise": f" to {size}"}.get(move.kind, "")
        you = "you" if street else f"you ({player.position})"
        yield f"{you} {move.kind}{amount}" if is_hero else f"{player.position} {move.kind}s{amount}"


def account(
    saved: SavedHand, answers: Sequence[AnyAnswer], whys: Mapping[int, str]
) -> Iterator[str]:
    """Yield the lines that report a graded hand. `whys` has its preflop reasons, by number."""
    hand, grading = saved.hand, saved.grading
    result = f", result {hand.result_text}" * bool(hand.result_text)
    board = f" on {' '.join(hand.board)}" * bool(hand.board)
    yield f"{hand.title}: {hand.cards}{board}, pot {hand.pot_text}{result}"
    if isinstance(hand, HandHistory):
        yield from (f"  {heading}: {action}." for heading, action in story(hand))
    for each in saved.preflop:
        grade = "too close to call" if each.is_close else each.grade or f"not graded: {each.reason}"
        loss = f" It lost {each.lost or 0:,.2f}bb; best is to {each.best}." * (grade in MISTAKES)
        yield f"  Preflop, {each.action}: {grade}.{loss}"
        if each.number in whys:
            yield f"    {whys[each.number]}"
    if grading is None:
        if hand.reason and hand.reason not in _OVER_EARLY:
            yield f"  Not graded after the flop: {hand.reason}."
        return
    spot = Assumptions(grading.played, grading.range_names, grading.is_by_position)
    yield f"  Assumed ranges: {ranges_text(spot)}."
    for who, seat in (("You", grading.played.seat), ("Villain", 1 - grading.played.seat)):
        yield f"    {who}: {grading.played.ranges[seat]}"
    if grading.failure:
        yield f"  Not graded: {grading.failure}"
    verdicts = {each.id: cast("DecisionAnswer", each).verdict for each in answers}
    for judged in grading.decisions:
        if (verdict := verdicts.get(judged.answer_id)) is None:
            continue
        grade = "too close to call" if judged.too_close else verdict.grade
        told = f"  {judged.street.capitalize()}, {verdict.given}: {grade}."
        if verdict.grade in MISTAKES:
            lost = lost_text(verdict.ev_lost, grading)
            told += f" It lost {lost}; best is {action_name(verdict.best.action)}."
        if verdict.is_estimate and not verdict.bounds:
            told += f" The first pass may be out by {lost_text(verdict.margin, grading)}."
        yield told
        if verdict.why:
            yield f"    {verdict.why}"
    yield from (f"  Note: {note}" for note in grading.notes)
