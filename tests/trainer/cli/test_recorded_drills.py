"""Seeded drills and their review, against the events that the last release printed.

A later release may add keys, so only the recorded ones are compared.
"""

import json
from pathlib import Path

import pytest

RECORDED = Path(__file__).with_name("recorded")
# Whichever of these is illegal is refused, and the next is tried.
ACTIONS = "b62\nc\nx\nr100\nb\nf\na\n" * 12
DRILLS = {
    "clairvoyance": ("clairvoyance --hands 6 --roll", ACTIONS),
    "price": ("price --hands 4", ACTIONS),
    "raises": ("akqjt9-raises --hands 5", ACTIONS),
    "streets": ("streets --hands 2", ACTIONS),
    "station": ("akqjt9 --hands 4 --seat ip --villain station --focus", ACTIONS),
    "mystery": ("akq --hands 3 --seat ip --villain mystery --guess", "b62\nx\na\nnit\n"),
    "shark": ("hunted --hands 6", ACTIONS),
    "river": ("river-polar --hands 3", "c\nx\na\n" * 6),
    "arithmetic": ("arithmetic --hands 4", "3\n25\n1/3\n60%\n0.2\n"),
    "all-in": ("all-in --hands 2", "x\nc\nf\n"),
    "defend-flop": ("defend-flop --hands 2", "pairs, gutshots\npairs\n"),
}


def events_of(akq_json, name):
    arguments, typed = DRILLS[name]
    played = akq_json("play", *arguments.split(), "--seed", 7, typed=typed)
    return [*played, *akq_json("review", "--last", typed=typed), *akq_json("stats")]


def assert_holds(found, recorded, where):
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), where
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    elif isinstance(recorded, float):
        # A river's replies are solved in float32, so their last digits can move.
        assert found == pytest.approx(recorded, rel=1e-4, abs=1e-6), where
    else:
        assert found == recorded, where


@pytest.mark.parametrize("name", DRILLS)
def test_a_seeded_drill_plays_as_recorded(akq_json, request, name):
    path, events = RECORDED / f"{name}.jsonl", events_of(akq_json, name)
    if request.config.getoption("--snapshot-update"):
        path.write_text("".join(f"{json.dumps(event)}\n" for event in events))
    assert_holds(events, [json.loads(line) for line in path.read_text().splitlines()], name)
