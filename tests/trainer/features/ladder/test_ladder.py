import pytest

from benchmarks.ladder import HABITS, at_random, best_response, equilibrium, play
from tests.helpers import grader_of, mostly_slow, play_out, retry
from trainer.decks.catalogue import load_deck
from trainer.drill.context import Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.features.ladder.dealing import Table
from trainer.features.ladder.opponents import finished_matches, ladder, next_opponent
from trainer.features.ladder.special_matches import match_against
from trainer.records.tally import MatchTally
from trainer.records.villain import FLAWS, VillainSpec

RUNGS = ladder()
FLAWED = [name for name, opponent in RUNGS.items() if opponent.villain in FLAWS]


def by_card(otherwise, **actions):
    return lambda asked, pack: actions.get(asked.hand.replace("9", "nine"), otherwise)


def sized(asked, place):
    return [each for each in asked.actions if each != "x"][place]


def against_station(asked, pack):
    is_good = asked.hand == "A" or (asked.hand == "K" and len(pack) > 4)
    return ("b150" if len(asked.actions) > 3 else sized(asked, -1)) if is_good else "x"


def against_nit(asked, pack):
    if asked.hand == "A":
        return "b125" if len(asked.actions) > 3 else sized(asked, -1)
    return sized(asked, 0) if asked.hand in pack[-2:] else "x"


# Each one-card opponent's plan, as a player would follow it.
PLANS = {
    "station": against_station,
    "maniac": lambda asked, pack: "f" if asked.hand in (pack[-1], "T") else "c",
    "honest": lambda asked, pack: "c" if asked.hand == "A" else "f",
    "nit": against_nit,
}


@pytest.fixture(autouse=True)
def loaded(context):
    """Without loading a toy game's solution for each test."""
    context.graders.update({grader_of(n).deck: grader_of(n) for n in ("akq", "akqjt9")})


def match(context, name, choose, seed=0):
    drill = Drill(match_against(RUNGS[name], context, seed))
    return play_out(drill, lambda p: choose(p.question, [each.name for each in p.grader.deal[0]]))


def hands_of(context, name, seed):
    source = match_against(RUNGS[name], context, seed)
    return [source.draw(at, lambda _: None) for at in range(1, source.length + 1)]


def tally_on(name, taken):
    rung = RUNGS[name]
    return MatchTally(name, rung.is_holdem, rung.villain, "match", 1, 1, 1 - taken, None, None)


@pytest.mark.parametrize("name", mostly_slow(RUNGS, "station"))
def test_a_best_response_earns_gold_and_careless_play_nothing(context, name):
    opponent = RUNGS[name]
    assert play(opponent, best_response, context, 1)["medal"] == "gold"
    careless = [at_random, HABITS[0], HABITS[-2], *[equilibrium] * (name != "shark")]
    for seed, player in enumerate(careless):
        assert play(opponent, player, context, seed)["medal"] is None


@pytest.mark.parametrize("name", mostly_slow(FLAWED, "honest"))
def test_a_match_has_both_seats_and_several_pots_and_is_new_each_time(context, name):
    def dealt(seed):
        return [
            (h.seat, h.state.rules.pot, h.state.key, h.index) for h in hands_of(context, name, seed)
        ]

    first = dealt(1)
    assert first == dealt(1) and sorted(first) != sorted(dealt(2))
    assert {each[0] for each in first} == {0, 1} and len({each[1] for each in first}) == 4


@pytest.mark.parametrize("name", mostly_slow([*FLAWED, "mystery"], "nit"))
def test_every_spot_is_reached_and_leaves_the_player_one_decision(context, name):
    opponent = RUNGS[name]
    for flaw in FLAWS if name == "mystery" else [opponent.villain]:
        villain = VillainSpec(flaw, opponent.strength or FLAWS[flaw])
        for spot in opponent.spots:
            state, chances, *_ = Table(spot, villain, context, 0, 1, "match").stakes(villain)
            later = [each for child in state.children for each in child.walk()]
            assert chances.any()
            assert not any(each.is_choice and each.seat == spot.seat for each in later)


def test_the_flaw_is_told_once(akq):
    told = akq("opponents", "honest", "--plain", "--seed", 1, typed="f\n" * 16).stdout
    assert told.count("never bluffs, so a bet") == 1 and "on offer" not in told
    assert "The plan: A good price" in told and "rematch" in told and "bronze at 50" in told


def test_the_score_climbs_to_the_summarys(akq_json):
    *events, _ = akq_json("opponents", "honest", "--seed", 1, typed="f\n" * 16)
    best = [each["best"] for each in events if each["event"] == "grade"]
    *events, summary = akq_json("opponents", "honest", "--seed", 1, typed="\n".join(best))
    scores = [each["match"]["score"] for each in events if each["event"] == "grade"]
    assert scores == sorted(scores) and scores[0] < 50
    assert scores[-1] == summary["match"]["score"] == 100
    assert not any("plan" in note for note in summary["notes"])


@pytest.mark.slow
def test_the_mysterys_score_waits_until_the_end(akq_json):
    *events, summary = akq_json("opponents", "mystery", "--seed", 1, typed="x\nf\n" * 80)
    grades = [each["match"] for each in events if each["event"] == "grade"]
    assert len(grades) >= 24 and summary["match"]["score"] is not None
    assert all(each == {"opponent": "mystery", "score": None, "medal": None} for each in grades)
    assert not any(repr(flaw) in str(events) for flaw in FLAWS)


@pytest.mark.parametrize("name", mostly_slow(PLANS, "maniac"))
def test_following_the_plan_earns_gold(context, name):
    assert match(context, name, PLANS[name]).summary().facts["match"]["medal"] == "gold"


@pytest.mark.parametrize("name", mostly_slow(["honest", "honest-river"], "honest"))
def test_a_medal_won_at_a_single_table_stays(context, name):
    """Matches were once saved as one drill of the opponent's own deck."""
    line = {"honest": "x b29.1", "honest-river": "x a"}[name]
    options = Options("oop", 12, "honest", 1, line=line)
    drill = Drill(DeckSource(load_deck(RUNGS[name].deck), options, context, mode="match"))
    play_out(drill, lambda problem: problem.mark("f").best.action.label)
    medals = {
        n: each.medal(each.best(finished_matches(context.store))) for n, each in RUNGS.items()
    }
    assert medals == dict.fromkeys(RUNGS) | {name: "gold"}


def test_the_roll_holds_off_a_shark_that_starts_each_match_afresh(context):
    timid = match(context, "shark", by_card("x", A="b100"))
    assert timid.summary().facts["match"]["medal"] is None and timid.reads()
    assert not match_against(RUNGS["shark"], context, 0).reads(1)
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
    drill = Drill(match_against(RUNGS["honest"], context, 0))
    drill.begin(drill.draw())
    first = drill.answer("f" if drill.exercise.holding.name == "A" else "c")
    assert not finished_matches(context.store) and "all 16 hands" in drill.summary().notes[0]
    play_out(drill, lambda problem: PLANS["honest"](problem.question, []))
    before = finished_matches(context.store)
    assert retry(context, first, PLANS["honest"](first.question, [])).is_correct
    assert finished_matches(context.store) == before and before[0].lost > 0


def test_a_summary_compares_with_the_best_so_far(context):
    poor = by_card("c")
    notes = [match(context, "honest", c).summary().notes[0] for c in (poor, PLANS["honest"], poor)]
    assert "best" not in notes[0] and "Bronze takes 50" in notes[0]
    assert (
        notes[1].startswith("Gold medal") and "a new best" in notes[1] and "takes" not in notes[1]
    )
    assert "At your best, you scored 100 of 100" in notes[2]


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
    *_, summary = akq_json("opponents", " Honest", typed="f\n" * 16)
    assert summary["match"] == {"opponent": "honest", "score": 0, "medal": None}
    result = akq("opponents", "honset")
    assert result.exit_code == 2 and "honest" in result.stderr
