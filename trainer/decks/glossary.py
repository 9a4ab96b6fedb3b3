"""The trainer's jargon: what each term means, and where the course first uses it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from trainer.decks.catalogue import built_in_table, steps
from trainer.records.grades import GRADE_LIMITS


class Term(NamedTuple):
    name: str
    forms: str  # a pattern for whole words, in any case
    meaning: str  # one sentence, which uses only the terms above it


_GRADES = ", ".join(f"{grade} up to {100 * most:g}%" for grade, most in GRADE_LIMITS.items())

# fmt: off
OPENING = (  # The guided opening explains these.
    Term("Villain", "villains?", "Your opponent."),
    Term("OOP, IP", "OOP|IP|(out of|in) position",
         "OOP (out of position) acts first, and IP (in position) acts last."),
    Term("Range", "ranges?", "All the hands that a player could be holding."),
    Term("Size", "siz(es?|ing)",
         "A bet in per cent of the pot; a raise calls first, then adds that much of the new pot."),
    Term("EV", "EVs?", "The chips that an action wins on average, where folding counts as 0."),
    Term("EV lost", "EV lost",
         "How much less your action wins than the best one, against the villain's whole range."),
    Term("Equilibrium", "equilibrium|gto",
         "The way of playing that neither player can improve on, which the villain gto follows."),
    Term("Equity", "equity", "Your share of the pot, on average, if nobody bets again."),
    Term("Bluff", "bluff(s|ed|ing)?", "A bet with a weak hand, made so that better hands fold."),
    Term("Mix", "mix(es|ed|ing)?", "To play the same hand sometimes one way, sometimes another."),
    Term("Roll", "rolls?",
         "A random number from 1 to 100 to mix by, where high rolls take the aggressive action."),
)
GLOSSARY = (
    *OPENING,
    Term("Grades", "grades|inaccurac(y|ies)|blunders?",
         f"Your EV lost as a share of the starting pot: {_GRADES}, blunder beyond."),
    Term("Expected", "expected", "What your play wins on average, without the luck of the cards."),
    Term("Menu", "menus?", "The sizes that the best action is chosen from."),
    Term("Showdown", "showdowns?", "Comparing the cards once the betting is over."),
    Term("Strategy", "strateg(y|ies)", "How often each of your hands takes each action."),
    Term("Build", "builds?", "A question where you set your whole strategy for one decision."),
    Term("Best response", "best[- ]respon(ses?|ds?|ding)",
         "The play that wins the most against a known strategy."),
    Term("Indifferent", "indifferen(t|ce)", "Having two actions with the same EV."),
    Term("Leak", "leak(s|ed|ing)?", "The extra that a villain could win by knowing your habits."),
    Term("Defend", "defend(s|ed|ing)?", "To call or raise a bet instead of folding."),
    Term("Minimum defence", "minimum defence|MDF",
         "How often you must call or raise so that a bluff with any hand gains nothing."),
    Term("Value bet", "value[- ](bet(s|ting)?|sizing|hands?)|for value",
         "A bet with a good hand, made so that worse hands call."),
    Term("By the price", "by the price",
         "For each value bet, add this many bluffs: the bet, divided by the pot plus the bet."),
    Term("The nuts", "nuts?", "A hand that nothing can beat."),
    Term("Thin value", "thin(ly|ner)?", "A value bet with a hand that is only just good enough."),
    Term("Check-raise", "check-rais(es?|ed|ing)", "To check, then raise when the villain bets."),
    Term("Bluff-catcher", "bluff-catch(ers?|ing)", "A hand that beats bluffs but no value bet."),
    Term("Polarised", "polar(ised)?", "Made of only very strong and very weak hands."),
    Term("Condensed", "condensed", "Made of middling hands only."),
    Term("Trap", "trap(s|ped|ping)?|slow-play(s|ed|ing)?",
         "A strong hand that checks, so that it looks weak."),
    Term("Capped", "(un)?capped", "Known to hold none of the strongest hands."),
    Term("Overbet", "overbet(s|ting)?", "A bet that is bigger than the pot."),
    Term("Street", "streets?", "One round of betting."),
    Term("Geometric sizing", "geometric",
         "Betting the same share of the pot on each street, so that the last bet is all-in."),
    Term("Nit", "nits?", "A villain who folds too much."),
    Term("Station", "stations?", "A villain who calls too much."),
    Term("Maniac", "maniacs?", "A villain who bluffs too much."),
    Term("Exploit", "(un)?exploit(s|ed|ing|able)?", "To change your play to profit from a leak."),
    Term("Shark", "sharks?", "A villain who sees your card after each hand and hunts for leaks."),
    Term("Pocket pair", r"pocket \w+", "Two cards of the same rank in your own hand."),
    Term("Combo", "combos?", "One exact two-card hand, such as the two red aces."),
    Term("Pot odds", "pot odds",
         "Your call as a share of the final pot, which is the equity that you need to call."),
    Term("Break even", "br(eaks?|oke)[- ]even", "To win as much as you lose, on average."),
    Term("Suit letters", "(?-i:([AKQJT2-9][shdc]){1,2}(?<!\\bAs))",
         "AsQh is the ace of spades and the queen of hearts; d is diamonds and c is clubs."),
    Term("Shorthand", r"(?-i:[AKQJT2-9]{2}([so]\+?|\+))",
         "JJ+ is jacks or a higher pair, AK is any ace-king, AKs is suited (one suit), "
         "and AKo is not."),
    Term("Open", "you open|open(s|ed|ing) (to|range)", "To make the first raise before the flop."),
    Term("Three-bet", "(three|four|3|4)-bet(s|ting)?",
         "The second raise before the flop; a four-bet is the next."),
    Term("Blocker", "blockers?|block(s|ed|ing)?(?![- ]bet)",
         "A card in your hand, which the villain therefore cannot hold."),
    Term("Draw", "(a|your|flush|straight|missed|backdoor) draws?|open-enders?",
         "A hand that needs another card to make a straight or a flush."),
    Term("Gutshot", "gutshots?", "A straight draw that only one rank can complete."),
    Term("Backdoor", "backdoors?", "Needing help from both of the last two cards."),
    Term("Top pair", "(top|second|third) pair",
         "A pair with the board's highest card; second and third pair use the next ones down."),
    Term("Set", "(a|bottom|middle|top) set|(?<=, )sets|(your|some|IP's) sets",
         "Three of a kind made with a pocket pair."),
    Term("Kicker", "kickers?", "Your unpaired card, which decides between equal pairs."),
    Term("Block bet", "block(ing)?[- ]bet(s|ting)?",
         "A small bet by OOP, made to avoid facing a bigger one."),
    Term("Overpair", "overpairs?", "A pocket pair higher than every card on the board."),
    Term("Shove", "shov(es?|ed|ing)", "To go all-in."),
    Term("Trips", "trips", "Three of a kind made with a pair on the board."),
    Term("Play the board", "play(s|ing)? the board|board-only",
         "To have nothing better than the five shared cards."),
    Term("Outs", "outs", "The cards that would give you the best hand."),
    Term("Implied odds", "implied odds", "What a draw can win from later bets, beyond the pot."),
    Term("Protection", "protection", "Betting a made hand so that a draw must pay or fold."),
    Term("Range bet", "range[- ]bet(s|ting)?", "A small bet made with every hand that you hold."),
    Term("Push", "push(es|ed|ing|er|er's)?", "To go all-in before the flop."),
    Term("Blinds", "(small|big) blinds?|the blinds",
         "The bets that the last two seats must post; stacks are counted in big blinds (bb)."),
    Term("Bubble", "bubble", "The point in a tournament where the next player out wins nothing."),
    Term("ICM", "ICM", "A way to turn every stack into its fair share of the prize money."),
)
# fmt: on
TERMS = {term.name: term.meaning for term in GLOSSARY}


def terms_in(text: str) -> dict[str, str]:
    """The terms that the text uses, with their meanings, in the glossary's order."""
    text = " ".join(text.split())  # A term may be wrapped over two lines.
    return {
        term.name: term.meaning
        for term in GLOSSARY
        if re.search(rf"(?<!\w)(?:{term.forms})(?!\w)", text, re.IGNORECASE)
    }


def new_terms(name: str) -> dict[str, str]:
    """Return the terms that this step is the first in the course to use. Other decks have none."""
    return dict(_first_uses().get(name, {}))


@cache
def _first_uses() -> dict[str, dict[str, str]]:
    # Only the prose is read, since loading every river would keep the first lesson waiting.
    known, first = {term.name for term in OPENING}, {}
    for name in steps():
        table = built_in_table(name)
        used = terms_in(f"{table['tagline']}. {table['lesson']}")
        first[name] = {term: meaning for term, meaning in used.items() if term not in known}
        known.update(used)
    return first
