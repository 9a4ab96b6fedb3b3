"""Progress as the tables or the JSON that `akq stats` prints."""

from __future__ import annotations

import click

from trainer.drill.context import Context
from trainer.features.progress.history import leaks_of_deck
from trainer.features.puzzles.rating import CAVEAT, Ratings, puzzle_attempts, rush_best
from trainer.features.puzzles.records import RUSH, UNTIMED_RUSH
from trainer.features.today.streak import streak
from trainer.lines.json_presenter import leak_keys
from trainer.lines.output import print_json, print_table, showing_progress
from trainer.records import wording
from trainer.records.leaks import LeakReport
from trainer.records.tally import Cost, DrillTally, Habit, Tally, by_deck, total, whole_drills


def print_stats(context: Context, as_json: bool) -> None:
    drills, retries = context.store.stats.tallies(), context.store.stats.retry_count()
    concepts, habits = context.store.stats.concepts(None), context.store.stats.habits(None)
    scores, slips = context.store.stats.scores(None), context.store.stats.slips(None)
    due = context.store.due_count(context.clock())
    games = [(played, _leaks(played, context)) for played in by_deck(drills)]
    tally, ratings = total(drills), Ratings(puzzle_attempts(context.store))
    bests = [rush_best(context.store, mode) for mode in (RUSH, UNTIMED_RUSH)]
    if as_json:
        decks = [_deck_keys(played, leaks, context) for played, leaks in games]
        overall = {
            "drills": len(whole_drills(drills)),
            "retries": retries,
            "due": due,
            "streak": streak(context),
            "decks": decks,
            "concepts": [_cost_keys(each, tally) for each in concepts],
            "habits": [_cost_keys(each, tally) for each in habits],
            "questions": sum(each.times for each in scores),
            "scores": [each._asdict() for each in scores],
            "slips": [{"name": name, "times": times} for name, times in slips],
            "rating": ratings.overall if ratings.rated else None,
            "rated_puzzles": ratings.rated,
            "themes": [each._asdict() for each in ratings.themes],
            "weakest_theme": ratings.weakest,
            "rush_best": bests[0],
            "untimed_rush_best": bests[1],
        }
        print_json(_keys(tally) | overall)
        return
    if not drills:
        click.echo("No hands played yet. Type `akq` to start.")
        return
    rows = [
        (*_row(played[-1].deck, played), leaks.score if leaks else "-") for played, leaks in games
    ]
    heading = ("Deck", "Drills", "Hands", "Decisions", "Correct", "EV lost", "Leak")
    print_table([heading, *rows, (*_row("All", drills), "")], "<>>>>>>")
    click.echo("\nEV lost and leak are per cent of the pot a hand, on first attempts.")
    if any(leaks and leaks.score == "?" for _, leaks in games):
        click.echo("A leak of ? means too few hands to tell.")
    if scores:
        click.echo("A question with no EV counts as a decision, but not as a hand or in EV lost.")
    if retries:
        click.echo(f"Retries, which are not counted above: {retries:,}.")
    if due:
        click.echo(f"Due for `akq review`: {wording.count(due, 'mistake')}.")
    if days := streak(context):
        click.echo(f"Streak: {wording.count(days, 'day')} in a row.")
    _print_puzzles(ratings, *bests)
    if concepts:
        click.echo("\nWhere the EV went, in per cent of the pot a hand, over all your hands:")
        _print_costs("Concept", [(each.name, each) for each in concepts], tally)
    if habits:
        click.echo()
        _print_costs("Costliest habits", [(each.text, each) for each in habits], tally)
    if scores:
        click.echo()
        lines = [
            (name, f"{times:,}", wording.share(right / times)) for name, times, right in scores
        ]
        print_table([("Topic", "Questions", "Correct"), *lines], "<>>")
    if slips:
        click.echo()
        print_table([("Commonest slips", "Times"), *((n, f"{t:,}") for n, t in slips)], "<>")
    for played, leaks in games:
        if leaks and leaks.leaks:
            click.echo("\n".join([f"\nLeaks in {played[-1].deck_title}:", *leaks.lines]))


def _print_puzzles(ratings: Ratings, best: int, untimed_best: int) -> None:
    if ratings.rated:
        after = wording.count(ratings.rated, "puzzle")
        click.echo(f"\nYour puzzle rating is {ratings.overall}, after {after}.\n{CAVEAT}")
        rows = [
            (name, str(rating), f"{puzzles:,}", wording.share(correct / puzzles))
            for name, rating, puzzles, correct in ratings.themes
        ]
        print_table([("Theme", "Rating", "Puzzles", "Correct"), *rows], "<>>>")
    if weakest := ratings.weakest:
        click.echo(f"To work on {weakest}: akq puzzles --theme {weakest.replace(' ', '-')}")
    for score, kind in ((best, "rush"), (untimed_best, "rush without a clock")):
        if score:
            click.echo(f"Your best {kind}: {wording.count(score, 'puzzle')}.")


def _print_costs(title: str, costs: list[tuple[str, Cost | Habit]], tally: Tally) -> None:
    lines = [(wording.rate(tally.per_100(c.pots_lost)), f"{c.times:,}", name) for name, c in costs]
    print_table([("EV lost", "Decisions", title), *lines], ">><")


def _cost_keys(cost: Cost | Habit, tally: Tally) -> dict[str, object]:
    return cost._asdict() | {"pots_lost_per_100": tally.per_100(cost.pots_lost)}


def _leaks(played: list[DrillTally], context: Context) -> LeakReport | None:
    with showing_progress() as report:
        return leaks_of_deck(played, context, report)


def _deck_keys(
    played: list[DrillTally], leaks: LeakReport | None, context: Context
) -> dict[str, object]:
    last, results = played[-1], context.store.stats.results([each.game_hash for each in played])
    keys: dict[str, object] = {
        "name": last.deck,
        "kind": last.kind,
        "title": last.deck_title,
        "drills": len(whole_drills(played)),
        "passed": any(drill.passed for drill in played),
        **_keys(total(played)),
    }
    if leaks is None and not total(played).hands:
        keys["pots_lost"] = None
    won = leaks and sum(won for _, won, _, _ in results)
    expected = leaks and sum(expected for _, _, expected, _ in results)
    return keys | leak_keys(leaks) | {"won": won, "expected": expected}


def _keys(tally: Tally) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "decisions": tally.decisions,
        "grades": tally.grades,
        "pots_lost": tally.pots_lost,
        "pots_lost_per_100": tally.pots_per_100,
    }


def _row(name: str, drills: list[DrillTally]) -> tuple[str, ...]:
    tally = total(drills)
    accuracy = "-" if tally.accuracy is None else wording.share(tally.accuracy)
    lost = "-" if tally.pots_per_100 is None else wording.rate(tally.pots_per_100)
    count = len(whole_drills(drills))
    return name, f"{count:,}", f"{tally.hands:,}", f"{tally.decisions:,}", accuracy, lost
