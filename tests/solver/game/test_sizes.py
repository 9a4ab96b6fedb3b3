from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InputError
from solver.game.betting import ALL_IN, Rules, State
from solver.game.lines import read_line
from solver.game.sizes import Relative, read_chips, read_size

RULES = Rules(40, 520, bets=((50.0,), (50.0,)), raises=((100.0,), (100.0,)), streets=3)


def at(line, unit=""):
    return read_line(State(replace(RULES, unit=unit)), line)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("A", ALL_IN),
        ("1e2", 100),
        ("1e+2%", 100),
        ("1.5e2%", 150),
        ("1,5x pot", 150),
        ("2,5 ×", Relative("multiple", 2.5)),
        ("20 chips", Relative("chips", 20)),
        ("18 BB", Relative("chips", 18, unit="bb")),
        ("$ 4,50", Relative("chips", 4.5, unit="$")),
        ("4.50$", Relative("chips", 4.5, unit="$")),
        ("E", Relative("geometric", 0)),
        ("e200%", Relative("geometric", 0, 200)),
        ("2e75%", Relative("geometric", 2, 75)),
    ],
)
def test_sizes_as_other_tools_write_them(text, size):
    assert read_size(text) == size


@pytest.mark.parametrize(
    "text",
    ["2e75", "2e+75", "0e", "75e", "2e0%", "2e.75%", "1x", "0c", "-5c", "18b", "$4bb", "1,000c"],
)
def test_a_doubtful_size_is_refused(text):
    with pytest.raises(InputError):
        read_size(text)


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("7,5", (7.5, "")),
        ("$27.50", (27.5, "$")),
        ("$1,250", (1250, "$")),
        ("1,250.5 bb", (1250.5, "bb")),
        ("1,250", None),
        ("1.250,50", None),
        ("€5", None),
    ],
)
def test_amounts_of_chips(text, chips):
    assert read_chips(text) == chips


@given(
    st.sampled_from(["{}x", "{}c", "{}bb", "${}", "e{}%", "3e{}%"]),
    st.floats(1.001, 1e14).map("{:.20f}".format),
)
def test_a_size_reads_back_from_its_own_text(form, figure):
    size = read_size(form.format(figure))
    assert read_size(str(size)) == size


@pytest.mark.parametrize(
    ("line", "spent"),
    [
        ("b13c", (13, 0)),
        ("13c", (13, 0)),
        ("b13c r2.5x", (13, 32.5)),
        ("b10c 3x 3x", (90, 30)),
        ("b10c r30c r100c", (100, 30)),
        ("b10c c b20c r3x", (30, 70)),
        ("b10c c x b20c r70c", (80, 30)),
        ("b9999c", (520, 0)),
        ("be", (40, 0)),
        ("e c e", (160, 40)),
        ("e c e c e", (520, 160)),
        ("b2e75%", (30, 0)),
        ("b40c r2e", (40, 160)),
        ("b40c r2e c b1e", (520, 160)),
    ],
)
def test_a_size_puts_in_the_chips_that_it_names(line, spent):
    assert at(line).spent == pytest.approx(spent)
    assert at(at(line).key).spent == at(line).spent


def test_output_is_in_per_cent_of_the_pot():
    assert at("b20c r2.5x c be c e").text == "b50 r37.5 c b88.87 c a"
    assert at("b20c r2.5x").key == "b50 r37.5"


@pytest.mark.parametrize(("unit", "line"), [("bb", "b18bb"), ("bb", "B18 BB"), ("$", "$18")])
def test_a_size_may_be_in_the_decks_unit_and_no_other(unit, line):
    assert at(line, unit).spent == (18, 0)
    with pytest.raises(InputError, match="has no unit; write 18c for chips, or 18%"):
        at(line)
    with pytest.raises(InputError, match="this deck counts in"):
        at(line, "$" if unit == "bb" else "bb")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b2.5x", "a size for a raise; to bet that many pots, write 250%"),
        ("b20c r1.5x", r"minimum raise is to 40 \(25% of the pot\), and 1.5x is less"),
        ("b20c r15c", "minimum raise is to 40"),
        ("b0.1c", r"minimum bet is 0.4 \(1% of the pot\)"),
        ("b2e75", "write 2e75%"),
        ("x 4c", "not an action"),
        ("75", "not an action"),
    ],
)
def test_a_size_that_cannot_be_played_names_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        at(line)
