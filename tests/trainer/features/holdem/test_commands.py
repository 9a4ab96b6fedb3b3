import json

import pytest


def test_range_leaves_out_the_board(akq_json):
    (found,) = akq_json("range", "AA, AKs:0.5", "--board", "a♥ 7d 2c")
    assert (found["combos"], found["weight"]) == (6, 4.5)
    assert found["share"] == pytest.approx(4.5 / 1176)
    assert found["board"] == ["Ah", "7d", "2c"]
    assert found["weights"]["AsKs"] == 0.5
    assert akq_json("range", found["text"])[0]["weights"] == found["weights"]


def test_range_draws_the_grid(akq):
    lines = akq("range", "AA, AKs, AQo:0.5, KK:0.0001", "--board", "As7d2c").stdout.splitlines()
    assert lines[0] == "21 combos, weight 10.501: 0.9% of all hands on As 7d 2c"
    assert lines[1] == "The board removes 7 combos."
    assert [line.split()[:4] for line in lines[4:7]] == [
        ["A", "AA", "AKs", "."],
        ["K", ".", "<1%", "."],
        ["Q", "50%", ".", "."],
    ]
    assert max(map(len, lines)) <= 80


def test_equity_for_programs_and_for_people(akq, akq_json):
    (found,) = akq_json("equity", "AsQs", "JJ+,AK")
    assert found["equity"] == pytest.approx(0.320627995963, abs=1e-9)
    assert found["equity"] == pytest.approx(found["win"] + found["tie"] / 2)
    first, second = akq("equity", "AsQs", "JJ+,AK").stdout.splitlines()[2:]
    assert first.split()[:4] == ["AsQs", "32.06%", "30.98%", "2.17%"]
    assert second.split()[:5] == ["JJ+,", "AK", "67.94%", "66.85%", "2.17%"]


@pytest.mark.parametrize("command", [["range"], ["equity", "AA"]])
def test_warnings_stay_off_standard_output(akq, command):
    result = akq(*command, "QQ+,QQ:0.5", "--board", "2c3d8h", "--json")
    assert json.loads(result.stdout)["board"] == ["2c", "3d", "8h"]
    assert "the last one wins" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["range", "AA,banana"], "'banana'"),
        (["range", ""], "empty"),
        (["range", "AA", "--board", "KhKh2c"], "Kh twice"),
        (["range", "AhKh", "--board", "Ah7d2c"], "holds a card of the board"),
        (["equity", "AA", "T9s+"], "second range: 'T9s+'"),
        (["equity", "AA", "KK", "--board", "2c"], "3, 4 or 5"),
        (["equity", "AA", "KK", "--board", "2c3x4d"], "'3x4d'"),
        (["equity", "AhKh", "AhQh"], "cannot be dealt together"),
    ],
)
def test_bad_input_exits_with_its_cause(akq, arguments, cause):
    result = akq(*arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
