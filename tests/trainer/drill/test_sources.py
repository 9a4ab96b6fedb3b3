"""A new way to practise needs only a source: the drill, store and presenters do the rest."""

import io
import json
import random
import sys
from contextlib import closing

import pytest

from solver.game.lines import read_line
from tests.helpers import answer, costs_the_same, grade_line, grader_of, play_out
from trainer.app.sources import source_for
from trainer.decks.catalogue import load_topic
from trainer.drill.context import Options
from trainer.drill.dealing import draw_hands
from trainer.drill.drill import Drill
from trainer.drill.hand import Hand
from trainer.drill.source import Source, new_record
from trainer.lines import line_by_line
from trainer.records.tally import total
from trainer.records.villain import VillainSpec
from trainer.records.wording import rate
from trainer.store.store import Store

# Each is played as IP after a forced check, so that an exercise is one question.
WRONG = {"akq": "a", "river-overbet": "x", "arithmetic": "99"}
ROUNDS = 5
TYPED = "".join(f"{typed}\n" for typed in WRONG.values()) * ROUNDS


class Mix(Source):
    """Two decks and a quiz by turns, for ever."""

    title, length = "Mix", None

    def __init__(self, context):
        super().__init__(context)
        options = Options(seat="ip", seed=1)
        self.parts = [source_for(load_topic(name), options, context) for name in WRONG]

    def draw(self, position, report):
        return self._part(position).draw(position, report)

    def learn(self, ending):
        self._part(ending.number).learn(ending)

    def _part(self, position):
        return self.parts[(position - 1) % len(self.parts)]


class FromLine(Source):
    """Hands that have come as far as the line. The player is the seat that acts there."""

    title, noun, length = "From a line", "Hand", 12

    def __init__(self, grader, line, context):
        super().__init__(context)
        self.grader, self.state = grader, read_line(grader.start, line)
        grader.equilibrium.prepare(self.state)
        self.record = new_record(grader.deck, context, 1, self.length, VillainSpec("gto"), "oop")

    def draw(self, position, report):
        grader, state, rng = self.grader, self.state, random.Random(position)
        deal, seat = grader.deck.game.deal, state.seat
        reach = grader.responses[seat].opponent_reach(state)
        arrives = reach / grader.equilibrium.payoffs.weights[1 - seat]
        places = draw_hands(deal, rng, 1 - seat, arrives.tolist())
        return Hand(
            topic=grader.deck,
            record=self.record,
            number=position,
            grader=grader,
            seat=seat,
            index=places[seat],
            villain_index=places[1 - seat],
            state=state,
            seed=str(position),
        )


@pytest.fixture
def mixed(context):
    drill = Drill(Mix(context))
    for typed in TYPED.split():
        drill.begin(drill.draw())
        answer(drill, typed)
    return drill


@pytest.fixture
def present(monkeypatch, capsys):
    def run(source, typed, as_json):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        line_by_line.run(source, as_json)
        return capsys.readouterr().out

    return run


def wrong(drill):
    return [each for each in drill.answers if not each.is_correct]


def mistakes_in(store, drill_id):
    return {mistake.record.id: mistake.record for mistake in store.mistakes(drill_id)}


def test_an_endless_mix_is_saved_as_parts_of_one_drill(context, mixed):
    assert (mixed.is_finished, mixed.completed) == (False, 3 * ROUNDS)
    saved = context.store.stats.tallies()
    assert [each.deck for each in saved] == list(WRONG)
    assert saved[0].id == mixed.id
    assert [context.store.drill(each.id).part_of for each in saved] == [None, mixed.id, mixed.id]
    assert total(saved) == pytest.approx(mixed.tally)
    assert (mixed.tally.decisions, mixed.tally.hands) == (3 * ROUNDS, 2 * ROUNDS)


def test_the_mistakes_of_a_mix_are_found_from_any_part_and_kept_from_other_drills(context, mixed):
    parts, made = context.store.stats.tallies(), {m.id: m for m in wrong(mixed)}
    assert {each.drill.deck for each in made.values()} == set(WRONG)
    other = Drill(source_for(load_topic("arithmetic"), Options(hands=2), context))
    play_out(other, lambda _: "99")
    for part in parts:
        assert mistakes_in(context.store, part.id) == made
    assert len(mistakes_in(context.store, other.id)) == 2


def test_stats_count_a_mix_as_one_drill(mixed, akq_json):
    (stats,) = akq_json("stats")
    assert [stats["drills"], *(deck["drills"] for deck in stats["decks"])] == [1, 1, 1, 1]


def test_the_review_of_the_last_drill_takes_in_all_its_parts(context, mixed, akq_json):
    made = wrong(mixed)
    typed = "".join(f"{m.record.answer}\n" for m in context.store.mistakes(mixed.id))
    *events, summary = akq_json("review", "--last", "--hands", 99, typed=typed)
    asked = [event["deck"] for event in events if event["event"] == "decision"]
    assert sorted(asked[: len(made)]) == sorted(each.drill.deck for each in made)
    assert summary["retries"] == summary["mistakes"] == len(made)
    assert total(context.store.stats.tallies()) == pytest.approx(mixed.tally)


def test_a_mix_is_still_one_drill_after_an_export_and_import(
    context, mixed, akq, akq_json, tmp_path, monkeypatch
):
    exported = akq("export", "--format", "json").stdout_bytes
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "second"))
    assert akq_json("import", typed=exported) == [{"added": 3 * ROUNDS, "known": 0}]
    with closing(Store(tmp_path / "second")) as second:
        assert list(second.records()) == list(context.store.records())
        assert mistakes_in(second, mixed.id) == {m.id: m for m in wrong(mixed)}


def test_a_program_plays_a_mix_until_its_input_ends(context, mixed, present):
    events = list(map(json.loads, present(Mix(context), TYPED, as_json=True).splitlines()))
    names = [*["decision", "grade", "result"] * 3 * ROUNDS, "decision", "summary"]
    assert [event["event"] for event in events] == names
    assert [event["deck"] for event in events[:-2:3]] == list(WRONG) * ROUNDS
    assert [e["grade"] for e in events[1:-2:3]] == [each.verdict.grade for each in mixed.answers]
    summary = events[-1]
    assert (summary["decisions"], summary["grades"]) == (3 * ROUNDS, mixed.tally.grades)
    assert (summary["ev_lost_per_100"], summary["won"]) == (None, None)  # The pots differ.


def test_a_person_plays_a_mix_until_they_quit(context, mixed, present):
    said = present(Mix(context), f"{TYPED}q\n", as_json=False)
    assert f"\nQuestion {3 * ROUNDS + 1}. " in said
    assert "Not played" not in said and "Not answered" not in said
    assert all(f"Why: {each.verdict.why}" in said for each in mixed.answers)
    assert f"Summary: {3 * ROUNDS} questions." in said
    assert f"EV lost: {rate(mixed.tally.pots_per_100)} of the pot a hand." in said


@pytest.mark.parametrize("line", ["x b125", "b37 r100"])
def test_hands_from_a_line_are_graded_saved_and_retried_as_any_others(context, line):
    grader = grader_of("akqjt9-raises")
    drill = play_out(Drill(FromLine(grader, line, context)), lambda _: "c")
    assert [each.question.line for each in drill.answers] == [line] * 12
    assert [ending.line for ending in drill.endings] == [f"{line} c"] * 12
    reach = grader.responses[0].opponent_reach(drill.source.state)
    deal = grader.deck.game.deal
    assert all(reach[deal.index_of(1, ending.villain_hand)] for ending in drill.endings)
    for each in drill.answers:
        assert each.verdict.ev_lost == grade_line(grader, each.question.hand, f"{line} c").ev_lost
    assert context.store.stats.tallies()[0].tally == pytest.approx(drill.tally)
    worst = context.store.mistakes(drill.id)[0].record
    assert costs_the_same(context, worst)


def test_a_hand_from_a_line_is_told_from_its_start(context, present):
    said = present(FromLine(grader_of("akqjt9-raises"), "x b125", context), "f\n", as_json=False)
    assert "Hand 1 of 12. You are OOP with" in said
    assert "You check. Villain bets 125 (125%).\nPot 225" in said
