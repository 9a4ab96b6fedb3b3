import pytest

from solver.errors import InputError, located


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({}, "too: high"),
        ({"key": "pot"}, "pot: too: high"),
        ({"file": "a: b.toml", "key": "pot"}, "a: b.toml: pot: too: high"),
    ],
)
def test_the_message_is_made_from_the_fields(place, message):
    error = InputError("too: high", **place)
    assert (error.file, error.key) == (place.get("file", ""), place.get("key", ""))
    assert (error.cause, str(error)) == ("too: high", message)


def test_an_error_keeps_its_own_place_and_is_given_what_it_lacks():
    with pytest.raises(InputError) as refusal, located(file="deck.toml", key="ip"):
        raise InputError("is empty", key="ip.range")
    error = refusal.value
    assert (error.file, error.key, error.cause) == ("deck.toml", "ip.range", "is empty")


def test_no_field_can_send_an_escape_code_to_the_terminal():
    assert "\x1b" not in str(InputError("\x1b[2J", file="\x1b[2J", key="\x1b[2J"))
