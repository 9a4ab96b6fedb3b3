import json
import shlex

import pytest
from click.testing import CliRunner

from trainer.cli import main


@pytest.fixture
def akq(tmp_path):
    def run(command, typed="", deck=None, status=0):
        if deck:
            (tmp_path / "deck.toml").write_text(deck)
        words = [str(tmp_path / "deck.toml") if w == "DECK" else w for w in shlex.split(command)]
        result = CliRunner(env={"AKQ_HOME": str(tmp_path)}).invoke(main, words, typed)
        assert result.exit_code == status, result.output
        if status or "--json" not in command:
            return result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def test_solve_and_grade_give_the_known_heads_up_game(akq):
    (solved,) = akq("solve DECK --json", deck="stacks = [10, 10]")
    assert solved["value"] == pytest.approx({"SB": -0.0454, "BB": 0.0454}, abs=1e-3)
    assert solved["exploitability"] == pytest.approx(100 * solved["gap"] / 1.5)
    push, call = solved["nodes"][""], solved["nodes"]["a"]
    assert (push["player"], push["actions"], call["actions"]) == ("SB", ["f", "a"], ["f", "c"])
    assert push["frequencies"][1] == pytest.approx(0.583, abs=0.005)
    assert len(call["strategy"]) == 169 and call["ev"]["AA"][0] == pytest.approx(0, abs=1e-9)
    (by_class,) = akq("grade DECK --hand 76s --line 'a c' --json")
    assert by_class["ev_lost"] == pytest.approx(0.8906, abs=0.02)
    assert (by_class["grade"], by_class["best"]) == ("blunder", "f")
    assert by_class["why"].endswith("but the pot odds ask for 45%.")  # 9 to win 11
    assert akq("grade DECK --hand 6h7h --line 'a c' --json") == [by_class]


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("stacks = 10", "stacks: must be a list"),
        ('stacks = [10, "ten"]', "stacks: must be a number"),
        (f"stacks = {[10] * 10}", "stacks: list 2 to 9 stacks"),
        ("stacks = [10, 10]\npayouts = [20, 80]", "payouts: list the prizes from first"),
        ("stacks = [10, 10]\nrake_cap = 3", "rake_cap: a cap needs a rake"),
        ("stacks = [10, 10]\nantes = 1", "antes: unknown key"),
        ('stacks = [10, 10]\nseat = "CO"', "seat: this table has no CO"),
        ('stacks = [10, 10]\nfrom = "f"', "from: nothing is left to decide"),
    ],
)
def test_a_faulty_deck_is_refused_with_its_key(akq, deck, cause):
    assert f"deck.toml: {cause}" in akq("play DECK --json", deck=deck, status=2)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play bubble --villain nit --json", "--villain is for"),
        ("play bubble --seat BB --from f --json", "BTN acts there"),
        ("play akq --seat BTN --json", "oop, ip or alternate"),
        ("grade bubble --hand AK --line a", "more than one hand"),
        ("grade bubble --hand AA --line 'a c c f'", "the last action is forced"),
        ("grade bubble --hand AA --line a --as-played", "not for preflop decks"),
        ("build bubble --play 'AA = c'", "cannot call here"),
    ],
)
def test_what_a_deck_cannot_do_is_refused(akq, command, cause):
    assert cause in akq(command, status=2)


def test_a_drill_keeps_to_its_seat_and_hands_and_counts_in_pots(akq):
    events = akq("play bubble --seat btn --only 'QQ+' --hands 6 --seed 2 --roll --json", "f\n" * 6)
    assert [each["event"] for each in events] == ["decision", "grade", "result"] * 6 + ["summary"]
    asked, grades = events[0:-1:3], events[1::3]
    assert {each["seat"] for each in asked} == {"BTN"} and all(each["roll"] for each in asked)
    assert {each["hand_class"] for each in asked} <= {"AA", "KK", "QQ"}
    pots = sum(each["ev_lost"] for each in grades) / (2.5 * 100 / 48)  # 48bb share 100 in prizes
    assert pots == pytest.approx(sum(each["pots_lost"] for each in grades)) and pots > 0
    assert f"{100 * pots / 6:.1f}%" in akq("stats")
    assert {"push-fold", "bubble"} <= {each["name"] for each in akq("decks --json")[0]}


def test_following_a_builds_advice_leads_to_a_correct_range(akq):
    play, losses = "all", []
    while play:
        (verdict,) = akq(f"build bubble --line 'f a' --play '{play}' --json")
        losses.append(verdict["ev_lost"])
        play = verdict["advice"] and verdict["advice"]["play"]
        assert len(losses) < 6
    assert verdict["grade"] == "correct" and losses == sorted({*losses}, reverse=True)
    assert len(losses) > 1
