import pytest

from tests.helpers import BUILT_IN


def test_decks(akq, akq_json):
    (listed,) = akq_json("decks")
    assert set(BUILT_IN) <= {deck["name"] for deck in listed}
    assert all(deck["title"] in akq("decks").stdout for deck in listed)


@pytest.mark.parametrize(
    ("hand", "line", "lost", "best", "grade"),
    [("K", "x b100", 15.08, "b29.1", "blunder"), ("a", "X B50", 7.22, "b123.61", "mistake")],
)
def test_grade(akq, akq_json, home, hand, line, lost, best, grade):
    arguments = ("grade", "akqjt9", "--hand", hand, "--line", line)
    (verdict,) = akq_json(*arguments)
    assert (round(verdict["ev_lost"], 2), verdict["best"], verdict["grade"]) == (lost, best, grade)
    assert verdict["best_ev"] - verdict["ev"] == pytest.approx(verdict["ev_lost"])
    assert f"{lost:.1f}% of the pot" in akq(*arguments).stdout
    assert not home.exists()


def test_an_ev_counts_from_the_decision_on(akq_json):
    (verdict,) = akq_json("grade", "akqjt9-raises", "--hand", "A", "--line", "b30 r100 f")
    assert (verdict["ev"], verdict["best"], verdict["best_ev"]) == (0, "c", pytest.approx(320))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "akqj", "--plain"], "did you mean 'akq'?"),
        (["solve", "nowhere/deck.toml"], "nowhere/deck.toml: cannot be read"),
        (["solve", "."], "cannot be read"),
        (["solve", "akq", "--target", "nan"], "--target must be a number above 0"),
        (["solve", "akq", "--target", "0"], "--target must be a number above 0"),
        (["play", "akq", "--json", "--villain", "gtp"], "did you mean 'gto'?"),
        (["play", "akq", "--json", "--hands", "0"], "--hands"),
        (["play", "akq"], "akq play akq --plain"),
        ([], "--plain"),
        (["grade", "akq", "--hand", "J", "--line", "x x"], "choose from A, K, Q"),
        (["grade", "akq", "--hand", "A", "--line", ""], "the line is empty"),
        (["grade", "akq", "--hand", "A", "--line", "x"], "forced"),
        (["grade", "akq", "--hand", "A", "--line", "x b0.1"], "action 2 ('b0.1'): the minimum"),
        (["grade", "akq", "--hand", "K", "--line", "x b50 c"], "never takes the line 'x b50'"),
        (["grade", "akq", "--hand", "K", "--line", "x b77 c"], "never takes the line 'x b77'"),
        (["grade", "clairvoyance", "--hand", "A", "--line", "b50 c"], "never takes"),
        (["grade", "kuhn", "--hand", "A", "--line", "b75"], "fixed sizes"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(akq, arguments, cause):
    result = akq(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_solve_prints_a_table_and_shows_progress(akq):
    result = akq("solve", "akqjt9")
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "Hand check bet 29.1% bet 123.61% EV Equity" in rows
    assert "9 22.2% 22.5% 55.3% 0.00 0.0%" in rows
    assert "Searching for sizes" in result.stderr


def test_solve_gives_every_line_and_null_where_an_ev_has_no_meaning(akq_json):
    (result,) = akq_json("solve", "clairvoyance")
    nodes = result["nodes"]
    assert {line: node["player"] for line, node in nodes.items()} == {
        "": "oop",
        "x": "ip",
        "b50": "ip",
        "x b50": "oop",
    }
    assert nodes["b50"]["ev"] == {"A": [None, None], "Q": [None, None]}
    assert nodes["x"]["ev"]["A"] == pytest.approx([2, 8 / 3], abs=1e-4)


def test_solve_stops_at_its_target(akq_json):
    (loose,), (tight,) = (akq_json("solve", "akqjt9-raises", "--target", t) for t in (0.5, 1e-6))
    assert tight["exploitability"] <= 1e-6 < loose["exploitability"] <= 0.5
    assert loose["iterations"] < tight["iterations"]


def test_play_json_from_the_deal_to_the_saved_totals(akq_json):
    events = akq_json(
        "play", "clairvoyance", "--seat", "oop", "--hands", 30, "--seed", 1, typed="x\nc\n" * 30
    )
    by_name = {
        name: [e for e in events if e["event"] == name] for name in {e["event"] for e in events}
    }
    facing = next(event for event in by_name["decision"] if event["line"])
    expected = {
        "seat": "oop",
        "hand": "K",
        "line": "x b50",
        "pot": 3,
        "to_call": 1,
        "actions": ["f", "c"],
    }
    assert expected.items() <= facing.items()
    assert {e["won"] for e in by_name["result"] if e["line"] == "x b50 c"} == {-1, 3}
    assert by_name["summary"] == events[-1:]
    assert len(by_name["result"]) == events[-1]["hands"] == 30
    (stats,) = akq_json("stats")
    assert (stats["hands"], stats["decisions"]) == (30, len(by_name["grade"]))


def test_an_illegal_action_is_asked_again_and_the_end_of_input_gives_a_summary(akq_json):
    events = akq_json("play", "akqjt9", "--seed", 38, typed=b"b0\n\xff\nb100\n")
    assert [event["event"] for event in events] == [
        *["decision", "error"] * 2,
        *["decision", "grade", "result", "decision", "summary"],
    ]
    assert events[0] == events[2] == events[4]
    assert " ".join(events[0]["actions"]) == "x b25 b33 b50 b75 b100 b125 b150 b200 a"
    assert (events[-1]["hands"], events[-1]["ev_lost"]) == (1, pytest.approx(40))


def test_plain_and_json_play_the_same_game(akq, akq_json):
    arguments = ("play", "akqjt9", "--hands", 5, "--seed", 3)
    events = akq_json(*arguments, typed="b62\n" * 5)
    text = akq(*arguments, "--plain", typed="?\n62\nw\n0.5\n" + "bet 62\n" * 4).stdout
    assert text.isascii()
    assert [line.split()[2][0] for line in text.splitlines() if line.startswith("Villain had")] == [
        event["villain_hand"] for event in events if event["event"] == "result"
    ]
    assert f"EV lost: {events[-1]['ev_lost'] / 5:.1f}% of the pot a hand." in text
    assert "Not played: 0.5 is ambiguous" in text
    assert "Mistakes, costliest first" in text


def test_review_retries_mistakes_without_counting_them(akq, akq_json):
    assert akq("review").stdout == "No mistakes to review.\n"
    akq_json("play", "akqjt9", "--hands", 3, "--seed", 38, typed="b100\n" * 3)
    asked = akq("review", "--plain").stdout
    assert "You are IP with J" in asked
    assert "worth" not in asked
    events = akq_json("review", "--last", typed="x\n")
    assert (events[0]["hand"], events[1]["grade"], events[-1]["retries"]) == ("J", "correct", 1)
    (stats,) = akq_json("stats")
    assert (stats["hands"], stats["decisions"], stats["retries"]) == (3, 3, 1)
    assert "akqjt9" in akq("stats").stdout


@pytest.mark.slow
@pytest.mark.parametrize("villain", ["gto", "shark"])
def test_typed_sizes_from_an_earlier_run_are_studied_and_retried(akq_json, deck_file, villain):
    """Each command starts with no reply to them worked out. Every bet runs into the ace."""
    path = deck_file(
        'cards = "AKQ"\npot = 10\nstack = 100\nstreets = 2\nseat = "ip"\n'
        '[oop]\nrange = "A"\n[ip]\nrange = "K,Q"\nbets = [50]'
    )
    for _ in range(2):
        akq_json("play", path, "--villain", villain, "--hands", 2, typed="b37\n" * 4)
    assert akq_json("stats")[0]["decisions"] == 8
    *events, summary = akq_json("review", "--all", typed="b41\n" * 8)
    assert {each["line"] for each in events if each["event"] == "decision"} == {"x", "x b37 c x"}
    assert summary["retries"] == summary["mistakes"] == 8


def test_an_own_deck_plays_the_same_way(akq_json, deck_file):
    path = deck_file('cards = "AKQJT9"\npot = 10\nstack = 100\n[ip]\nbets = "any"')
    events = akq_json("play", path, "--seat", "ip", "--seed", 38, typed="x\nx\nb100\n")
    assert [event["ev_lost"] for event in events if event["event"] == "grade"] == pytest.approx(
        [0, 3.056, 1.508], abs=1e-3
    )
