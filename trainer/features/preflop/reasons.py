"""Why the best action before the flop is best: the advice, the reason, and its arithmetic.

The reasons for all-ins are here, and those for lines that can see a flop are in `deep_reasons`.
"""

from __future__ import annotations

from solver.preflop.game import CLASSES
from solver.words import listing
from trainer.decks.preflop import bb
from trainer.features.preflop import deep_reasons
from trainer.features.preflop.figures import Call, FlopCall, Steal, call_of, flop_call_of, steal_of
from trainer.features.preflop.records import Move, PreflopOption, PreflopVerdict, figure
from trainer.features.preflop.spot import Spot
from trainer.features.preflop.telling import who_must_fold
from trainer.records.grades import GRADE_LIMITS, Working
from trainer.records.wording import percent, share, shares_apart

_NOTABLE = 0.015  # Shares that differ by less than this are not worth a sentence.
_OFTEN_MULTIWAY = 0.15
_LONGEST = 330  # characters, which is five lines of the smallest screen
_LEANS = "This leans on three-way flops, whose worth is only estimated."


def explain(spot: Spot, hand: int, verdict: PreflopVerdict) -> tuple[str, tuple[Working, ...]]:
    """Return the reason, and the arithmetic behind it."""
    best, rival = verdict.best, _rival(verdict)
    right, wrong = (spot.moves[verdict.options.index(each)] for each in (best, rival))
    # The actions to account for, the more passive first. A fold or a check needs no account.
    compared = sorted((move for move in (right, wrong) if move.chips), key=lambda m: m.chips)
    working, causes = list[Working](), list[str]()
    for move in compared:
        if move.kind == "call" and (call := call_of(spot, hand, move)):
            working += _call_working(verdict, call)
            causes = [_call_cause(spot, hand, move, call)]
        elif move.kind == "call" and (flop_call := flop_call_of(spot, hand, move)):
            working += _flop_call_working(verdict, flop_call)
        elif move.is_wager and (steal := steal_of(spot, hand, move)):
            working += _steal_working(verdict, steal, move if len(compared) > 1 else None)
            if move.all_in and len(compared) == 1 and spot.moves[0].kind == "fold":
                causes = [_steal_cause(spot, hand, move, steal)]
    causes = causes or deep_reasons.causes(spot, hand, right, wrong)
    first, *others = causes or [_plain_cause(spot, hand, verdict, rival)]
    leans = max(spot.multiway_chance(move, hand) for move in (right, wrong)) >= _OFTEN_MULTIWAY
    why, ending, left_out = f"{_advice(verdict)} {first}", f" {_LEANS}" * leans, []
    for cause in others:
        if len(f"{why} {cause}{ending}") <= _LONGEST:
            why += f" {cause}"
        else:
            left_out.append(cause)
    working += [Working("Also", " ".join(left_out))] * bool(left_out)
    return why + ending, (*working, Working("The grade", spot.deck.what_the_pot_is))


def _rival(verdict: PreflopVerdict) -> PreflopOption:
    """The action to set beside the best: the player's if it was wrong, or else the most tempting.

    Where the best is one of two ways to play on that cannot be told apart, the lesson is why the
    hand plays on at all.
    """
    passive, best = verdict.options[0], verdict.best
    is_typed = verdict.chosen.action.is_wager and not verdict.chosen.in_equilibrium
    if (verdict.grade != "correct" or is_typed) and verdict.chosen is not best:
        return verdict.options[verdict.chosen_index]
    second = max((each for each in verdict.options if each is not best), key=lambda each: each.ev)
    is_fold_close = passive.kind == "fold" and verdict.is_close(passive)
    return passive if best.chips and verdict.is_close(second) and not is_fold_close else second


def _advice(verdict: PreflopVerdict) -> str:
    named = verdict.mixed if verdict.mix else [verdict.best]
    sound = [each for each in verdict.options[::-1] if each in named]
    advice = listing([_verb(option.action) for option in sound]).capitalize()
    close = [each for each in verdict.options if each not in sound and verdict.is_close(each)]
    if (
        verdict.grade != "correct"
        and (close or verdict.mix)
        and verdict.chosen.kind != verdict.best.kind
    ):
        either = listing([_verb(each.action) for each in (*sound, *close)]).capitalize()
        return f"{either}, but don't {_verb(verdict.options[verdict.chosen_index].action)}."
    if close:
        nouns = listing([_noun(each.action) for each in close], "and")
        is_every = len(close) > 2 and len(close) + len(sound) == len(verdict.options)
        return f"{advice}, though {'any action' if is_every else nouns} may be as good."
    if verdict.ev_lost and verdict.grade == "correct" and not verdict.mix:
        return f"{advice}, though it is very close."
    return f"{advice}."


def _noun(move: Move) -> str:
    return "a push" if move.all_in else f"a {move.name}"


def _verb(move: Move) -> str:
    return "push" if move.all_in else move.name


def _call_cause(spot: Spot, hand: int, move: Move, call: Call) -> str:
    has, needs = shares_apart(call.equity, call.needs)
    is_price = not spot.deck.game.payouts and abs(call.needs - call.pot_odds) < 0.0005
    asks = "the pot odds ask for" if is_price else "it needs"
    if not 0 < call.needs <= 1:
        rest = "and any hand would do" if call.needs <= 0 else "but no hand is worth the risk"
    elif has == needs:
        rest = f"which is just what {asks}"
    else:
        rest = f"{'and' if call.equity > call.needs else 'but'} {asks} {needs}"
    cause = f"Your {CLASSES[hand]} has {has} equity against {spot.opposition}, {rest}."
    odds, extra = share(call.pot_odds), call.needs - call.pot_odds
    if len(spot.node.opponents) > 1:
        # A side pot, or who goes out first, makes such a call more than one risk against one gain.
        usual = call_of(twin, hand, move) if (twin := spot.for_chips) else None
        return f"{cause} For chips alone, it would need {share(usual.needs)}." if usual else cause
    if spot.deck.game.payouts:
        if abs(extra) < _NOTABLE:
            return f"{cause} The prizes change little here: pot odds alone ask for {odds}."
        wins, loses = (figure(each, spot.deck.pot) for each in (call.wins, call.loses))
        return (
            f"{cause} Pot odds ask for {'only ' * (extra > 0)}{odds}, but chips are not prizes: "
            f"you risk {loses} in prize money to gain {wins}."
        )
    if extra >= _NOTABLE:
        return f"{cause} Pot odds ask for only {odds}, but a player behind you may call too."
    return cause


def _steal_cause(spot: Spot, hand: int, move: Move, steal: Steal) -> str:
    has = f"Your {CLASSES[hand]} has {share(steal.equity)} equity when called"
    if steal.wins <= 0:
        return "Even winning this pot is worth less than folding, while others risk going out."
    if steal.if_met >= 0:
        cause = f"{has}, so a push gains whether or not anyone folds."
    else:
        gets, needs = shares_apart(steal.folds, steal.needs)
        happens = f"That happens {'only ' * (steal.folds < steal.needs)}{gets} of the time."
        cause = f"{has}, so a push needs {who_must_fold(spot.node)} to fold {needs} of the time. "
        cause += "That is just how often it happens." if gets == needs else happens
    return f"{cause} {_what_prizes_change(spot, hand, move, steal)}".strip()


def _what_prizes_change(spot: Spot, hand: int, move: Move, steal: Steal) -> str:
    """Compare a raise with the same one at the same table, solved for chips alone."""
    if not (twin := spot.for_chips) or not (usual := steal_of(twin, hand, move)):
        return ""
    best, best_for_chips = (each.moves[int(each.evs[:, hand].argmax())] for each in (spot, twin))
    is_same = best == best_for_chips
    outcome = "" if is_same else f", and you would {_verb(best_for_chips)}"
    more_folds, more_needed = steal.folds - usual.folds, steal.needs - usual.needs
    if max(abs(more_folds), abs(more_needed)) < _NOTABLE:
        return "The prizes change little here."
    # Of the two changes, name the one that favours the advice, or else the larger.
    way = 1 if best == move else -1
    by_folds, by_risk = way * more_folds, -way * more_needed
    if by_folds >= by_risk if max(by_folds, by_risk) >= _NOTABLE else by_folds < by_risk:
        change = "scare callers off" if more_folds > 0 else "bring more calls"
        uncalled = f"{share(usual.folds)} of the time"
        return f"The prizes {change}: for chips alone, it would go uncalled {uncalled}{outcome}."
    change = f"make being called cost you {'more' if more_needed > 0 else 'less'}"
    needed = f"{share(usual.needs)} folds" if usual.needs else "no folds"
    return f"The prizes {change}: for chips alone, it would need {needed}{outcome}."


def _plain_cause(spot: Spot, hand: int, verdict: PreflopVerdict, second: PreflopOption) -> str:
    """Give the reason for an action whose EV depends on a side pot."""
    best, others = verdict.options[verdict.best_index], spot.node.opponents
    more = verdict.worth(best.ev - second.ev)
    lead = f"{_noun(best.action)} gains {more} more than {_noun(second.action)}"
    if best.ev - second.ev <= GRADE_LIMITS["correct"] * verdict.starting_pot:
        lead = f"{_noun(second.action)} is worth about the same"
    if not others or (equities := spot.equities) is None:
        return f"With {CLASSES[hand]} and {bb(spot.node.pot)} in the pot, {lead}."
    equity = share(equities[hand])
    return f"Your {CLASSES[hand]} has {equity} equity against {spot.opposition}, and {lead}."


def _call_working(verdict: PreflopVerdict, call: Call) -> tuple[Working, ...]:
    wins, loses = verdict.worth(call.wins), verdict.worth(call.loses)
    text = f"Compared with a fold, winning the showdown gains {wins}, and losing it costs {loses}."
    if call.wins > 0 and call.loses > 0:
        even = call.loses / (call.wins + call.loses)
        text += f" The cost over their sum is {percent(even)}, the equity at which those balance."
        if abs(even - call.needs) >= 0.0005:
            text += f" Ties, side pots and later callers, if any, make it {percent(call.needs)}."
    return (Working("The call", f"{text} You have {percent(call.equity)}."),)


def _flop_call_working(verdict: PreflopVerdict, call: FlopCall) -> tuple[Working, ...]:
    rake = f" and about {verdict.worth(call.rake)} of rake" * (call.rake > 0)
    text = (
        f"It costs {bb(call.price * call.pot)}, which is {percent(call.price)} of a pot of "
        f"{bb(call.pot)}. A showdown would win you {percent(call.equity)} of that pot. After the "
        f"later betting{rake}, you win back {percent(call.wins)} of it. That comes from a fit to "
        "solved flops. A hand dominates yours if it has one of your ranks with a better kicker, or "
        "is a pair that neither of your cards tops."
    )
    return (Working("The call", text),)


def _steal_working(
    verdict: PreflopVerdict, steal: Steal, named: Move | None
) -> tuple[Working, ...]:
    def result(amount: float) -> str:
        return f"{'gain' if amount >= 0 else 'lose'} {verdict.worth(abs(amount))}"

    whole = steal.folds * steal.wins + (1 - steal.folds) * steal.if_met
    text = (
        f"Everyone folds {percent(steal.folds)} of the time, and you {result(steal.wins)}. "
        f"The other {percent(1 - steal.folds)} of the time you {result(steal.if_met)} on average. "
        f"In all you {result(whole)}, compared with a {verdict.options[0].kind}."
    )
    return (Working(named.name.capitalize() if named else "The raise", text),)
