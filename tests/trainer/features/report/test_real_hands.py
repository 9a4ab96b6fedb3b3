"""From written hand histories to a leak, its hands and its drill."""

import random
import shutil

import pytest
from click.testing import CliRunner

from solver.holdem.card_text import read_combo
from solver.holdem.cards import CARDS, cell_of
from solver.preflop.game import CLASSES
from trainer.cli import main
from trainer.decks.catalogue import preflop_deck
from trainer.drill.drill import Drill
from trainer.features.preflop.spot import solved_in
from trainer.features.today.source import TodaySource

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Hero")
ENDINGS = {
    "fold": "Hero: folds\nUncalled bet ($1.50) returned to Di\nDi collected $2.50 from pot\n"
    "*** SUMMARY ***\nTotal pot $2.50 | Rake $0",
    "call": "Hero: calls $1.50\n*** FLOP *** [{}]\nHero: checks\nDi: bets $2\nHero: folds\n"
    "Uncalled bet ($2) returned to Di\nDi collected $5.25 from pot\n"
    "*** SUMMARY ***\nTotal pot $5.50 | Rake $0.25",
    "raise": "Hero: raises $7.50 to $10\nDi: folds\nUncalled bet ($7.50) returned to Hero\n"
    "Hero collected $5.50 from pot\n*** SUMMARY ***\nTotal pot $5.50 | Rake $0",
}


def history(hands, choose):
    """Hands in which the button opens, and `choose(cards, rng)` is the big blind's answer."""
    rng, texts = random.Random(0), []
    seats = "".join(f"Seat {at}: {name} ($100 in chips)\n" for at, name in enumerate(NAMES, 1))
    for number in range(hands):
        first, second, *flop = rng.sample(CARDS, 5)
        texts.append(
            f"PokerStars Hand #{7000 + number}: Hold'em No Limit ($0.50/$1.00 USD) - "
            f"2025/03/{1 + number // 20:02} 12:{number % 20:02}:00 ET\n"
            f"Table 'Vega' 6-max Seat #4 is the button\n{seats}"
            "Ed: posts small blind $0.50\nHero: posts big blind $1\n*** HOLE CARDS ***\n"
            f"Dealt to Hero [{first} {second}]\nAnn: folds\nBo: folds\nCy: folds\n"
            "Di: raises $1.50 to $2.50\nEd: folds\n"
            + ENDINGS[choose(first + second, rng)].format(" ".join(flop))
        )
    return "\n\n\n".join(texts)


@pytest.fixture(scope="module")
def folder_graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folder")
    runner = CliRunner(env={"AKQ_HOME": str(folder)})
    text = history(150, lambda cards, rng: "fold")
    assert runner.invoke(main, "hands - --grade all --street preflop", text).exit_code == 0
    return folder


@pytest.fixture
def always_folds(folder_graded, home):
    shutil.copytree(folder_graded, home, dirs_exist_ok=True)


@pytest.mark.slow
def test_a_player_who_follows_the_solution_has_no_leak(context, akq, akq_json):
    deck = preflop_deck("preflop")
    spot = solved_in(context, deck).reached(deck.choice_after("f f f r2.5bb f"))

    def choose(cards, rng):
        chances = spot.chances[:, CLASSES.index(cell_of(read_combo(cards)))]
        return rng.choices(spot.moves, chances.tolist())[0].kind

    akq("hands", "-", "--grade", "all", "--street", "preflop", typed=history(300, choose))
    (report,) = akq_json("report")
    assert (report["hands"], report["graded"], report["leaks"]) == (300, 300, [])
    assert report["decisions"] > 300 and report["is_estimate"]


@pytest.mark.slow
def test_the_command_names_the_leak_and_takes_filters_as_typed(always_folds, akq, akq_json):
    (report,) = akq_json("report", "--position", "bb", "--stakes", "NL100", "--since", "2025-3-1")
    (leak,) = report["leaks"]
    assert leak["text"].startswith("You fold the big blind to a button open 100% of the time.")
    assert (leak["position"], leak["street"], leak["times"]) == ("BB", "preflop", 150)
    assert 0 < leak["big_blinds_per_100"] <= report["table"][0]["big_blinds_per_100"] + 1e-9
    assert {int(each) for each in leak["hands"]} < set(range(7000, 7150))
    assert sum(day["won"] for day in report["over_time"]) == -150
    assert akq_json("report", "--stakes", "$0.50/$1", "--since", "2025-03-08")[0]["hands"] == 10
    assert akq_json("report", "--tournaments")[0]["hands"] == 0
    assert "Sample: 150 of 150 times." in " ".join(akq("report").stdout.split())


@pytest.mark.parametrize(
    "flag",
    ["--position=MP9", "--street=fifth", "--pot=huge", "--stakes=1/2", "--since=03/04/2025"],
)
def test_a_bad_filter_is_refused_by_name(akq, flag):
    result = akq("report", flag)
    assert result.exit_code == 2 and flag.partition("=")[2] in result.stderr


def test_an_empty_store_says_how_to_add_hands(akq):
    assert "akq hands PATH" in akq("report").stdout


@pytest.mark.slow
async def test_a_leak_leads_to_its_hands_the_explorer_and_its_drill(always_folds, launch):
    async with launch() as player:
        await player.press("g")
        assert "You fold the big blind to a button open 100%" in player.sees
        await player.press("enter", "enter")
        assert "You are BB with" in player.sees and "facing an open (BTN)" in player.sees
        await player.press("e")
        assert "BB's whole range" in player.sees
        await player.press("escape", "escape", "escape", "d")
        question = player.app.screen.drill.exercise.problem.question
        assert (question.position, question.line) == ("BB", "f f f r2.5bb f")
        await player.press("escape")
        for shown in ("Mistakes", "Mostly by folding", "You lost 150bb", "preflop fold lost"):
            await player.press("tab")
            assert shown in player.sees
        await player.press("tab", "f", "down", "down", "enter", "down", "down", "enter")
        assert "cash games, flop" in player.sees and "No hand matches" in player.sees


@pytest.mark.slow
async def test_the_report_fills_in_when_the_screen_grades(akq, launch):
    akq("hands", "-", typed=history(60, lambda cards, rng: "fold"))
    async with launch() as player:
        await player.press("g")
        assert "Press s to grade 60 decisions" in player.sees
        await player.press("s")
        await player.settle()
        assert "You fold the big blind" in player.sees


@pytest.mark.slow
def test_today_drills_the_top_leak(always_folds, context):
    source = TodaySource(context, seed=1)
    places = [at for at in range(1, source.length + 1) if "leak" in source.detail_at(at)]
    assert len(places) == 5 and "costliest leak" in source.opening[0]
    drill = Drill(source)
    drill.position = places[0] - 1
    drill.begin(drill.draw())
    assert "You fold the big blind to a button open" in drill.exercise.coaching.before
    assert drill.answer("f").question.line == "f f f r2.5bb f"
    assert any("your leak's spot" in note for note in drill.summary().notes)
