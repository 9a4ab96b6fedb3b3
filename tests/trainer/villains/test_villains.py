import numpy as np
import pytest

from solver.errors import InputError
from solver.game.betting import IP, OOP, SEATS
from solver.game.lines import read_line
from tests.helpers import (
    BUILT_IN,
    costs_the_same,
    deck_of,
    fresh_grader,
    grade_line,
    grader_of,
    judged,
    mostly_slow,
    play,
    prepared,
)
from tests.trainer.grading.test_grading import TWO_STREETS, assert_identity
from trainer.drill.villain_source import fixed_grader
from trainer.records.villain import FLAWS
from trainer.villains.roster import named, on_offer

AKQ = {"cards": "AKQ", "pot": 100, "stack": 1000, "ip": {"bets": "any"}}
OWN = """cards = "AKQ"
pot = 100
stack = 1000
[ip]
bets = "any"
[[villains.scared.fix]]
line = "x b"
hands = "K"
play = { c = 0.1 }
"""


def verdict(name, villain, hand, line, strength=None):
    return grade_line(grader_of(name, villain, strength), hand, line)


@pytest.mark.parametrize(
    ("name", "seat", "flaws"),
    [
        *((name, IP, ["nit", "station"]) for name in ("clairvoyance", "akq", "akqjt9")),
        *((name, OOP, ["maniac", "honest"]) for name in ("clairvoyance", "akq", "akqjt9")),
        *((name, seat, list(FLAWS)) for name in ("kuhn", "akqjt9-raises") for seat in SEATS),
    ],
)
def test_only_flaws_that_show_are_offered(name, seat, flaws):
    grader = grader_of(name)
    assert on_offer(grader.deck, grader.equilibrium, [seat]) == ["gto", *flaws, "mystery", "shark"]


@pytest.mark.parametrize(
    ("name", "bluffer"), [("clairvoyance", "Q"), ("akq", "Q"), ("akqjt9", "9")]
)
def test_bluff_the_nit_and_not_the_station(name, bluffer):
    assert verdict(name, "nit", bluffer, "x x").grade in ("mistake", "blunder")
    assert verdict(name, "station", bluffer, "x b50").grade in ("mistake", "blunder")
    assert verdict(name, "station", bluffer, "x x").ev_lost == 0


@pytest.mark.parametrize(("name", "hand"), [("akq", "A"), ("akqjt9", "A"), ("akqjt9", "K")])
def test_value_bets_grow_against_the_station(name, hand):
    sizes = [verdict(name, villain, hand, "x x").best.percent for villain in ("gto", "station")]
    assert 1.2 * sizes[0] < sizes[1] <= 200


def test_call_the_maniac_and_fold_to_the_honest():
    assert verdict("clairvoyance", "maniac", "K", "x b50 f").ev_lost == pytest.approx(0.6)
    assert verdict("clairvoyance", "honest", "K", "x b50 c").ev_lost == pytest.approx(1)


def test_strength_sets_how_far_a_flaw_goes_at_typed_sizes_too():
    node = read_line(grader_of("akq").start, "x b61.5")
    usual = 2 / 1.615 - 1
    for strength in (0.2, 1):
        nit, station = (grader_of("akq", flaw, strength) for flaw in ("nit", "station"))
        assert nit.villain(prepared(nit, node))[1] == pytest.approx([1, usual * (1 - strength), 0])
        calls = station.villain(prepared(station, node))[1]
        assert calls == pytest.approx([1, usual + (1 - usual) * strength, 0])


@pytest.mark.parametrize("flaw", FLAWS)
def test_the_ev_identity_holds_against_every_flaw_in_kuhn(flaw):
    for seat in SEATS:
        assert_identity(grader_of("kuhn", flaw), seat)


@pytest.mark.slow
@pytest.mark.parametrize("flaw", FLAWS)
def test_the_ev_identity_holds_against_every_flaw(flaw):
    deep = fresh_grader(deck_of(**TWO_STREETS))
    for grader in [
        *(grader_of(name, flaw) for name in BUILT_IN),
        fixed_grader(deep, named(deep.deck, flaw, 1)),
    ]:
        for seat in SEATS:
            assert_identity(grader, seat)


def test_the_summary_tells_the_share_taken_and_the_risk(context):
    grader, options = (
        grader_of("clairvoyance"),
        {"seat": "ip", "villain": "nit", "hands": 50, "seed": 1},
    )
    greedy = judged(play(context, grader, lambda _: "b50", **options))
    assert (greedy.exploit.share_taken, greedy.leaks.hands) == (pytest.approx(1), 0)
    assert (greedy.exploit.risk, greedy.exploit.risk_as_played) == pytest.approx((1 / 3, 1 / 3))
    timid = judged(play(context, grader, lambda q: "b50" if q.hand == "A" else "x", **options))
    assert timid.exploit.share_taken == pytest.approx(-0.5)
    assert not context.store.stats.observations(grader.deck.game_hash)


@pytest.mark.parametrize(("hands", "within"), mostly_slow([(100, 0.45), (600, 0.19)], (100, 0.45)))
def test_expected_winnings_are_what_actual_winnings_average(context, hands, within):
    drill = play(
        context,
        grader_of("kuhn"),
        lambda q: q.actions[-1],
        seat="alternate",
        villain="station",
        hands=hands,
        seed=1,
    )
    results = context.store.stats.results([drill.source.deck.game_hash])
    won, expected = np.array([result[1:3] for result in results]).T
    assert won.mean() == pytest.approx(expected.mean(), abs=within)
    assert expected.std() < won.std() / 3


def test_a_deck_defines_its_own_villain(akq_json, deck_file, context):
    path = deck_file(OWN)
    (graded,) = akq_json("grade", path, "--villain", "scared", "--hand", "Q", "--line", "x b37")
    assert graded["ev"] == pytest.approx((-37 + 0.1 * -37 + 0.9 * 100) / 2)
    akq_json("play", path, "--villain", "scared", "--hands", 5, "--seed", 1, typed="a\n" * 5)
    path.unlink()
    first = context.store.mistakes()[0].record
    assert costs_the_same(context, first)


def test_an_own_villain_may_go_where_the_equilibrium_never_does():
    seat = {"bets": [50], "raises": [100]}
    fix = {"line": "", "hands": "K", "play": {"b50": 1}}
    deck = deck_of(
        cards="AKQ",
        pot=2,
        stack=30,
        oop=seat | {"range": "K"},
        ip=seat | {"range": "A,Q"},
        villains={"donk": {"fix": [fix]}},
    )
    grader = fixed_grader(fresh_grader(deck), named(deck, "donk"))
    assert grade_line(grader, "A", "b50 r77").chosen.ev >= 3
    assert_identity(grader, IP)


@pytest.mark.parametrize(
    ("fix", "cause"),
    [
        ({"line": "x x", "play": {"c": 1}}, r"fix\[1\].line: nobody has a choice"),
        ({"line": "x q", "play": {"c": 1}}, "line: 'q'"),
        (
            {"line": "x b", "hands": "J", "play": {"c": 1}},
            "hands: oop acts here, and holds A, K, Q",
        ),
        ({"line": "x b", "play": {"c": 80}}, "play.c: must be from 0 to 1"),
        ({"line": "x b", "play": {"c": 0.2, "f": 0.2}}, "add up to 0.4"),
        ({"line": "x b", "play": {"x": 1}}, "no check is allowed"),
        ({"line": "x", "play": {"b61": 1}}, "only the deck's sizes"),
        ({"line": "x", "plays": {}}, "did you mean 'play'"),
    ],
)
def test_a_broken_villain_names_its_key(fix, cause):
    with pytest.raises(InputError, match=f"test.toml: villains.odd.*{cause}"):
        deck_of(**AKQ, villains={"odd": {"fix": [fix]}})


def test_nothing_gives_the_mystery_away_until_it_is_named(akq_json):
    arguments = ("play", "akq", "--villain", "mystery", "--hands", 6, "--seed", 4)
    *during, summary = akq_json(*arguments, "--guess", typed="b50\n" * 6 + "gto\nnit\n")
    assert all(set(e.values()) == {"grade", None} for e in during if e["event"] == "grade")
    assert all(
        e["expected"] is None and "of" in e["reads"][0] for e in during if e["event"] == "result"
    )
    assert [e["event"] for e in during[-3:]] == ["guess", "error", "guess"]
    assert (summary["guess"], len(summary["withheld"])) == ("nit", 6)
    assert summary["ev_lost"] == pytest.approx(sum(each["ev_lost"] for each in summary["withheld"]))
    villains = {akq_json(*arguments[:-1], seed)[-1]["villain"] for seed in range(8)}
    assert villains == {"nit", "station"}


def test_the_mystery_in_plain_words(akq):
    text = akq(
        "play", "akq", "--villain", "mystery", "--hands", 3, "--plain", typed="b50\n" * 3 + "nit\n"
    ).stdout
    during, after = text.split("Who was the villain: nit or station?")
    assert not any(word in during for word in (" nit", "station", "EV lost", "worth"))
    assert ": it was " in after
    assert "EV lost" in after


def test_a_roll_is_a_guide_that_changes_no_grade(akq_json):
    arguments, typed = (
        ("play", "clairvoyance", "--seat", "ip", "--hands", 60, "--seed", 1),
        "b50\n" * 60,
    )
    plain, rolled = akq_json(*arguments, typed=typed), akq_json(*arguments, "--roll", typed=typed)
    assert [e.get("grade") for e in plain] == [e.get("grade") for e in rolled]
    for asked, graded in zip(rolled[:-1:3], rolled[1::3], strict=True):
        assert graded["rolled"] == ("b50" if asked["hand"] == "A" or asked["roll"] > 67 else "x")
    assert len({event["roll"] for event in rolled[:-1:3]}) > 30


def test_leaks_reach_the_summary_and_the_stats(akq, akq_json):
    summary = akq_json(
        "play", "clairvoyance", "--seat", "ip", "--hands", 60, "--seed", 1, typed="b50\n" * 60
    )[-1]
    assert (summary["ev_lost"], summary["leak"]) == (0, pytest.approx(1 / 3))
    assert summary["leaks"][0]["cost"] == pytest.approx(1 / 3)
    assert akq_json("stats")[0]["decks"][0]["leaks"] == summary["leaks"]
    assert summary["leaks"][0]["text"] in akq("stats").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["play", "akq", "--json", "--seat", "ip", "--villain", "maniac"],
            "choose from gto, nit, station",
        ),
        (["play", "akq", "--json", "--strength", 50], "gto has no flaw"),
        (
            ["grade", "akq", "--hand", "A", "--line", "x x", "--villain", "shark"],
            "no fixed strategy",
        ),
        (
            ["grade", "akq", "--hand", "A", "--line", "x x", "--villain", "mystery"],
            "no fixed strategy",
        ),
    ],
)
def test_a_villain_that_does_not_fit_is_refused(akq, arguments, cause):
    result = akq(*arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_with_no_seat_named_the_player_gets_the_one_that_meets_the_flaw(akq_json):
    assert akq_json("play", "akq", "--villain", "maniac", "--seed", 1)[0]["seat"] == "oop"
