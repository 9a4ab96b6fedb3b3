import random
import re
import textwrap
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from tests.helpers import deck_of, fresh_grader, grader_of, mostly_slow
from trainer.decks.catalogue import course
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.drill.villain_source import fixed_grader
from trainer.grading.decision_problem import DecisionProblem, ev_table
from trainer.grading.explain import explained
from trainer.grading.explain.causes import for_usual
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import gap_by_cause
from trainer.villains.roster import named

OWN = deck_of(
    cards="AKQJ",
    pot=7,
    stack=30,
    streets=2,
    max_raises=1,
    oop={"range": "A:0.3,K,Q:0.7,J", "bets": [60], "raises": [80]},
    ip={"range": "A,Q,J:0.2", "bets": [40, "all-in"]},
)
WAGERS, ANY = ("bet", "raise"), ("check", "fold", "call", "bet", "raise")
ADVICE = {  # How a why opens, and the actions that this recommends.
    **dict.fromkeys(["Too big", "Too small", "Bluff", "Semi-bluff", "Go all-in"], WAGERS),
    **dict.fromkeys(["Close enough", "That is fine", "It is too close to call"], ANY),
    "Don't fold": ("call", "raise"),
    "Just call": ("call",),
    "Rais": ("raise",),
    **{kind.capitalize(): (kind,) for kind in ANY},
}
DECKS = [entry.name for entry in course() if entry.kind == "deck" and entry.name not in PREFLOP]


def explain(deck, hand, line, villain="gto"):
    grader = grader_of(deck, villain)
    return explained(grader, *grader.last_decision(hand, line))


def part(verdict, heading):
    return next(each.text for each in verdict.working if each.heading == heading)


def assert_adds_up(verdict):
    tables = [each for each in verdict.working if each.outcomes]
    assert len(tables) == 2
    graded = {option.action.label: option.ev for option in verdict.options}
    totals = [sum(each.chance * each.worth for each in table.outcomes) for table in tables]
    near = 1e-7 * verdict.starting_pot
    assert totals[0] == pytest.approx(verdict.chosen.ev, abs=near)
    if verdict.grade != "correct":
        is_call_for_fold = verdict.chosen.kind == "fold" and tables[1].heading.startswith("Call")
        assert totals[1] > totals[0]
        assert is_call_for_fold or verdict.grade_for(totals[1]) == "correct"
    assert any(totals[1] == pytest.approx(ev, abs=near) for ev in graded.values())
    for table in tables:
        assert sum(each.chance for each in table.outcomes) == pytest.approx(1)
    said = " ".join([verdict.why, *(each.text for each in verdict.working)])
    assert not re.search(r"\bnan\b|\binf\b|None", said), said
    assert_advises(verdict)


def assert_advises(verdict):
    why, chosen = verdict.why, verdict.chosen
    assert len(why.split()) <= 30 and len(re.findall(r"\d[\d.]*", why)) <= 3, why
    assert len(textwrap.wrap(why, 78)) <= 2, why
    rows = verdict.rows
    assert len(rows) <= 6 and {chosen, verdict.best, verdict.usual or chosen} <= set(rows)
    opening = next(each for each in ADVICE if why.startswith(each))
    advised = [each for each in verdict.options if each.kind in ADVICE[opening]]
    if size := re.match(r"(?:Too \w+: \w+|[\w-]+) (\d+)% of the pot", why):
        advised = [each for each in advised if f"{each.percent:.0f}" == size[1]]
    if verdict.grade == "correct":
        assert chosen in advised or "some of the time" in why, why
        assert not why.startswith(("Too", "Don't")), why
    else:
        assert any(verdict.grade_for(each.ev) == "correct" for each in advised), why
        assert not re.search("fine|Close enough|some of the time", why), why
        if opening.startswith("Too"):
            sizes = [each.chips for each in advised if verdict.is_best(each)]
            assert min(sizes) < chosen.chips if opening == "Too big" else max(sizes) > chosen.chips
    # Figures that are compared must point the way that the advice does.
    if found := re.search(r"([\d.]+)% of the time.* only ([\d.]+)%", why):
        assert float(found[1]) >= float(found[2]), why
    if found := re.search(r"only ([\d.]+)% of the time.* needs ([\d.]+)%", why):
        assert float(found[1]) <= float(found[2]), why


def every_verdict(grader):
    payoffs = grader.equilibrium.payoffs
    for state in (state for state in grader.start.walk() if state.is_choice):
        reach = grader.responses[state.seat].opponent_reach(state)
        typed = [state.wager(83.7)] if state.takes_any_size and len(state.line) < 2 else []
        grader.price(state, typed, lambda: None)
        for hand in np.flatnonzero(payoffs.matches(state.seat, reach)).tolist():
            for action in (*state.menu, *typed):
                yield explained(grader, state, hand, action)


@pytest.mark.parametrize(
    ("deck", "villain"),
    mostly_slow(
        product(
            ["clairvoyance", "kuhn", "akqjt9", "akqjt9-raises", "own"],
            ["gto", "nit", "station", "maniac", "honest"],
        ),
        ("clairvoyance", "honest"),
        ("kuhn", "gto"),
        ("kuhn", "maniac"),
        ("akqjt9", "station"),
        ("own", "nit"),
    ),
)
def test_the_arithmetic_adds_up_to_the_graded_evs(deck, villain, own_grader):
    gto = own_grader if deck == "own" else grader_of(deck)
    verdicts = list(every_verdict(fixed_grader(gto, named(gto.deck, villain))))
    assert verdicts
    for verdict in verdicts:
        assert_adds_up(verdict)


@pytest.fixture(scope="module")
def own_grader():
    return fresh_grader(OWN)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("deck", "villain"),
    mostly_slow(
        product(DECKS, ["gto", "nit", "station", "maniac", "honest"]),
        ("akqjt9-raises", "gto"),
        ("streets", "nit"),
        ("thirteen", "station"),
        ("river-block", "maniac"),
        ("river-split", "gto"),
        ("flop-ak4", "gto"),
    ),
)
def test_advice_is_short_agrees_with_the_grade_and_accounts_for_the_gap(deck, villain):
    grader, rng = grader_of(deck, villain), random.Random(f"{deck} {villain}")
    states = [state for state in grader.start.walk() if state.is_choice]
    for state in rng.choices(states, [2.0 ** -len(each.line) for each in states], k=150):
        reach = grader.responses[state.seat].opponent_reach(state)
        if hands := np.flatnonzero(grader.equilibrium.payoffs.matches(state.seat, reach)).tolist():
            hand = rng.choice(hands)
            verdict = explained(grader, state, hand, rng.choice(state.menu))
            assert_advises(verdict)
            pair = Contrast(grader, state, hand, verdict)
            if pair.wager:
                gap = sum(gap_by_cause(pair, pair.other, pair.chosen).values())
                near = 1e-5 * verdict.starting_pot
                assert gap == pytest.approx(pair.other.ev - pair.chosen.ev, abs=near)


def test_a_value_bet_names_the_card_that_pays_and_has_no_bluffs_working():
    verdict = explain("clairvoyance", "A", "x x")
    assert verdict.why == "Bet your ace: the king calls 2 times in 3, so you get paid."
    assert not {"Break-even", "Pot odds", "Blocker"} & {each.heading for each in verdict.working}
    assert part(verdict, "What would change it").startswith("Betting is never worse than checking")


def test_a_bad_fold_is_set_beside_the_call_even_if_a_raise_is_best():
    verdict = explain("akqjt9-raises", "T", "b30 f", "maniac")
    assert verdict.best.kind == "raise"
    assert verdict.why.startswith("Don't fold: this villain bluffs here too often")
    assert [each.heading for each in verdict.working if each.outcomes] == ["Fold (yours)", "Call"]


def test_a_roll_says_how_to_use_it_and_whether_it_was_followed():
    bluffed = explain("clairvoyance", "Q", "x b50")
    assert bluffed.roll_advice(68) == "Roll 68: bluff on 68 or more. You followed it."
    assert bluffed.roll_advice(67) == "Roll 67: check on 67 or less. You did not follow it."
    assert replace(bluffed.mix, times=0, of=6).text == "You have bluffed 0 of 6; aim for 1 in 3."
    assert not explain("clairvoyance", "Q", "x b50", "station").roll_advice(83)


def test_a_wrong_size_is_never_said_to_follow_the_roll():
    verdict = explain("akq", "Q", "x a")
    wrong = replace(verdict, grade="blunder")
    assert wrong.roll_advice(100).endswith("Your size was the mistake.")


@pytest.mark.parametrize(("villain", "roll"), [("gto", 83), ("maniac", 83), ("station", None)])
def test_the_roll_is_shown_only_where_following_it_is_still_correct(villain, roll):
    grader = grader_of("clairvoyance", villain)
    for hand in "AQ":
        state, index, _ = grader.last_decision(hand, "x x")
        assert DecisionProblem(grader, state, index, 83).question.roll == roll


@pytest.mark.parametrize(
    ("deck", "hand", "line", "cause"),
    [
        ("akqjt9", "T", "x b50", "it beats too much to bluff, as it is already ahead of the nine"),
        ("akqjt9", "J", "x b200", "Bluff with the nine."),
        ("akqjt9-raises", "K", "b30 c", "you hold a card that the villain would bet for value"),
        ("river-polar", "AdQc", "x b150", "Ad blocks hands that would call, such as the nut flush"),
        ("river-polar", "Qs9s", "x b150 f", "Qs blocks hands that you beat"),
        ("river-catch", "KsJd", "x x", "Ks blocks hands that would fold"),
        ("river-block", "JdTd", "b75 f", "you lose even to some bluffs"),
    ],
)
def test_a_close_decision_is_explained_by_its_hand(deck, hand, line, cause):
    assert cause in explain(deck, hand, line).why


@pytest.mark.parametrize("deck", ["river-polar", "river-catch"])
def test_a_card_that_is_said_to_block_folds_or_calls_does_so(deck):
    grader, named = grader_of(deck), 0
    state = grader.start.children[0]
    for hand in range(len(grader.deal[state.seat])):
        verdict = explained(grader, state, hand, state.menu[-1])
        if found := re.search(r"your (\w\w) blocks hands that would (\w+)", verdict.why):
            after = state.after(Contrast(grader, state, hand, verdict).wager.action)
            folds, reach = grader.villain(after)[0], grader.responses[1].opponent_reach(state)
            holds = reach * [found[1] in each.cards for each in grader.deal[0]]
            folds_more = np.average(folds, weights=holds) > np.average(folds, weights=reach)
            assert folds_more == (found[2] == "fold"), verdict.why
            named += 1
    assert named


def test_a_verdict_that_rests_on_a_guess_shows_no_frequencies():
    verdict = replace(explain("clairvoyance", "K", "x b50 c"), grade="depends", bounds=(0, 1))
    heading, *rows = ev_table(verdict, verdict.options)
    assert "against the guess" in heading and "Equilibrium" not in heading
    assert [row.count("%") for row in rows] == [1, 1]


def test_a_mix_is_counted_in_a_drill_and_only_aimed_at_outside_one(akq, akq_json):
    grade = ("grade", "clairvoyance", "--hand", "Q", "--line", "x x")
    assert akq(*grade).stdout.startswith("A mix: Aim to bluff 1 time in 3.\n")
    assert akq_json(*grade)[0]["grade"] == "correct"
    play = ("play", "clairvoyance", "--plain", "--seat", "ip", "--seed", 3, "--hands", 2)
    assert "A mix: You have bluffed 0 of 2; aim for 1 in 3." in akq(*play, typed="x\nx\n").stdout


def test_the_best_action_of_a_rivers_mix_is_the_commonest():
    grader = grader_of("river-four-flush")
    node = grader.start.children[0]
    verdicts = [grader.verdict(node, at, node.menu[0]) for at in range(len(grader.villain(node).T))]
    level = [each for each in verdicts if each.usual and each.is_best(each.usual)]
    assert any(each.residue > 0 for each in level)
    for verdict in level:
        assert verdict.best.frequency == verdict.usual.frequency
        assert verdict.best_ev == pytest.approx(max(each.ev for each in verdict.options))


def test_a_bet_too_large_is_set_beside_the_best_size():
    verdict = explain("akqjt9", "K", "x b100")
    # The ace costs 14.2 more at this size, and worse hands pay only 0.9 less.
    assert verdict.why == (
        "Too big: bet 29% of the pot. "
        "Your size loses more to better hands, which stay in 20% of the time."
    )
    assert verdict.concept == "value sizing"
    assert part(verdict, "The villain holds").startswith("A 20%, Q 20%, J 20%, T 20%, 9 20%.")
    assert part(verdict, "Blocker").startswith("Holding K rules out 16.7%")
    # K's curve, (4 + 5b/(1+b) - 3b)/5, meets a check's 4/5 at b = 2/3.
    assert "No size above about 67% of the pot does better" in part(verdict, "What would change it")


def test_a_call_is_explained_by_pot_odds_against_the_villain_faced():
    gto, honest = (explain("clairvoyance", "K", "x b50 c", each) for each in ("gto", "honest"))
    assert gto.why.startswith("Call some of the time: you beat only bluffs.")
    assert honest.why == "Fold your king: every hand that the villain plays this way beats you."
    assert "up to a price of 1 chip. It costs 1 chip" in part(gto, "What would change it")
    assert gto.concept == "bluff-catching"


def test_a_bluffs_break_even_point_is_in_the_working():
    verdict = explain("clairvoyance", "Q", "x b50", "station")
    assert verdict.why == (
        "Check your queen: this villain folds too seldom to be bluffed, "
        "and stays in even with the king."
    )
    assert "folds more than 33.3%" in part(verdict, "What would change it")
    assert verdict.concept == "bluffing"


def test_the_command_line_gives_the_why_and_the_working(akq, akq_json):
    (graded,) = akq_json("grade", "akq", "--hand", "K", "--line", "x b50")
    assert graded["why"] == explain("akq", "K", "x b50").why
    assert graded["working"][1]["outcomes"][0].keys() == {"event", "chance", "worth"}
    told = akq("play", "akq", "--plain", "--hands", 2, typed="x\nw\nx\n").stdout
    assert told.index("Why: ") < told.index("The villain holds: ")


@pytest.mark.parametrize(
    ("hand", "line", "cause"),
    [
        ("Q", "x b50", "this bet needs folds"),
        ("Q", "x x", "this hand never wins a showdown"),
        ("K", "x b50 c", "you beat only bluffs, so a call loses"),
        ("K", "x b50 f", "you beat only bluffs, and if you fold"),
    ],
)
def test_a_tie_gives_a_cause_for_the_usual_action(hand, line, cause):
    grader = grader_of("clairvoyance")
    state, index, action = grader.last_decision(hand, line)
    contrast = Contrast(grader, state, index, explained(grader, state, index, action))
    assert for_usual(contrast, contrast.other).startswith(cause)
