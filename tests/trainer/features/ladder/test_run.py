import json

import pytest

from benchmarks.ladder import HABITS, best_response, equilibrium, play_run
from tests.helpers import mostly_slow, retry
from trainer.drill.drill import Drill
from trainer.drill.villain_source import fixed_grader
from trainer.features.ladder.run.records import READS
from trainer.features.ladder.run.rounds import Round, depth_at, strength_at
from trainer.features.ladder.run.rules import best_run
from trainer.features.ladder.run.source import RunSource

# The read that each surprising play would suggest, at each decision.
SUGGESTS = [
    {"folded": "folds-small", "called": "calls-small"},
    {"folded": "folds-big", "called": "calls-big"},
    {"checked": "bluffs-little", "bet small": "bluffs-small", "bet big": "bluffs-big"},
]


@pytest.mark.parametrize("level", mostly_slow([1, 4, 12, 60], 4))
def test_the_showdowns_could_happen_and_prove_exactly_the_flaws(context, level):
    for seed in range(6):
        dealt = Round(context, seed, level, fights_back=level > 3 and seed % 2 == 1)
        gto = context.grader(dealt.exercise(1, 1).grader.deck)
        villain, (betting,) = fixed_grader(gto, dealt.villain).villain, gto.start.children
        states, proved = [*betting.children[1:], betting], set()
        for state, watched, suggests in zip(states, dealt.read.watched, SUGGESTS, strict=True):
            for shown in watched.showdowns:
                at = list(suggests).index(shown.did), gto.deal.index_of(state.seat, shown.card)
                assert villain(state)[at] > 0.01
                if gto.equilibrium.strategy(state)[at] < 1e-6:
                    proved.add(suggests[shown.did])
            is_flawed = abs(villain(state) - gto.equilibrium.strategy(state)).max() > 1e-6
            assert is_flawed == bool({*suggests.values()} & {*dealt.read.flaws})
        assert proved == {*dealt.read.flaws} and max(dealt.on_offer) > 0.005


def test_flaws_weaken_as_the_player_climbs_but_never_vanish():
    sizes = [depth_at(level) * strength_at(level) for level in range(1, 200)]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > 5 * sizes[-1] > 0


def test_a_beaten_villain_fights_back_by_changing_one_flaw(context):
    first, second = (Round(context, 3, 5, fights_back) for fights_back in (False, True))
    assert first.nickname == second.nickname
    assert len({*first.read.flaws} ^ {*second.read.flaws}) == 2


@pytest.mark.slow
def test_best_play_scores_every_point_and_keeps_every_life(context):
    result = play_run(best_response, context, 2, most=5)
    assert (result["villain"], result["lives"]) == (5, 3)
    assert result["score"] == result["best"] == 700  # The fourth and fifth fight back.


@pytest.mark.parametrize("name", mostly_slow(["equilibrium", "habit"], "habit"))
def test_play_without_the_skill_ends_the_run_and_is_told_why(context, name):
    result = play_run({"equilibrium": equilibrium, "habit": HABITS[1]}[name], context, 1)
    assert (result["villain"], result["lives"]) == (3, 0)
    assert all("short of 50" in cause for cause in result["lives_lost"])


def test_a_wrong_read_costs_a_life_and_its_review_does_not_give_it_away(context):
    drill = Drill(source := RunSource(context, 1))
    drill.begin(drill.draw())
    (flaw,) = source.rounds[0].read.flaws
    wrong = drill.answer(next(name for name in READS if name != flaw))
    assert source.score_facts["run"]["lives"] == 2 and "cost you a life" in source.news_at(1)
    assert not wrong.drill.opponent.blurb and retry(context, wrong, flaw).is_correct


def test_a_hand_is_reviewed_against_the_same_villain(context):
    play_run(HABITS[1], context, 1, most=1)
    before, first = best_run(context.store), context.store.mistakes()[0].record
    lost = retry(context, first, first.answer).verdict.pots_lost
    assert lost == pytest.approx(first.verdict.pots_lost)
    assert retry(context, first, first.verdict.best.action.label).is_correct
    assert best_run(context.store) == before


def test_the_best_run_survives_an_import(context, akq, akq_json, tmp_path, monkeypatch):
    assert akq_json("opponents", "--best-run") == [{"best": None}]
    play_run(best_response, context, 1, most=2)
    assert play_run(best_response, context, 2, most=1)["best"] == 200
    akq("export", "--output", tmp_path / "all.json")
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    akq("import", tmp_path / "all.json")
    assert akq_json("opponents", "--best-run") == [{"best": 200}]


def test_the_command_keeps_the_flaw_back_and_refuses_a_bad_read(akq_json):
    asked, *rest, summary = akq_json("opponents", "run", "--seed", 1, typed="9\n1 2\n\n")
    assert [each["event"] for each in rest] == ["error", "decision"] * 3
    shown = json.dumps(asked | {"actions": None})
    assert not any(name in shown or words in shown for name, words in READS.items())
    assert summary["run"] == {"score": 0, "villain": 1, "lives": 3, "best": None, "lives_lost": []}
