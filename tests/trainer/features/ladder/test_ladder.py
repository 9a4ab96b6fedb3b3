import pytest

from benchmarks.ladder import at_random, best_response, equilibrium, habits_on, play
from tests.helpers import grader_of, mostly_slow, play_out, retry
from trainer.drill.drill import Drill
from trainer.features.ladder.opponents import ladder, next_opponent
from trainer.features.ladder.source import MatchSource
from trainer.features.ladder.stats import finished_matches
from trainer.records.tally import MatchTally
from trainer.records.villain import FLAWS

RUNGS = ladder()
FLAWED = [name for name, opponent in RUNGS.items() if opponent.villain in FLAWS]


def by_card(otherwise, **actions):
    return lambda asked: actions.get(asked.hand.replace("9", "nine"), otherwise)


def by_class(otherwise, action, *classes):
    return lambda asked: action if asked.hand_class in classes else otherwise


# Each opponent's hint, as a player would follow it.
ADVICE = {
    "station": by_card("x", A="b150"),
    "maniac": by_card("c", J="f"),
    "honest": by_card("f", A="c"),
    "nit": by_card("x", A="b125", T="b25", nine="b25"),
    "honest-river": by_class("f", "c", "two pair", "set", "straight", "nut straight"),
    "station-river": by_class("b150", "x", "no pair", "ace high", "third pair", "low pair"),
    "maniac-river": by_class("r100", "c", "top pair"),
}


@pytest.fixture(autouse=True)
def loaded(context):
    """Without loading a toy game's solution for each test."""
    context.graders.update({grader_of(n).deck: grader_of(n) for n in ("akq", "akqjt9")})


def match(context, name, choose, seed=0):
    drill = Drill(MatchSource(RUNGS[name], context, seed))
    return play_out(drill, lambda problem: choose(problem.question))


def tally_on(name, taken):
    opponent = RUNGS[name]
    return MatchTally(name, opponent.deck, opponent.villain, "match", 1, 1, 1 - taken, None, None)


@pytest.mark.parametrize("name", mostly_slow(RUNGS, "station", "shark"))
def test_a_best_response_earns_gold_and_careless_play_nothing(context, name):
    opponent = RUNGS[name]
    assert play(opponent, best_response, context, 1)["medal"] == "gold"
    for seed, player in enumerate([at_random, *habits_on(opponent, context)[-1:]]):
        assert play(opponent, player, context, seed)["medal"] is None


@pytest.mark.parametrize("name", mostly_slow(FLAWED, "honest"))
def test_every_seed_deals_the_same_hands_with_the_same_profit_on_offer(context, name):
    def dealt(seed):
        source = MatchSource(RUNGS[name], context, seed)
        hands = (source.draw(at, lambda _: None) for at in range(1, source.length + 1))
        return [(hand.holding.name, hand.on_offer) for hand in hands]

    assert dealt(1) != dealt(2) and sorted(dealt(1)) == sorted(dealt(2))


def test_the_score_is_the_share_taken_whatever_the_cards_win(context):
    half_right = by_card("f", A="c", Q="c")
    summaries = [match(context, "honest", half_right, seed).summary() for seed in (1, 2)]
    on_offer = sum(each.on_offer for each in summaries[0].endings)
    share = round(100 * (1 - summaries[0].ev_lost / on_offer))
    assert 0 < share < 90 and [each.facts["match"]["score"] for each in summaries] == [share] * 2


@pytest.mark.parametrize("name", mostly_slow(FLAWED, "maniac"))
def test_following_the_hint_earns_gold(context, name):
    assert match(context, name, ADVICE[name]).summary().facts["match"]["medal"] == "gold"


def test_the_roll_holds_off_a_shark_that_starts_each_match_afresh(context):
    timid = match(context, "shark", by_card("x", A="b100"))
    assert timid.summary().facts["match"]["medal"] is None and timid.reads()
    assert not MatchSource(RUNGS["shark"], context, 0).reads(1)
    assert play(RUNGS["shark"], equilibrium, context, 0)["medal"] == "gold"


@pytest.mark.parametrize(
    ("taken", "medal"), [(0.9, "gold"), (0.89, "silver"), (0.5, "bronze"), (0.49, None), (-3, None)]
)
def test_the_marks(taken, medal):
    assert RUNGS["nit"].medal(RUNGS["nit"].best([tally_on("nit", taken)])) == medal


def test_next_is_the_lowest_without_a_medal_and_then_one_without_gold():
    assert next_opponent([tally_on("station", 0.6), tally_on("maniac", 0.4)]).name == "maniac"
    all_won = [tally_on(name, 0.8 if name == "nit" else 1) for name in RUNGS]
    assert next_opponent(all_won).name == "nit"
    assert next_opponent([*all_won, tally_on("nit", 1)]).name == "station"


def test_only_a_whole_match_counts_and_a_retry_does_not_mend_it(context):
    drill = Drill(MatchSource(RUNGS["honest"], context, 0))
    drill.begin(drill.draw())
    first = drill.answer("f" if drill.exercise.holding.name == "A" else "c")
    assert not finished_matches(context.store) and "all 12 hands" in drill.summary().notes[0]
    play_out(drill, lambda problem: ADVICE["honest"](problem.question))
    before = finished_matches(context.store)
    assert retry(context, first, ADVICE["honest"](first.question)).is_correct
    assert finished_matches(context.store) == before and before[0].lost > 0


def test_a_summary_compares_with_the_best_so_far(context):
    poor = by_card("f", A="c", Q="c")
    notes = [match(context, "honest", c).summary().notes[0] for c in (poor, ADVICE["honest"], poor)]
    assert "best" not in notes[0] and "For " in notes[0]
    assert notes[1].startswith("Gold medal") and "a new best" in notes[1] and "For" not in notes[1]
    assert "At your best, you took 100%" in notes[2]


@pytest.mark.parametrize("name", mostly_slow(["honest", "mystery", "shark"], "honest"))
def test_an_import_rebuilds_the_medals(context, akq, akq_json, tmp_path, monkeypatch, name):
    result = play(RUNGS[name], best_response, context, 0)
    (before,) = akq_json("opponents")
    akq("export", "--output", tmp_path / "all.json")
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    akq("import", tmp_path / "all.json")
    assert akq_json("opponents") == [before]
    won = [(each["name"], each["medal"], each["score"]) for each in before if each["matches"]]
    assert won == [(name, "gold", result["score"])]


def test_the_command_plays_a_match_and_refuses_an_unknown_name(akq, akq_json):
    *_, summary = akq_json("opponents", " Honest", typed="f\n" * 12)
    assert summary["match"] == {"opponent": "honest", "score": 0, "medal": None}
    result = akq("opponents", "honset")
    assert result.exit_code == 2 and "honest" in result.stderr
