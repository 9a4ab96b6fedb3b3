import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InputError
from solver.game.betting import ALL_IN, Rules, State
from solver.game.lines import read_action, read_line
from solver.game.sizes import read_size

BOTH = Rules(100, 1000, bets=((50.0,), (50.0,)), raises=((100.0,), (100.0,)), max_raises=2)


def at(line, rules=BOTH):
    return read_line(State(rules), line)


def labels(state):
    return [action.label for action in state.menu]


def test_a_raise_calls_first_and_then_adds_a_share_of_that_pot():
    assert at("b50 r100").spent == (50, 250)


def test_listed_raises_are_lifted_capped_and_merged():
    rules = Rules(100, 300, bets=((100.0,), ()), raises=((), (5.0, 10.0, 50.0, 200.0, ALL_IN)))
    assert labels(at("b100", rules)) == ["f", "c", "r33.33", "r50", "a"]
    assert at("b100 r5", rules).spent == at("b100 r33.33", rules).spent == pytest.approx((100, 200))


def test_raises_stop_at_the_limit_and_at_an_all_in():
    assert labels(at("b1 r100 r100")) == ["f", "c"]
    assert labels(at("a")) == ["f", "c"]


@pytest.mark.parametrize("written", ["a", "b1000", "b5000", "ALL IN", "bet all-in"])
def test_the_whole_stack_is_always_written_a(written):
    assert read_action(State(BOTH), written).label == "a"


def test_input_that_prints_as_a_listed_size_is_that_size():
    start = State(Rules(3, 10, bets=((100 / 3,), ())))
    assert read_action(start, "b33.33") is read_action(start, "b33.334") is start.menu[1]
    assert read_action(start, "b333.33").all_in


def test_a_typed_size_is_not_rounded():
    state = at("b62.5551")
    assert (state.text, state.key, state.spent[0]) == ("b62.56", "b62.5551", pytest.approx(62.5551))


def test_streets_follow_each_other_until_an_all_in():
    rules = Rules(1, 13, bets=((), (100.0,)), streets=3)
    assert at("x b100 c x b100 c x", rules).menu[-1].all_in
    assert at("x a c", rules).is_showdown
    assert at("x x x x x x", rules).is_showdown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b0.5", "minimum bet is 1%"),
        ("b50 r10", "minimum raise is 25%"),
        ("b0", "above 0"),
        ("b-5", "above 0"),
        ("bnan", "not an action"),
        ("b1e999", "not a size"),
        ("b", "needs a size"),
        ("f", "no fold is allowed"),
        ("b50 x", "no check is allowed"),
        ("b50 b100", "no bet is allowed"),
        ("r100", "no raise is allowed"),
        ("x x x", "already over"),
        ("a a", "no raise is allowed"),
    ],
)
def test_an_illegal_action_names_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        at(line)


@pytest.mark.parametrize("line", ["b51", "a"])
def test_fixed_sizes_are_the_only_ones(line):
    with pytest.raises(InputError, match="fixed sizes; choose from x, b50"):
        at(line, Rules(2, 10, bets=((50.0,), ()), fixed_sizes=True))


@pytest.mark.parametrize(
    ("text", "percent"),
    [("75", 75), (" 75 % ", 75), ("3/4", 75), ("POT", 100), ("62,5", 62.5), ("2%", 2)],
)
def test_sizes_as_people_write_them(text, percent):
    assert read_size(text) == percent


@pytest.mark.parametrize("text", ["0.75", "1,000", "1/0", "nan", "inf", "", "7 5"])
def test_a_doubtful_size_is_refused(text):
    with pytest.raises(InputError):
        read_size(text)


@given(st.data(), st.floats(0.01, 1e6), st.floats(0.01, 100), st.integers(1, 3))
def test_any_line_conserves_chips_and_reads_back(data, pot, depth, streets):
    sizes = ((33.0, ALL_IN), (75.0,))
    state = start = State(Rules(pot, pot * depth, sizes, sizes, streets=streets))
    while not state.is_over:
        if state.takes_any_size and data.draw(st.booleans()):
            percent = data.draw(st.floats(state.min_percent, state.max_percent))
            action = read_action(state, f"{'r' if state.wagers else 'b'}{percent!r}")
        else:
            action = data.draw(st.sampled_from(state.menu))
        after = state.after(action)
        assert after.pot - state.pot == pytest.approx(action.chips, abs=1e-9 * pot)
        assert min(after.behind(0), after.behind(1)) >= 0
        state = after
    assert read_line(start, state.key).spent == state.spent
    assert state.spent[0] == state.spent[1] or not state.is_showdown


@given(st.text("xfcbra 0123456789.,/%-e", max_size=14) | st.text(max_size=6))
def test_any_text_is_a_line_or_a_clear_error(text):
    try:
        state = at(text)
    except InputError as error:
        assert str(error).startswith("action ")
    else:
        assert len(state.line) == len(text.split())
