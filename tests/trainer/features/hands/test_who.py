import json

import pytest
from textual import events

from tests.trainer.features.hands.other_formats import ANN, BOB, CY, ENTRIES, log_of
from tests.trainer.features.hands.written import DEFENDED
from trainer.features.hands import asking
from trainer.features.hands.files import pasted
from trainer.features.hands.reading import hands_in, read_into
from trainer.features.hands.store import HandStore

SECOND = [each.replace("hand #1", "hand #2") for each in ENTRIES]


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "log.csv").write_text(log_of(ENTRIES + SECOND), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize(
    ("shown", "heroes"),
    [
        ([], [None, None]),
        ([f"{ANN} shows a J♥."], [2, 2]),
        ([f"{CY} shows a 2♣, 2♠."], [None, None]),
        ([f"{CY} shows a 2♣, 2♠.", f"{BOB} shows a 9♠."], [2, 2]),
    ],
)
def test_a_log_is_known_to_be_someones_only_beyond_doubt(shown, heroes):
    assert [hand.hero for hand in hands_in(pasted(log_of(ENTRIES + SECOND + shown)))] == heroes


def test_whoever_plays_a_hand_that_gives_no_cards_is_not_the_player():
    without_ann = [each.replace("@ a1", "@ d4") for each in SECOND if "Your hand" not in each]
    assert [hand.hero for hand in hands_in(pasted(log_of(ENTRIES + without_ann)))] == [2, None]


def test_with_no_terminal_it_says_to_give_a_name_and_no_hand_is_saved_twice(akq, log, home):
    def listed(*more):
        return json.loads(akq("hands", log, "--json", *more).stdout)

    assert "2 hands do not say" in (told := akq("hands", log).stderr) and "--player" in told
    needed = listed()["player_needed"]
    assert needed["hands"] == 2 and "Ann" in needed["names"]
    assert [hand["won"] for hand in listed("--player", "c-3")["hands"]] == [-4.5, -4.5]
    assert [hand["won"] for hand in listed("--player", "ANN")["hands"]] == [4.6, 4.6]
    again = listed()
    assert again["player_needed"] is None and again["added"] == 0
    assert [hand["won"] for hand in json.loads(akq("hands", "--json").stdout)["hands"]] == [4.6] * 2
    saved = b"".join(each.read_bytes() for each in home.rglob("*") if each.is_file())
    assert b"JhTh" in saved and b"Ann" not in saved and b"c-3" not in saved


def test_a_name_that_fits_nobody_is_refused(akq, log):
    result = akq("hands", log, "--player", "Anne")
    assert result.exit_code == 2 and "did you mean 'Ann'?" in result.stderr


def test_another_name_replaces_the_decisions_of_the_first(context):
    store = HandStore(context.store)
    for name, actions in (("a1", "raise call raise"), ("b2", "fold"), ("c-3", "raise bet fold")):
        (key,) = read_into(store, [pasted(log_of())], players=[name]).keys
        assert [each.action for each in store.decisions(key)] == actions.split()


def test_cards_known_only_from_being_shown_stay_out_of_the_report(akq):
    shown = [*ENTRIES, f"{ANN} shows a 10♥, J♥."]
    for day, entries, reported in ((1, [x for x in shown if "Your" not in x], 0), (2, shown, 1)):
        listed = akq("hands", "-", "--player", "Ann", "--json", typed=log_of(entries, day))
        assert json.loads(listed.stdout)["hands"][0]["cards"] == "JhTh"
        assert json.loads(akq("report", "--json").stdout)["hands"] == reported


def test_a_name_also_claims_a_hand_in_a_layout_of_lines(context):
    store, watched = HandStore(context.store), DEFENDED.replace("Dealt to Hero", "Nobody")
    question = read_into(store, [pasted(watched)]).question
    assert question.hands == 1 and question.answer(store, "hero") == 1
    (saved,), (own,) = store.hands(store.listed()), hands_in(pasted(DEFENDED))
    assert (saved.hand.hero, saved.hand.won) == (own.hero, own.won)


def test_an_import_gives_a_watched_hand_its_player(akq, log, tmp_path, monkeypatch):
    akq("hands", log, "--player", "Ann")
    (exported := tmp_path / "export.json").write_text(akq("export", "--json").stdout)
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    assert "--player" in akq("hands", log).stderr
    akq("import", str(exported))
    assert [hand["won"] for hand in json.loads(akq("hands", "--json").stdout)["hands"]] == [4.6] * 2


def test_a_terminal_is_asked_once_unless_the_answer_fits_nobody(context, monkeypatch):
    store, answers = HandStore(context.store), iter(["Zed", "3"])
    question = read_into(store, [pasted(log_of(ENTRIES + SECOND))]).question
    monkeypatch.setattr(asking, "_has_terminal", lambda: True)
    monkeypatch.setattr("click.prompt", lambda *_, **__: next(answers))
    asking.ask_who(question, store, may_ask=False)
    assert question.hands == 2
    asking.ask_who(question, store, may_ask=True)
    assert [saved.hand.won for saved in store.hands(store.listed())] == [4.6, 4.6]


@pytest.mark.slow
async def test_the_app_asks_once(launch):
    async with launch() as player:
        await player.press("g")
        player.app.post_message(events.Paste(log_of(ENTRIES + SECOND)))
        await player.settle()
        await player.settle()
        assert "Who are you?" in player.sees
        await player.press("down", "down", "down", "enter")
        await player.settle()
        store = HandStore(player.app.screen.context.store)
        assert [saved.hand.won for saved in store.hands(store.listed())] == [4.6, 4.6]
