import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from solver.holdem.cards import cards_of
from solver.preflop.nodes import read_line
from solver.progress import quiet
from solver.quick_flop import QuickFlop
from trainer.decks.catalogue import preflop_deck
from trainer.drill.context import Context, Options
from trainer.drill.drill import Drill
from trainer.drill.kind import kind_tagged
from trainer.features.preflop.spot import solved_in
from trainer.features.progress.history import study
from trainer.features.table import hand as hand_module
from trainer.features.table.cards import Cards
from trainer.features.table.flop_deck import flop_deck
from trainer.features.table.hand import FlopHand
from trainer.features.table.source import TableSource
from trainer.folders import Folders
from trainer.records.decision import Option, Verdict
from trainer.records.tally import by_deck, total
from trainer.store.store import Store

BOARD = ("Kd", "8c", "4h", "2s", "9d")
HANDS = ("7c2d", "7d2h", "7h3c", "AsAh", "7s3d", "KsQs")


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with closing(Store(folder)) as store:
        context = Context(Folders.under(folder), store)
        solved_in(context, preflop_deck("preflop"))
    return context.preflop


@pytest.fixture
def context(context, loaded):
    context.preflop.update(loaded)
    return context


def source_of(context, **options):
    return TableSource(Options(seed=1, **options), context)


def hand_after(source, line, seat=3, hands=HANDS):
    dealt = source.draw(1, quiet)
    game = dealt.node.game
    cards, node = Cards(hands, BOARD, "seed"), read_line(game, line)
    return replace(dealt, cards=cards, seat=seat, first=read_line(game, "f " * seat), node=node)


def test_the_button_moves_and_most_hands_are_worth_playing(context):
    source = source_of(context)
    dealt = [source.draw(number, quiet) for number in range(1, 121)]
    positions = [hand.problem.question.position for hand in dealt]
    assert positions[:7] == ["BTN", "CO", "HJ", "UTG", "BB", "SB", "BTN"]
    for hand in dealt:
        cards = [card for held in hand.cards.hands for card in cards_of(held)]
        assert len({*cards, *hand.cards.board}) == 17
    best = Counter(hand.problem.mark(hand.problem.question.actions[0]).best.kind for hand in dealt)
    assert 10 < best["fold"] < 50
    assert source.draw(7, quiet).cards == dealt[6].cards


def test_a_seat_can_be_fixed(context):
    source = source_of(context, seat="sb")
    assert {source.draw(number, quiet).problem.question.position for number in (1, 2, 3)} == {"SB"}


@pytest.mark.parametrize(
    ("line", "ended", "won", "words"),
    [
        ("f f f r f f", "fold", 1.5, "You win 1.5bb"),
        ("f f f r f r f", "fold", -2.5, "You lose 2.5bb"),
        ("f f f r f r a c", "all-in", 100.5 - 3, "BB had KsQs (top pair"),
        ("f f f r c c", "multiway", None, "only between two"),
    ],
)
def test_a_hand_that_ends_before_the_flop_is_settled_or_says_why(context, line, ended, won, words):
    hand = hand_after(source_of(context), line)
    assert hand.is_done
    assert (hand.result_facts["ended"], hand.result_facts["won"]) == (ended, pytest.approx(won))
    assert words in hand.outcome


def test_a_split_pot_loses_only_the_rake(context):
    hand = hand_after(source_of(context), "f f f r f r a c", hands=(*HANDS[:5], "AdAc"))
    assert hand.won == pytest.approx((0.5 - 3) / 2)


def test_a_flop_that_no_range_reaches_is_not_graded(context):
    source = source_of(context)
    solution = source.draw(1, quiet).solved.solution
    ends = (each for each in solution.start.walk() if each.sees_flop and len(each.in_hand) == 2)
    end = next(each for each in ends if solution.reach(each, each.in_hand[0]).max() < 1e-3)
    hand = replace(source.draw(1, quiet), node=end, seat=end.in_hand[0])
    assert (hand.end, hand.won) == ("unsolved", None)
    assert "almost never" in hand.outcome


def test_a_flop_has_the_pot_the_rake_and_the_ranges_of_its_line(context):
    hand = hand_after(source_of(context), "f f f r f c")
    deck = flop_deck(hand.solved.solution, hand.node, (*HANDS[:3], "7c2d", *HANDS[4:]), BOARD[:3])
    rules, button = deck.game.rules, dict(deck.game.deal.weights[1])
    assert (rules.pot, rules.stack, rules.rake, rules.rake_cap) == (5.5, 97.5, 0.05, 3)
    assert deck.positions == ("BB", "BTN")
    assert (button["AsAh"], button["7c2d"]) == (1, 1e-4)
    assert "7c3d" not in button


def test_the_preflop_street_asks_nothing_else_and_counts_each_hand_once(context):
    drill = Drill(source_of(context, street="preflop", hands=20))
    while not drill.is_finished:
        drill.begin(drill.draw())
        while problem := drill.exercise.problem:
            drill.answer(problem.question.actions[-1])
    assert {each.question.street for each in drill.answers} == {"preflop"}
    assert len(drill.answers) > 20 == total(context.store.stats.tallies()).hands


@pytest.mark.parametrize(
    ("behind", "is_estimate", "is_too_close"),
    [(2, True, True), (-1, True, True), (-4, True, False), (2, False, False)],
)
def test_an_estimate_is_correct_only_beyond_its_margin(behind, is_estimate, is_too_close):
    options = (
        Option("check", 0, 0, False, 50 - behind, 0, True),
        Option("bet", 5, 5, False, 50, 1, True),
    )
    verdict = Verdict(
        "correct",
        max(behind, 0),
        100,
        options,
        0,
        int(behind > 0),
        margin=3,
        is_estimate=is_estimate,
    )
    assert verdict.is_too_close == is_too_close


def test_options_that_do_not_apply_are_refused(akq):
    assert "no IP" in akq("play", "table", "--seat", "ip", "--plain").stderr
    refused = akq("play", "holdem", "--street", "preflop", "--pot", "btn-bb", "--plain")
    assert (refused.exit_code, "for the flop" in refused.stderr) == (2, True)


@pytest.mark.slow
def test_a_whole_hand_is_saved_retried_and_exported(context, akq, tmp_path, monkeypatch):
    drill = Drill(source := source_of(context, hands=2))
    drill.begin(hand_after(source, "f f f r f r"))
    drill.answer("c")
    drill.prepare_next()
    drill.play_on()
    while problem := drill.exercise.problem:
        drill.answer("c" if problem.question.to_call else "x")
        drill.prepare_next()
        drill.play_on()
    hand, flop = drill.exercise, drill.answers[1]
    assert hand.state.board == BOARD
    assert hand.ending.won == pytest.approx(hand.state.raked_pot - hand.state.spent[1] - 8.75)
    assert flop.question.where.startswith("BTN, on the flop")
    river = drill.answers[-1].verdict
    assert flop.verdict.is_estimate and not river.is_estimate
    assert river.margin < 0.01 * river.starting_pot

    retry = kind_tagged("decision").pose_again(flop, 1, context, quiet)
    again = retry.problem.mark(flop.answer)
    assert isinstance(retry.grader.equilibrium, QuickFlop)
    assert again.margin / again.starting_pot == pytest.approx(flop.verdict.margin / 18)
    assert again.pots_lost == pytest.approx(flop.verdict.pots_lost, abs=1e-4)

    drill.begin(drill.draw())
    drill.answer("f")
    summary = source.judge(drill.summary())
    assert sum(summary.facts["ev_lost_by_street"].values()) == pytest.approx(summary.ev_lost)
    (played,) = by_deck(context.store.stats.tallies())
    assert (total(played).hands, study(played, context).leaks.hands) == (2, 1)
    (exported := tmp_path / "all.json").write_text(akq("export", "--json").stdout)
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    assert akq("import", exported).exit_code == 0
    assert json.loads(akq("stats", "--json").stdout)["hands"] == 2


@pytest.mark.slow
def test_a_flop_that_is_checked_through_goes_on_to_the_turn(context, monkeypatch):
    monkeypatch.setattr(hand_module, "FlopHand", partial(FlopHand, villain_acts=("x",)))
    hand = hand_after(source_of(context), "f f f r f r r20.12bb c", seat=5).readied(lambda: None)
    assert (hand.problem.question.street, hand.state.text) == ("turn", "x x 2s")


@pytest.mark.slow
async def test_the_app_shows_a_result_and_goes_on_to_a_flop(launch, monkeypatch):
    lines, draw = iter(["f f f r f r a", "f f f r f r"]), TableSource.draw

    def scripted(source, position, report):
        dealt = draw(source, position, report)
        node, seat = read_line(dealt.node.game, next(lines)), 5 if position == 1 else 3
        return replace(dealt, cards=Cards(HANDS, BOARD, ""), seat=seat, first=node, node=node)

    monkeypatch.setattr(TableSource, "draw", scripted)
    monkeypatch.setattr("solver.preflop.solution.Solution.has_grounds", lambda *_: True)
    async with launch() as player:
        await player.press("b", "c", "space")
        assert "You lose 100bb" in player.sees
        await player.press("space", "c", "space")
        assert "BB three-bet, you called." in player.sees
