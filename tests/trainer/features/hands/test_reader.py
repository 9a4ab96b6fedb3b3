import random
import re
import tracemalloc
import zipfile

import msgspec
import pytest

from solver.errors import InputError
from tests.trainer.features.hands.dealer import ODD_NAMES, deal
from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE, hand_of, read
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.features.hands import files, reading
from trainer.features.hands import records as real_hand
from trainer.features.hands.reading import Skipped, hands_in, read_into
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import by_position
from trainer.features.hands.store import HandStore

SEEDS = range(300)


def from_file(path):
    return [each for text in files.texts_in([path]) for each in hands_in(text)]


def test_dealt_hands_are_read_as_they_were_played():
    dealt = [deal(seed) for seed in SEEDS]
    hands = read("".join(each.text for each in dealt))
    assert sum(each.is_gradable for each in dealt) > 50
    for truth, hand in zip(dealt, hands, strict=True):
        assert isinstance(hand, HandHistory), (hand, truth.text)
        assert (hand.id, list(hand.board)) == (truth.id, truth.board)
        assert {hand.cards[:2], hand.cards[2:]} == truth.cards
        assert (hand.pot, hand.won) == (truth.pot / 100, truth.won / 100)
        assert hand.rake == truth.rake / 100
        assert hand.big_blind == truth.big_blind / 100
        assert (hand.reason is None) == truth.is_gradable
        if truth.is_gradable:
            played = by_position(hand, shipped_ranges()).played
            assert played.pot == pytest.approx(truth.flop_pot / truth.big_blind)
            assert played.stack == pytest.approx(truth.stack / truth.big_blind)
            assert played.seat == truth.is_in_position


def test_names_chat_and_a_missing_line_for_an_uncalled_bet_change_nothing():
    for seed in SEEDS:
        odd = deal(seed, names=ODD_NAMES, chat=True, lists_uncalled=False)
        assert read(odd.text) == read(deal(seed).text), odd.text


def test_no_name_is_kept():
    kept = msgspec.json.encode([hand_of(DEFENDED), hand_of(RUN_TWICE)]).decode()
    assert not re.search("Olive|Basil|Sage|Dill|Hero|a1b2c3|Vega", kept)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, newline):
    text = "".join(deal(seed, names=ODD_NAMES, sign="€").text for seed in range(25))
    (tmp_path / "hands.txt").write_bytes(text.replace("\n", newline).encode(encoding))
    hands = from_file(tmp_path)
    assert hands == read(text) and {hand.currency for hand in hands} == {"€", ""}


def test_a_changed_amount_is_found_and_spoils_no_other_hand():
    for seed in SEEDS:
        rng, lines = random.Random(seed), deal(seed).lines
        counted = re.compile(
            r"(?:calls|bets| to|Total pot|Uncalled bet|collected|Rake) \(?\$?(?=\d)"
        )
        index = rng.choice([at for at, line in enumerate(lines) if counted.search(line)])
        lines[index] = counted.sub(r"\g<0>1", lines[index])
        before, spoilt, after = read(DEFENDED + "\n".join(lines) + "\n" + RUN_TWICE)
        assert (before.id, after.id) == ("501", "HD502") and isinstance(after, HandHistory)
        assert isinstance(spoilt, Skipped), lines[index]
        assert re.search("does not add up|cannot be read", spoilt.reason)


def test_a_hand_cut_anywhere_is_listed_or_whole():
    whole = hand_of(DEFENDED)
    for end in range(len("PokerStars Hand #501:"), len(DEFENDED), 3):
        (alone,) = read(DEFENDED[:end])
        assert alone == whole or (isinstance(alone, Skipped) and alone.id == "501")
        assert read(DEFENDED[:end] + RUN_TWICE)[1:] == read(RUN_TWICE)


def test_scrambled_text_never_raises():
    for seed in SEEDS:
        rng, lines = random.Random(seed), deal(seed).lines
        for _ in range(3):
            one, other = rng.randrange(1, len(lines)), rng.randrange(1, len(lines))
            cut = rng.randrange(len(lines[one]) + 1)
            lines[one] = rng.choice([lines[other], "", lines[one][:cut] + lines[other][cut:]])
        found = read("\n".join(lines))
        assert found[0].id == deal(seed).id
        for hand in found:
            if isinstance(hand, HandHistory) and not hand.reason:
                assert by_position(hand, shipped_ranges()).played.pot > 0


def test_a_hand_has_its_positions_and_its_first_board():
    hand = hand_of(DEFENDED)
    assert [player.position for player in hand.players] == ["SB", "BB", "CO", "BTN"]
    assert (hand.cards, hand.pot, hand.won, hand.played_at[11:]) == (
        "JhTh",
        8.55,
        -4.15,
        "21:04:05",
    )
    twice = hand_of(RUN_TWICE)
    assert [(p.position, p.cards) for p in twice.players] == [("BB", "AcKc"), ("BTN", "QsQd")]
    assert ("".join(twice.board), twice.pot, twice.won) == ("9c5d2s3h8d", 600, -2)


@pytest.mark.parametrize(
    ("line", "won"),
    [
        ("Hero cashed out the hand for $440.10 | Cash Out Fee $4.40", 140.1),
        ("Hero: Receives Cashout ($440.1)", 140.1),
        ("Hero collected $298 from pot\nHero: Pays Cashout Risk ($20)", -22),
    ],
)
def test_a_cash_out_counts_in_the_result_and_not_in_the_pot(line, won):
    hand = hand_of(RUN_TWICE, {"Hero collected $298 from pot": line})
    assert (hand.pot, hand.won) == (600, won)


@pytest.mark.parametrize(
    "changes",
    [
        {"$": "", " USD": ""},
        {"$0.": "$0,", "$1.": "$1,", "$8.": "$8,", "$61.": "$61,"},
        {"\n": "\n "},
        {"Hold'em No Limit (": "Mixed NLH/PLO (Hold'em No Limit, "},
        {"Uncalled bet ($5) returned to Olive\n": "", "$8.15": "$13.15", "$8.55": "$13.55"},
        {"Total pot $8.55": "Total pot $8.15"},
    ],
)
def test_other_ways_to_write_a_hand(changes):
    assert msgspec.structs.replace(hand_of(DEFENDED, changes), currency="$") == hand_of(DEFENDED)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"Hold'em No Limit": "Omaha Pot Limit"}, "another game than no-limit hold'em: Omaha"),
        ({"Hold'em No Limit": "Hold'em Limit"}, "another game"),
        ({"Hold'em": "6+ Hold'em"}, "another game"),
        ({"PokerStars": "Full Tilt", ": posts": " posts", "HOLE CARDS": "DEAL"}, "another site"),
        ({"$8.55": "$9.55"}, "its actions make a pot of 8.55, and it says 9.55"),
        ({"Hero: calls $0.90\n": "Hero: calls $0.80\n"}, "on the flop, a call does not match"),
        ({"Sage: folds\n": ""}, "before the flop, a player neither calls nor folds"),
        ({"Basil: folds": "Thyme: folds"}, "a player who has no seat acts"),
        ({"($40 ": "($4 "}, "more than their stack"),
        ({"[Qh]": "[Jh]"}, "the same card twice"),
        ({"[7d]": "[7x]"}, "the cards of its turn"),
        ({"*** HOLE CARDS ***": "Hand cancelled"}, "cancelled"),
        ({"Basil: folds\n": "Basil: folds\n" + "Dill has timed out\n" * 1000}, "over 1,000 lines"),
    ],
)
def test_a_hand_that_cannot_be_read_says_why(changes, reason):
    skipped = hand_of(DEFENDED, changes)
    assert (skipped.id, skipped.line) == ("501", 1) and reason in skipped.reason


def test_other_sites_and_a_hand_with_no_heading_are_listed_among_good_ones():
    foreign = "#Game No : 7654321\n***** Hand History for Game 7654321 *****\nSeat 1: x ( $5 )\n"
    headless = DEFENDED.partition("\n")[2]
    found = read("\n".join([foreign, DEFENDED, foreign.replace("76", "98"), RUN_TWICE, headless]))
    assert [each.id for each in found] == ["7654321", "501", "9854321", "HD502", None]
    assert [isinstance(each, Skipped) for each in found] == [True, False, True, False, True]


@pytest.mark.parametrize(
    ("text", "changes", "reason"),
    [
        (DEFENDED, {"Dealt to Hero [Th Jh]\n": ""}, real_hand.WATCHED),
        (DEFENDED, {"Dealt to Hero": "Dealt to Basil"}, real_hand.FOLDED),
        (
            DEFENDED,
            {"Hero: checks\nOlive: checks": "Olive: checks\nHero: checks"},
            real_hand.OUT_OF_TURN,
        ),
    ],
)
def test_why_a_hand_is_not_gradable(text, changes, reason):
    assert hand_of(text, changes).reason == reason


def test_a_folder_gives_its_archives_and_lists_what_it_cannot_read(tmp_path, context):
    folder = tmp_path / "histories"
    (folder / "march").mkdir(parents=True)
    (folder / "march" / "cut.txt").write_bytes(DEFENDED.encode("utf-16") + b"P")
    (folder / "march" / "whole.txt").write_bytes(DEFENDED.encode("utf-16") + b"\n")
    (folder / "notes.png").write_bytes(bytes(range(256)))
    (folder / "broken.zip").write_bytes(b"PK")
    (folder / ".DS_Store").write_bytes(b"\0")
    with zipfile.ZipFile(folder / "gg.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("day/one.txt", RUN_TWICE + DEFENDED)
    found = read_into(HandStore(context.store), files.texts_in([folder]))
    assert found.text == "Read 2 hands. Skipped 3 files."


def test_limits(tmp_path, context, monkeypatch):
    (path := tmp_path / "hands.txt").write_text(DEFENDED * 3)
    monkeypatch.setattr(reading, "MOST_HANDS", 2)
    with pytest.raises(InputError, match="at most 2 hands"):
        read_into(HandStore(context.store), files.texts_in([path]))
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="too large"):
        files.texts_in([path])
    assert "too large" in from_file(tmp_path)[0].reason


def test_memory_does_not_grow_with_the_text(tmp_path):
    chat = 'Olive said, "' + "na " * 1000 + '"\n'
    (path := tmp_path / "hands.txt").write_text(DEFENDED + chat * 1000 + "x" * 3_000_000)
    tracemalloc.start()
    (hand,) = from_file(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert hand.pot == 8.55 and peak < 300_000
