from contextlib import closing
from datetime import timedelta

import pytest
from msgspec.structs import replace

from solver.game.betting import State
from solver.game.lines import read_line
from solver.progress import quiet
from tests.helpers import answer, drill_of, fresh_grader, grader_of, mostly_slow, play_out, retry
from trainer.decks import solutions
from trainer.decks.deck import deck_from_table, deck_of
from trainer.decks.topic import quizzes
from trainer.drill.context import Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.drill.kind import kind_tagged
from trainer.features.builds.entry import Build
from trainer.features.puzzles.source import PuzzleSource
from trainer.features.quizzes.source import QuizSource
from trainer.features.review.source import ReviewSource
from trainer.features.today.source import TodaySource
from trainer.grading.grader import NeverTakenError


def losses(problem):
    """What each action loses, from one verdict: explaining them all would take far longer."""
    verdict = problem.mark(problem.question.actions[0])
    evs = {option.action.label: option.ev for option in verdict.options}
    return {each: verdict.best_ev - evs[each] for each in problem.question.actions}


def wrong(problem):
    return max(losses(problem).items(), key=lambda each: each[1])[0]


def right(problem):
    return min(losses(problem).items(), key=lambda each: each[1])[0]


def make_mistakes(context, deck="thirteen", hands=60, **options):
    play_out(drill_of(context, grader_of(deck), hands=hands, seed=1, **options), wrong)
    return context.store.due(context.clock())


def test_a_miss_comes_back_after_the_others_and_the_sitting_still_ends(context):
    a, b, c = make_mistakes(context, "akqjt9", 20)[:3]
    choices = iter([wrong, right, wrong, right, wrong, wrong])
    drill = play_out(Drill(ReviewSource([a, b, c], context)), lambda p: next(choices)(p))
    assert [each.retry_of for each in drill.answers] == [m.record.id for m in (a, b, c, a, c, c)]
    assert drill.summary().headline == "You retried 3 of 3 mistakes and put 2 right."
    pots = [each.question.pot for each in drill.answers if each.retry_of == c.record.id]
    assert len({c.record.question.pot, *pots}) == 4


def test_a_sitting_is_ten_and_the_rest_are_counted_alike_everywhere(context, akq_json):
    make_mistakes(context, "akqjt9", 15)
    due = len(make_mistakes(context, hands=30))
    assert due > 12
    summary = akq_json("review", typed="x\nf\n" * 60)[-1]
    assert (summary["mistakes"], summary["due"]) == (10, due - 10)
    assert summary["notes"] == [f"{due - 10} more mistakes are due."]
    # Those just retried do not come round again before the rest have had a turn.
    assert context.store.due_count(context.clock() + timedelta(hours=12)) == due - 10
    assert akq_json("review", "--hands", 2, typed="x\nf\n" * 20)[-1]["due"] == due - 12


@pytest.mark.slow
async def test_home_offers_one_sitting_and_counts_the_rest(launch, context):
    due = len(make_mistakes(context))
    async with launch() as player:
        assert f"Retry 10 of {due} mistakes" in player.sees
        await player.press("n")
        assert "Mistake 1/10" in player.sees


@pytest.mark.slow
def test_in_the_days_practice_a_miss_comes_back_once_after_the_puzzles(context):
    make_mistakes(context, "akqjt9", 20)
    drill = Drill(TodaySource(context, seed=1))
    for _ in range(16):
        drill.begin(drill.draw())
        answer(drill, wrong(drill.exercise.problem))
    are_retries = [bool(each.retry_of) for each in drill.answers]
    assert are_retries == [True] * 5 + [False] * 5 + [True] * 5 + [False]


def posed(context, first, variant):
    return kind_tagged(first.question.kind).pose_again(first, variant, context, quiet)


def assert_the_same_decision(context, first, variant):
    """Returns the varied question, once each action is seen to cost the same share of the pot."""
    same, varied = (posed(context, first, each).problem for each in (0, variant))
    assert same.question == first.question != varied.question
    assert varied.question.actions == same.question.actions
    for action in same.question.actions:
        before, after = same.mark(action), varied.mark(action)
        assert after.pots_lost == pytest.approx(before.pots_lost, abs=1e-5)
        assert after.grade == before.grade
    return varied.question


DECKS = [
    *(("akqjt9", "gto"), ("streets", "gto"), ("akqjt9-raises", "nit"), ("river-thin", "gto")),
    *(("river-four-flush", "gto"), ("river-polar", "station"), ("kuhn", "shark")),
]


@pytest.mark.parametrize(("deck", "villain"), mostly_slow(DECKS, DECKS[0], DECKS[3]))
def test_a_retry_changes_the_pot_suits_and_roll_and_no_price(context, monkeypatch, deck, villain):
    monkeypatch.setattr(solutions, "_solve", lambda *_: pytest.fail("it solved again"))
    mistakes = make_mistakes(context, deck, 12, villain=villain, rolls=True)
    assert mistakes
    for variant, mistake in enumerate(mistakes[:3], 1):
        asked = mistake.record.question
        again = assert_the_same_decision(context, mistake.record, variant)
        assert again.pot != asked.pot
        if asked.roll is None:  # There is none where the villain's flaw makes one action best.
            assert villain != "gto" and again.roll is None
        else:
            assert again.roll != asked.roll and 1 <= again.roll <= 100
        assert again.hand_class == asked.hand_class
        if deck.startswith("river") and villain == "gto":
            hand = posed(context, mistake.record, variant)
            assert context.grader(hand.topic).start.board == (board := hand.state.board)
            assert set(board) != set(deck_of(mistake.record.drill).game.deal.board)


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["flop-k84", "turn-draw"])
def test_a_retry_with_cards_to_come_uses_the_stored_solution(context, monkeypatch, deck):
    monkeypatch.setattr(solutions, "_solve", lambda *_: pytest.fail("it solved again"))
    drill = Drill(DeckSource(grader_of(deck).deck, Options(seed=1), context))
    drill.begin(drill.draw())
    first = drill.answer(wrong(drill.exercise.problem))
    assert_the_same_decision(context, first, 5)
    start = State(deck_of(first.drill).game.rules)
    before, after = read_line(start, first.question.line), posed(context, first, 5).state
    assert (after.board, after.pot) != (before.board, before.pot)


@pytest.mark.parametrize("theme", mostly_slow(["bluffing", "blockers", "exploiting"], "bluffing"))
def test_a_puzzle_comes_back_changed_with_the_same_prices(context, theme):
    with closing(PuzzleSource(context, 2, theme, seed=1)) as source:
        drill = play_out(Drill(source), wrong)
    for variant, first in enumerate(drill.answers, 1):
        assert assert_the_same_decision(context, first, variant).pot != first.question.pot


def test_a_build_comes_back_with_another_pot_and_the_same_leak(context):
    drill = Drill(Build(grader_of("kuhn").deck, "").source(context, quiet))
    drill.begin(drill.draw())
    first = answer(drill, "Q = b50")
    again = play_out(Drill(ReviewSource(context.store.mistakes(), context)), lambda _: "Q = b50")
    for each in again.answers:
        assert each.question.pot != first.question.pot
        assert (each.verdict.given, each.card_key) == (first.verdict.given, first.card_key)


QUIZZES = [
    *(("arithmetic", "99"), ("all-in", "c"), ("defend-preflop", "none"), ("defend-flop", "none"))
]


@pytest.mark.parametrize(("quiz", "typed"), mostly_slow(QUIZZES, QUIZZES[0], QUIZZES[2]))
def test_a_quiz_question_comes_back_changed_on_the_same_card(context, quiz, typed):
    source = QuizSource(quizzes()[quiz], Options(hands=1 if "defend" in quiz else 6), context)
    for variant, first in enumerate(play_out(Drill(source), lambda _: typed).answers, 1):
        problem = posed(context, first, variant).problem
        verdict = problem.mark(typed)
        assert problem.question != first.question and verdict.spot == first.verdict.spot
        if quiz == "arithmetic":
            assert problem.mark(first.verdict.best).grade != "correct"
        else:
            assert verdict.grade == first.verdict.grade
            assert verdict.pots_lost == pytest.approx(first.verdict.pots_lost, abs=1e-5)


def test_a_retry_in_other_suits_updates_its_card_and_survives_an_import(
    context, akq, akq_json, tmp_path, monkeypatch
):
    mistakes = make_mistakes(context, "river-thin", 12)
    cards = context.store.database.rows("SELECT key FROM cards")
    drill = play_out(Drill(ReviewSource(mistakes, context)), right)
    assert {a.question.hand for a in drill.answers} != {m.record.question.hand for m in mistakes}
    assert len(context.store.database.rows("SELECT key FROM cards")) == len(cards)
    assert context.store.due_count(context.clock()) == 0
    (file := tmp_path / "mine.json").write_text(exported := akq("export", "--json").stdout)
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    akq_json("import", file)
    assert akq("export", "--json").stdout == exported and akq_json("stats")[0]["due"] == 0


@pytest.mark.slow
def test_an_answer_on_a_line_that_the_villain_no_longer_takes_is_still_asked(context):
    """An earlier release's solution can have made a bet that today's never makes."""
    table = {"board": "Ah7d2c3s", "pot": 10, "stack": 20, "max_raises": 0}
    table["oop"] = {"range": "AA", "bets": []}
    then, now = (
        fresh_grader(deck_from_table(table | {"ip": {"range": hands, "bets": [50]}}, "turn", "t"))
        for hands in ("54s, KK", "KK")
    )
    with pytest.raises(NeverTakenError):
        now.last_decision("AsAd", "x b50 f")
    drill = drill_of(context, then, hands=1, seed=1, seat="oop", line="x b50")
    first = play_out(drill, lambda _: "f").answers[0]
    saved = replace(first.drill, game=now.deck.definition, game_hash=now.deck.game_hash)
    again = retry(context, replace(first, drill=saved), "f")
    assert again.question.line == "x b50" and again.is_mistake
