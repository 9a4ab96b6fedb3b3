"""A discovery in the line modes and in the app: when it is played, and that it saves no answer."""

import pytest

from trainer.features.discoveries.discovery import is_due


def kinds(events):
    return [event["event"] for event in events]


def test_a_program_meets_no_discovery_unless_it_asks(akq, akq_json, home):
    assert kinds(akq_json("course", "akq", typed="x\n"))[:3] == ["decision", "grade", "result"]
    plain = akq("course", "akq", "--plain", typed="x\n").stdout
    assert "add --discover" in plain and "First, find it out" not in plain
    assert is_due(home, "akq")


def test_json_tries_each_setting_and_then_plays_the_step(akq_json, home, context):
    events = akq_json("course", "akq", "--discover", typed="10\n45\n40%\nKing\n2\n")
    assert kinds(events) == [
        *("discovery", "reading", "discovery", "error", "discovery", "reading"),
        *("discovery", "reading", "discovery", "reading", "decision", "summary"),
    ]
    readings = [event for event in events if event["event"] == "reading"]
    assert [each["found"] for each in readings] == [False, True, True, True]
    assert readings[1]["bars"]["king"] == pytest.approx(3 / 7, abs=1e-4)
    assert events[-1]["decisions"] == 0 and not list(context.store.records())
    assert not is_due(home, "akq") and is_due(home, "price")


def test_plain_can_skip_to_the_lesson_or_quit(akq, home):
    left = akq("course", "akq", "--plain", "--discover", typed="q\n").stdout
    assert "Summary" in left and "Hand" not in left and is_due(home, "akq")
    skipped = akq("course", "akq", "--plain", "--discover", typed="100\nskip\n").stdout
    assert "Go lower" in skipped and "Check the king" in skipped and not is_due(home, "akq")


def test_it_cannot_go_with_the_tests_alone(akq):
    result = akq("course", "akq", "--plain", "--discover", "--test")
    assert result.exit_code == 2 and "--discover" in result.stderr


@pytest.mark.slow
async def test_the_app_plays_it_once_and_again_on_request(launch, context):
    async with launch(discovers=True) as player:
        await player.press("n")
        assert "Question 1/2" in player.sees and "always folds" in player.sees
        await player.press("right", "enter", "space")
        assert "Go higher" in player.sees and "Question 1/2" in player.sees
        await player.press("right", "right", "enter")
        assert "✓ 3 in 9" in player.sees
        await player.press("enter", *["right"] * 6, "enter", "space")
        assert "To pass" in player.sees
        await player.press("enter", "escape", "n")
        assert "To pass" in player.sees
        await player.press("d")
        assert "Question 1/2" in player.sees
        await player.press("escape", "enter")
        assert "Your turn" in player.sees
    assert not list(context.store.records())


@pytest.mark.slow
async def test_a_prediction_hides_the_picture_until_it_is_made(launch):
    async with launch(discovers=True) as player:
        await player.pick("price")
        await player.press("space", "right", "right", "enter", "space", "right")
        assert "Shown once you answer" in player.sees and "always folds" not in player.sees
        await player.press("enter")
        assert "always folds" in player.sees and "Go higher" in player.sees
