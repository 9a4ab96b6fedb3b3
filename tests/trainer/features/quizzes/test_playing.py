"""Quizzes through the commands: played, saved, totalled, reviewed and exported."""

import csv
import io
import json
import sqlite3
from datetime import timedelta

import pytest

from tests.helpers import judged, play_out
from trainer.decks.topic import quizzes
from trainer.drill.context import Options
from trainer.drill.drill import Drill
from trainer.drill.standing import Standing
from trainer.features.quizzes.source import QuizSource
from trainer.features.review.source import ReviewSource
from trainer.records.answer import answer_from
from trainer.store.database import StoreError
from trainer.store.store import Store

WRONG = {"arithmetic": "99", "all-in": "c", "defend-preflop": "none", "defend-flop": "pairs"}


def events(printed, name):
    return [each for each in printed if each["event"] == name]


def quiz_drill(context, name, hands):
    return Drill(QuizSource(quizzes()[name], Options(hands=hands, seed=1), context))


def play(context, name, answer, hands=None):
    return play_out(quiz_drill(context, name, hands), answer)


def standing_after(context, name, answer, hands):
    return judged(play(context, name, answer, hands)).standing


def right_sum(problem):
    return problem.mark("50").best


@pytest.mark.parametrize("name", WRONG)
def test_a_quiz_is_played_and_its_mistake_reviewed(akq, akq_json, name):
    printed = akq_json("play", name, "--hands", 1, "--seed", 1, typed=f"[/\n{WRONG[name]}\n")
    asked, _, again, grade, _, summary = printed
    names = ["decision", "error", "decision", "grade", "result", "summary"]
    assert [each["event"] for each in printed] == names
    assert asked == again
    assert not {"right", "equity", "minimum", "best"} & asked.keys()
    assert grade["grade"] != "correct"
    assert summary["ev_lost"] == grade["ev_lost"]
    assert (grade["ev_lost"] is not None) == (name != "arithmetic")

    unanswered = akq("review", "--plain").stdout
    assert "Mistake 1 of 1" in unanswered
    assert grade["headline"] not in unanswered
    recalled, regraded, *_, done = akq_json("review", typed=WRONG[name])
    assert (recalled["kind"], regraded["spot"], done["retries"]) == (
        asked["kind"],
        grade["spot"],
        1,
    )
    (stats,) = akq_json("stats")
    assert (stats["decisions"], stats["retries"], stats["due"]) == (1, 1, 0)


def test_a_seed_fixes_the_questions_whatever_is_answered(akq_json):
    def asked(seed, answer):
        printed = akq_json("play", "arithmetic", "--seed", seed, typed=f"{answer}\n" * 3)
        return [each["text"] for each in events(printed, "decision")]

    assert asked(5, "25") == asked(5, "60") != asked(6, "25")


def test_plain_mode_counts_before_answering_and_shows_the_working(akq):
    typed = "count pairs\n?\npairs, gutshots, AQ, AJ, AT\nq\n"
    said = akq("play", "defend-flop", "--plain", typed=typed).stdout
    assert said.isascii()
    assert "That is 233 of 565 combos, 41.2%." in said
    assert "Correct: You keep 52%, and lose 0.2" in said
    assert "The solver keeps 52%, and minimum defence is 60%." in said
    assert "Summary: 1 question." in said


def test_questions_without_an_ev_do_not_dilute_ev_lost(akq, akq_json):
    akq_json("play", "akq", "--seat", "ip", "--hands", 6, "--seed", 1, typed="a\n" * 6)
    (before,) = akq_json("stats")
    akq_json("play", "arithmetic", "--hands", 8, typed="99\n" * 8)
    (after,) = akq_json("stats")
    assert before["pots_lost_per_100"] > 0
    for key in ("hands", "pots_lost", "pots_lost_per_100", "concepts", "habits"):
        assert after[key] == before[key]
    assert (after["decisions"], after["questions"]) == (before["decisions"] + 8, 8)
    assert [after["decks"][1][key] for key in ("pots_lost", "pots_lost_per_100")] == [None, None]
    assert sum(slip["times"] for slip in after["slips"]) >= 5
    assert "Commonest slips" in akq("stats").stdout
    mixed = akq_json("review", "--hands", 99, typed="x\n" * before["due"] + "25\n" * 8)
    assert events(mixed, "summary")[0]["mistakes"] == after["due"] > before["due"]


def test_an_all_in_is_a_hand_and_the_saved_totals_match_the_drill(context):
    drill = play(context, "all-in", lambda _: "c", hands=3)
    (saved,) = context.store.stats.tallies()
    assert tuple(saved.tally) == pytest.approx(tuple(drill.tally))
    lost = sum(each.verdict.ev_lost / each.question.pot for each in drill.answers)
    assert saved.tally.pots_per_100 == pytest.approx(100 * lost / 3)
    assert lost > 0


def test_mistakes_of_a_kind_share_a_card_that_a_right_retry_puts_off(context):
    drill = play(context, "arithmetic", lambda _: "99", hands=40)
    due = context.store.due(context.clock())
    assert len(due) == len({each.verdict.spot for each in drill.answers}) <= 8
    again = Drill(ReviewSource(due[:1], context))
    again.begin(again.draw())
    assert again.answer(again.exercise.problem.mark("99").best).is_correct
    assert context.store.due_count(context.clock()) == len(due) - 1
    assert context.store.due_count(context.clock() + timedelta(days=1)) == len(due)
    assert context.store.stats.tallies()[0].tally.correct == 0


def test_a_pass_takes_enough_right_answers_among_the_latest(context):
    def standing(hands, seed, choose=right_sum):
        source = QuizSource(quizzes()["arithmetic"], Options(hands=hands, seed=seed), context)
        return judged(play_out(Drill(source), choose)).standing

    standing(3, 1, lambda _: "99")
    assert "Toward a pass: 19 of 20" in standing(16, 2).text
    assert "Toward a pass: 19 of 20" in standing(2, 2).text  # A repeated seed adds nothing.
    assert not standing(1, 3).is_pass
    assert standing(1, 4).is_pass
    assert [drill.passed for drill in context.store.stats.tallies()] == [0, 0, 0, 0, 1]


def test_the_all_in_pass_is_by_ev_lost(context):
    standing = standing_after(context, "all-in", lambda _: "c", hands=1)
    assert "EV lost 5.7% of the pot a hand (at most 1.5%)" in standing.text
    assert not Standing(standing.mark, "answers", 20, pots_lost=0.31 / 20, correct=16).is_pass
    assert Standing(standing.mark, "answers", 20, pots_lost=0.29 / 20, correct=16).is_pass
    assert not Standing(standing.mark, "answers", 20, pots_lost=0.29 / 20, correct=15).is_pass


def test_an_answer_that_cannot_be_saved_is_not_counted(context, home):
    drill = quiz_drill(context, "arithmetic", hands=2)
    drill.begin(drill.draw())
    drill.answer("25")
    drill.begin(drill.draw())
    refusal = "CREATE TRIGGER refuse BEFORE INSERT ON answers BEGIN SELECT raise(ABORT, 'no'); END"
    connection = sqlite3.connect(home / "progress.sqlite3")
    connection.execute(refusal)
    connection.close()
    with pytest.raises(StoreError):
        drill.answer("25")
    assert len(drill.answers) == drill.tally.decisions == 1


def test_the_export_leaves_a_missing_ev_empty_and_can_rebuild_the_store(akq, context, tmp_path):
    for name, answer in WRONG.items():
        play(context, name, lambda _, answer=answer: answer, hands=1)
    rows = list(csv.DictReader(io.StringIO(akq("export").stdout)))
    assert [row["kind"] for row in rows] == ["arithmetic", "all-in", "defence", "defence"]
    assert [row["ev_lost"] != "" for row in rows] == [False, True, True, True]
    copy = Store(tmp_path / "copy")
    for row in json.loads(akq("export", "--format", "json").stdout):
        record = answer_from(row["record"])
        copy.save(record.drill, record)
    assert list(copy.records()) == list(context.store.records())
    assert copy.stats.tallies() == context.store.stats.tallies()
    assert copy.due(context.clock()) == context.store.due(context.clock()) != []
    copy.close()


def test_quizzes_are_listed_in_the_order_of_the_course(akq_json):
    (listed,) = akq_json("decks")
    steps = [each["step"] for each in listed if each["step"]]
    assert steps == sorted(steps)
    found = {each["name"]: each["step"] for each in listed if each["kind"] == "quiz"}
    assert found == {"arithmetic": 12, "all-in": 13, "defend-preflop": 14, "defend-flop": 14}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play", "arithmetic", "--villain", "nit", "--plain"), "--villain is for decks"),
        (("solve", "all-in"), "is a quiz"),
        (("play", "arithmatic", "--plain"), "did you mean 'arithmetic'"),
    ],
)
def test_bad_commands(akq, arguments, message):
    result = akq(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
