import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import InputError
from solver.holdem.cards import CELLS, COMBOS
from solver.holdem.ranges import MOST_CHARACTERS, ParsedRange, read_range, without, write_range
from tests.helpers import NOTATION

KNOWN = json.loads(Path(__file__).with_name("ranges.json").read_text(encoding="utf-8"))
WEIGHTS = st.sampled_from([1.0, 0.5, 0.0, 5e-324]) | st.floats(0, 1)
TERMS = st.lists(st.tuples(st.sampled_from([*CELLS]) | st.sampled_from(COMBOS), WEIGHTS))


def spelt_out(names):
    return {combo for name in names.split() for combo in CELLS.get(name, [name])}


def weights_of(terms):
    last = {combo: weight for name, weight in terms for combo in spelt_out(name)}
    return {combo: weight for combo, weight in last.items() if weight}


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: ascii(known["text"]))
def test_known_ranges(known):
    if "error" in known:
        with pytest.raises(InputError):
            read_range(known["text"])
        return
    parsed = read_range(known["text"])
    assert len(parsed.weights) == known["combos"]
    assert sum(parsed.weights.values()) == pytest.approx(known["weight"])
    assert bool(parsed.warnings) == known.get("warns", False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("QQ+", "AA KK QQ"),
        ("1010-88", "TT 99 88"),
        ("KT+", "KTs KJs KQs KTo KJo KQo"),
        ("A3o-A5o", "A5o A4o A3o"),
        ("J9s-86s", "J9s T8s 97s 86s"),
        ("AhJh+", "AhKh AhQh AhJh"),
        ("9c8c-JcTc", "JcTc Tc9c 9c8c"),
        ("2c2s KdAh", "2s2c AhKd"),
        ("A♠ K♡, Qs Qd", "AsKh QsQd"),
        ("[22,33]", "22 33"),
        ("AA:1,55", "AA 55"),
        ("AA:0, 55", "55"),
        ("AA:0,55-44", "55 44"),
    ],
)
def test_terms_name_the_right_hands(text, names):
    assert read_range(text).weights == dict.fromkeys(spelt_out(names), 1.0)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffJJ+\r\nA5s-A2s:0.5\r\n",
        "JJ+\xa0A5s–A2s:\xa00.5",
        "JJ+\tA5s − A2s : .5",
        "jj +; a5S-A2s:50%;",
        "A5s-A2s:0.5, JJ+.",
        "“JJ+”, \u2018A5s-A2s:0.5\u2019",
        '{"JJ+": 1, "A5s-A2s": 5e-1}',
        "[JJ+ | A5s-A2s:0.5]",
        "JJ+\u200b,[50,0]A5s-A2s[/50]",
        "[100]JJ+[/100][50%] A5s-A2s [/50%]",
        "".join(chr(ord(each) + 0xFEE0) for each in "JJ+,A5s-A2s:0.5"),
    ],
)
def test_a_pasted_range_equals_its_clean_form(text):
    assert read_range(text) == read_range("JJ+,A5s-A2s:0.5")


@pytest.mark.parametrize(
    ("token", "fix"),
    [
        ("T9s+", "T9s-AKs"),
        ("KQo+", "KQo-AKo"),
        ("AKs:50", "AKs:0.5"),
        ("AKs:0,55", "AKs:0.55"),
        ("AKs:12,5%", "AKs:12.5%"),
        ("AKs:1/32", "decimal number"),
        ("AKs:nan", "decimal number"),
        ("AKs:-0.5", "0 to 1"),
        ("AKs:1e-400", "0 to 1"),
        ("AKs (75)", "colon"),
        ("AK♠", "A♠K♠"),
        ("AKhd", "AhKd"),
        ("Kxs", "K2s+"),
        ("QQo", "write QQ"),
        ("AKs-QJo", "AKs-QJs"),
        ("AKs-T8s", "gap"),
        ("AA-AK", "pair"),
        ("22+A2s+", "commas"),
        ("top 15%", "paste the hands"),
        ("[50]", "[/50]"),
        ("[/50]", "never opened"),
        ("[150]", "0 to 100"),
        (":0.5", "no hand"),
    ],
)
def test_a_refusal_names_the_token_and_the_fix(token, fix):
    with pytest.raises(InputError) as refusal:
        read_range(f"77, {token}, 66")
    assert repr(token) in str(refusal.value)
    assert fix in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    ["QQ + AK", "Ah Kh Qs Qd", "JJ-\n99", "[50]AA:0.5[/50]", "[50]AA[25]KK[/25][/50]"],
)
def test_text_with_two_readings_is_refused(text):
    with pytest.raises(InputError):
        read_range(text)


def test_the_longest_real_range_is_within_the_limit_and_more_is_refused():
    rng = random.Random(0)
    weights = {combo: rng.random() * 1e-100 for combo in COMBOS}
    assert read_range(write_range(weights)).weights == weights
    with pytest.raises(InputError, match="limit"):
        read_range("AA," * MOST_CHARACTERS)


def test_warnings_name_the_term_and_do_not_flood():
    (warning,) = read_range("QQ+, QQ:0.5").warnings
    assert "'QQ'" in warning and "0.5 after 1" in warning
    warnings = read_range("random," + ",".join(f"{combo}:0.5" for combo in COMBOS)).warnings
    assert len(warnings) == 6
    assert "1321 more" in warnings[-1]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("AKo,KK,AKs,AA,QQ,JJ", "JJ+, AK"),
        ("A2s,A3s,A4s,88,99,KQs,KJs,KQo", "99-88, A4s-A2s, KJs+, KQo"),
        ("QQ+,AhAd:0.25", "KK-QQ, AsAh, AsAd, AsAc, AhAd:0.25, AhAc, AdAc"),
        ("[50]any[/50]", "random:0.5"),
    ],
)
def test_ranges_are_written_compactly(text, written):
    assert write_range(read_range(text).weights) == written


def test_card_removal():
    assert without(read_range("AA:0.5,AKs").weights, ["As", "Ah", "Kd"]) == {"AdAc": 0.5, "AcKc": 1}


@given(TERMS.filter(weights_of), st.sampled_from([", ", " ", ";", "\r\n", "\t"]), st.booleans())
def test_the_last_weight_wins_and_a_change_always_warns(terms, separator, lower):
    text = separator.join(f"{name}:{weight!r}" for name, weight in terms)
    parsed = read_range(text.lower() if lower else text)
    assert parsed.weights == weights_of(terms)
    said = {(combo, weight) for name, weight in terms for combo in spelt_out(name)}
    assert bool(parsed.warnings) == (len(said) > len(dict(said)))


@pytest.mark.parametrize("seed", range(30))
def test_written_ranges_read_back_exactly(seed):
    rng = random.Random(seed)
    palette = rng.choices([0.0, 0.0, 1.0, 1.0, rng.random(), 1e-7, 5e-324], k=3)
    names = [*CELLS, *rng.sample(COMBOS, seed)]
    weights = weights_of([(name, rng.choice([1.0, *palette])) for name in names])
    text = write_range(weights)
    assert read_range(text) == ParsedRange(weights, ())
    assert write_range(dict(reversed(weights.items()))) == text


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*"AK52sho♥+-:@(),.%[]/ \n\x1b0", "AKs", "55", "AhKh", "[50]", "[/50]", "0.5"]
        )
        | st.characters()
    ).map("".join)
)
def test_any_text_gives_a_range_or_a_printable_refusal(text):
    try:
        weights = read_range(text).weights
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert weights and set(weights) <= set(COMBOS)
        assert all(0 < weight <= 1 for weight in weights.values())


@given(TERMS, st.text("bgmz?!#", min_size=1), st.data())
def test_junk_is_never_dropped(terms, junk, data):
    tokens = [f"{name}:{weight!r}" for name, weight in terms] + ["AA"]
    tokens.insert(data.draw(st.integers(0, len(tokens))), junk)
    with pytest.raises(InputError, match="not a hand"):
        read_range(", ".join(tokens))


def test_reading_ranges_needs_no_numpy():
    check = "import sys, solver.holdem.ranges; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[3])


@pytest.mark.parametrize("known", [each for each in NOTATION if "range" in each], ids=str)
def test_ranges_as_other_tools_write_them(known):
    if known.get("refused") or known.get("or_refused"):
        with pytest.raises(InputError, match="ambiguous"):
            read_range(known["range"])
        return
    weights = read_range(known["range"]).weights
    assert (len(weights), sum(weights.values())) == pytest.approx(
        (known["combos"], known["weight"])
    )


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("QQ+,50:JJ,AQs", "QQ+,JJ:0.5,AQs:0.5"),
        ("75:55,50:JJ", "55:0.75,JJ:0.5"),
        ("55:22+", "22+:0.55"),
        ("100:AA,22,50:Ah Kh,\r\n12.5%: 99 - 88,0:AsAh", "AA,22,AhKh:0.5,99-88:0.125,AsAh:0"),
        ("50:AA,0.5:KK", "AA:0.5,KK:0.005"),
        ("22:50%,33:5e-1", "33-22:0.5"),
        ("AA:1,100%(KK), 25% (QQ, 75)", "KK+,QQ:0.25,75:0.25"),
        ("AA @ 12.5%,KK@100,QQ@0", "AA:0.125,KK"),
        ("A5-A2o", "A5o-A2o"),
        ("100%, AA:0", "random, AA:0"),
        ("AA, any", "random"),
        ("AA, 75, KK, 25", "KK+,75s,75o,52s,52o"),
        ("AK 76 AQ 55", "AQ+,76,55"),
    ],
)
def test_each_way_of_weighting_reads_as_the_plain_one(text, plain):
    assert read_range(text).weights == read_range(plain).weights


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("QQ+,75:55", "55:0.75 for 55 at 75%, or 75:0.55"),
        ("AA,100%", "AKs:100%"),
        ("100% AA", "AKs:100%"),
        ("100%[AA]", "AKs:100%"),
        ("AA:0.5 100%", "AKs:100%"),
        ("any AK", "every hand"),
        ("22+ all", "every hand"),
        ("AA\t75\nKK\t55", "AA:75%"),
        ("AA;33\nKK;25", "KK:25%"),
        ("AA{75}", "AA:75%"),
        ("75(AA,KK)", "0.75("),
        ("0.5(AA", "not closed"),
        ("0.5(AA,(KK),QQ)", "brackets inside"),
        ("0.5(AA[/50]", "never opened"),
        ("0.5:AA,1:KK", "100 or 1%"),
        ("AA@0.5", "50 or 0.5%"),
        ("AA@150", "0 to 100"),
        ("150:AA", "0 to 100"),
        ("33,33:AA", "decimal comma"),
        ("100:AA,62,5:KK", "decimal comma"),
        ("50:AA,KK:0.25", "keep one"),
        ("50:AA,[25]KK[/25]", "one way"),
    ],
)
def test_a_weight_is_never_taken_for_hands(text, fix):
    with pytest.raises(InputError) as refusal:
        read_range(text)
    assert fix in str(refusal.value)


def test_a_range_that_names_its_hands_without_end_is_refused():
    with pytest.raises(InputError, match="name each hand once"):
        read_range("random," * 12_000)
