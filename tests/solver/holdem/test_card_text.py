import pytest

from solver.errors import InputError
from solver.holdem.card_text import read_board, read_combo


@pytest.mark.parametrize(
    "text",
    [
        "KhTd3c",
        "kH td 3C",
        "Kh10d3c",
        "[Kh, Td, 3c]",
        "['Kh', 'Td', '3c']",
        "Kh-Td–3c",
        "Kh Td | 3c\r\n",
        "K♥ 10♦ 3♣",
        "K♡T♢3♧",
        "K❤\ufe0f T♦\ufe0f 3♣\ufe0e",
        "\ufeffKh\xa0Td\t3c",
        "\uff2b\uff48\uff0c\uff11\uff10\uff44\u3000\uff13\uff43",
    ],
)
def test_a_board_reads_however_it_is_written(text):
    assert read_board(text) == ("Kh", "Td", "3c")


def test_a_board_keeps_its_order_and_may_be_empty():
    assert read_board("2c As 9d Kh 3s") == ("2c", "As", "9d", "Kh", "3s")
    assert read_board(" [] ") == ()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Kh 7d K♥", "Kh twice"),
        ("Kh 7x 3c", "'7x'"),
        ("Kh7d3", "'3'"),
        ("Kh ? 3c", "'?'"),
        ("K72r", "'K72r'"),
        ("Kh 110d 3c", "'110d'"),
        ("2c 3c 4c 5c 6c 7c", "has 6"),
    ],
)
def test_a_bad_board_is_refused_by_name(text, named):
    with pytest.raises(InputError) as refusal:
        read_board(text)
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "combo"), [("kh ah", "AhKh"), ("10♣A♠", "AsTc"), ("9c9s", "9s9c"), ("2d2h", "2h2d")]
)
def test_a_combo_gets_its_one_name(text, combo):
    assert read_combo(text) == combo


@pytest.mark.parametrize("text", ["", "Ah", "AKs", "AhAh", "AhKhQh"])
def test_a_combo_is_two_different_cards(text):
    with pytest.raises(InputError):
        read_combo(text)
