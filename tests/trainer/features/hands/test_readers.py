import json
from functools import partial

import pytest

from tests.trainer.features.hands.written import DEFENDED
from trainer.features.hands.files import pasted
from trainer.features.hands.reading import hands_in
from trainer.features.hands.sites import readers
from trainer.features.hands.sites.ledger import Found, Heading, Ledger


def read_json(line):
    written = json.loads(line)
    ledger = Ledger(Heading("2025-01-01 00:00:00", "$", False, 100), [(1, 900), (4, 900)])
    ledger.post(0, "small blind", 50)
    ledger.post(1, "big blind", 100)
    ledger.deal(0, ("Kh", "Ah"))
    ledger.raise_to(0, written["raise_to"])
    ledger.act(1, "fold")
    ledger.end_betting()
    ledger.payout.collected[0] = written["won"]
    ledger.payout.check(stated=None)
    return ledger.finish("Other", "1", hero=0)


@pytest.fixture(autouse=True)
def another_site(monkeypatch):
    def hands(lines):
        return (Found(at, "1", partial(read_json, line)) for at, line in enumerate(lines, 1))

    reader = readers.Reader("Other", lambda start: start[0].startswith("{"), hands)
    monkeypatch.setattr(readers, "READERS", (reader, *readers.READERS))


def test_another_sites_reader_gets_the_same_hand_and_the_same_check_of_the_money():
    cases = [(300, 200), (300, 150), (1000, 200)]
    lines = (json.dumps({"raise_to": total, "won": won}) for total, won in cases)
    hand, short, too_much = hands_in(pasted("\n".join(lines)))
    assert (hand.cards, hand.pot, hand.won) == ("AhKh", 2, 1)
    assert [player.position for player in hand.players] == ["BB", "BTN"]
    assert short.reason == "it does not add up: its pot is 2, but 1.5 is won and 0 raked"
    assert too_much.line == 3 and "more than their stack" in too_much.reason


def test_other_files_still_go_to_their_own_reader():
    assert [hand.site for hand in hands_in(pasted(DEFENDED))] == ["PokerStars"]
