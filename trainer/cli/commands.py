"""Arguments and flags. Each command imports what it needs, so that the app starts quickly."""

from __future__ import annotations

import difflib
import gc
import io
import math
import sys
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from solver.errors import InputError
from solver.game.holdem_deal import DEFAULT_TARGETS
from solver.game.toy_deal import ToyDeal
from trainer.cli.output import json_option, print_json, print_table, warn
from trainer.decks.catalogue import Quiz, quizzes
from trainer.decks.deck import (
    DEFAULT_HANDS,
    MOST_HANDS,
    SEAT_CHOICES,
    Deck,
    load_deck,
    own_decks,
)
from trainer.drills.course import Listed, ladder
from trainer.drills.options import Context, Options
from trainer.folders import Folders
from trainer.records.villain import BLURBS, GTO
from trainer.store.store import Store
from trainer.terminal import has_terminal

if TYPE_CHECKING:
    from trainer.ui.app import TrainerApp


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly.
        except OSError as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            ctx.exit(130)


_deck = click.argument("deck_name", metavar="DECK")
_plain = click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
_villain = click.option(
    "--villain",
    metavar="NAME",
    help=f"The opponent: {', '.join(BLURBS)}, or one that the deck defines.  [default: gto]",
)
_strength = click.option(
    "--strength",
    type=click.IntRange(1, 100),
    metavar="PCT",
    callback=lambda _context, _option, percent: percent and percent / 100,
    help="How far a flawed villain goes, 1 to 100.  [default: 50, or 100 for honest]",
)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="akq-trainer", prog_name="akq")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A poker theory trainer. With no command, it opens in the terminal.

    DECK is a built-in name (see `akq decks`) or the path of a TOML file.
    """
    if ctx.invoked_subcommand is None:
        _run_app("akq play akq", None)


@main.command()
@_deck
@click.option(
    "--seat",
    type=click.Choice(SEAT_CHOICES, case_sensitive=False),
    help="Your seat.  [default: the deck's]",
)
@_villain
@_strength
@click.option(
    "--hands",
    type=click.IntRange(1, MOST_HANDS),
    help=f"The length of the drill.  [default: the deck's, or {DEFAULT_HANDS}]",
)
@click.option("--seed", type=int, help="Fixes the cards dealt.")
@click.option("--roll", is_flag=True, help="Show a random number with each decision, to mix by.")
@click.option("--focus", is_flag=True, help="Deal more close decisions, and those you get wrong.")
@click.option("--guess", is_flag=True, help="With --json: ask who the mystery villain was.")
@_plain
@json_option
def play(
    deck_name: str,
    seat: str | None,
    villain: str | None,
    strength: float | None,
    hands: int | None,
    seed: int | None,
    roll: bool,
    focus: bool,
    guess: bool,
    plain: bool,
    as_json: bool,
) -> None:
    """Play a drill: a deck, or arithmetic, all-in, defend-preflop or defend-flop."""
    if quiz := quizzes().get(deck_name.lower()):
        for_decks = {"seat": seat, "villain": villain, "strength": strength}
        for name, value in (for_decks | {"roll": roll, "focus": focus, "guess": guess}).items():
            if value:
                raise InputError(f"--{name} is for decks; {quiz.name} takes --hands and --seed")
        _play_quiz(quiz, hands, seed, plain, as_json)
        return
    deck = _load_deck(deck_name)
    if focus and deck.seed is not None:
        raise InputError(f"--focus would change the deals that {deck.name} fixes with its seed")
    options = Options(
        seat=seat or deck.seat,
        hands=hands or deck.hands,
        villain=deck.villain_named(deck.villain if villain is None else villain),
        seed=deck.seed if seed is None else seed,
        strength=strength,
        rolls=roll,
        focus=focus,
        may_change_seat=seat is None,
    )
    if plain or as_json:
        from trainer.cli.line_by_line import play_drill

        play_drill(deck, options, _open_context(), as_json, asks_guess=guess or not as_json)
    else:
        _run_app(f"akq play {deck_name}", lambda app: app.start_drill(deck, options))


@main.command()
@click.option("--last", is_flag=True, help="The mistakes of the last drill, due or not.")
@click.option("--all", "everything", is_flag=True, help="The costliest mistakes, due or not.")
@_plain
@json_option
def review(last: bool, everything: bool, plain: bool, as_json: bool) -> None:
    """Retry the mistakes that are due, costliest first."""
    context = _open_context()
    drills = context.store.stats.tallies() if last else []
    drill_id, only_due = drills[-1].id if drills else None, not (last or everything)
    mistakes = context.store.mistakes(drill_id)
    asked = context.store.due(context.clock()) if only_due else mistakes
    if not mistakes and not as_json:
        click.echo("No mistakes to review.")
    elif plain and not (asked or as_json):
        click.echo("Nothing is due. `akq review --all --plain` has the earlier mistakes.")
    elif plain or as_json:
        from trainer.cli.line_by_line import retry_mistakes

        retry_mistakes(asked, context, as_json)
    else:
        _run_app("akq review", lambda app: app.open_review(drill_id, deals_due=only_due))


@main.command()
@_deck
def explore(deck_name: str) -> None:
    """Walk a deck's solution, and try other frequencies."""
    deck = _load_deck(deck_name)
    _run_app(f"akq solve {deck_name}", lambda app: app.explore(deck), flag="")


@main.command()
@click.argument("name", default="my-deck")
@json_option
def new(name: str, as_json: bool) -> None:
    """Write a commented deck to start from: to a path, or by name into your own folder."""
    from trainer.cli.new_deck import write_starter

    write_starter(name, Folders.from_environment().decks, as_json)


@main.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    default="csv",
    show_default=True,
)
@json_option
def export(form: str, as_json: bool) -> None:
    """Print every saved decision."""
    from trainer.cli.export import print_export

    print_export(_open_context().store, as_json or form == "json")


@main.command("import")
@click.argument("file", type=click.File("rb"), default="-")
@json_option
def import_(file: BinaryIO, as_json: bool) -> None:
    """Merge a JSON export into your progress. What is already there is left alone."""
    if file.isatty():
        raise InputError("name the file that `akq export --format json` wrote")
    from trainer.drills.exported import read_export

    export = read_export(file.read(), getattr(file, "name", "standard input"))
    store = _open_context().store
    added = store.merge(export.answers, export.drills)
    if not store.health.is_saving:
        raise click.ClickException("nothing was imported, as progress cannot be saved")
    known = len(export.answers) - added
    if as_json:
        print_json({"added": added, "known": known})
    else:
        click.echo(f"Answers added: {added:,}. Already here: {known:,}.")


@main.command()
@json_option
def decks(as_json: bool) -> None:
    """List the built-in decks and quizzes, in the order of the course, and your own."""
    own, problems = own_decks(Folders.from_environment().decks)
    for problem in problems:
        warn(problem)
    listed: list[tuple[int | None, Listed]] = [*ladder(), *((None, deck) for deck in own)]
    if as_json:
        print_json(
            [
                {"name": each.name, "title": each.title, "tagline": each.tagline}
                | {"kind": "quiz" if isinstance(each, Quiz) else "deck", "step": step}
                for step, each in listed
            ]
        )
    else:
        rows = [(each.name, each.title, each.tagline) for _, each in listed]
        print_table([("Name", "Title", "Lesson"), *rows], "<<<")


@main.command()
@_deck
@click.option(
    "--target",
    type=float,
    metavar="PCT",
    help="Exploitability to reach, in per cent of the pot.  "
    f"[default: {100 * ToyDeal.default_target:g}, "
    f"or {100 * DEFAULT_TARGETS['river']:g} for a river]",
)
@json_option
def solve(deck_name: str, target: float | None, as_json: bool) -> None:
    """Solve a deck afresh and print its strategies."""
    if target is not None and not 0 < target < math.inf:
        raise InputError(f"--target must be a number above 0, not {target:g}")
    deck = _load_deck(deck_name)
    gc.disable()  # Going over all that numba has loaded would take a quarter of the wait.
    try:
        from trainer.cli.solving import solve_and_print

        solve_and_print(deck, target or 100 * deck.game.deal.default_target, as_json)
    finally:
        gc.freeze()
        gc.enable()


@main.command()
@_deck
@click.option("--hand", required=True, help="The hand of the seat that acts last: K, or AhKh.")
@click.option("--line", required=True, help='The actions from the start, such as "x b100".')
@_villain
@_strength
@json_option
def grade(
    deck_name: str, hand: str, line: str, villain: str | None, strength: float | None, as_json: bool
) -> None:
    """Grade the last action of a line. Saves nothing."""
    deck = _load_deck(deck_name)
    villain = deck.villain_named(GTO if villain is None else villain)
    from trainer.cli.line_by_line import grade_and_print

    grade_and_print(deck, villain, strength, hand, line, as_json)


@main.command()
@json_option
def stats(as_json: bool) -> None:
    """Show your progress."""
    from trainer.cli.stats import print_stats

    print_stats(_open_context(), as_json)


def _play_quiz(quiz: Quiz, hands: int | None, seed: int | None, plain: bool, as_json: bool) -> None:
    if plain or as_json:
        from trainer.cli.quizzing import play_quiz
        from trainer.drills.quiz_source import QuizDrill

        play_quiz(QuizDrill(quiz, _open_context(), hands, seed), as_json)
    else:
        _run_app(f"akq play {quiz.name}", lambda app: app.start_quiz(quiz, hands, seed))


def _load_deck(reference: str) -> Deck:
    if (name := reference.lower()) in quizzes():
        raise InputError(f"{name} is a quiz, with no betting tree; try `akq play {name}`")
    try:
        deck = load_deck(reference, Folders.from_environment().decks)
    except InputError as error:
        near = difflib.get_close_matches(name, quizzes(), n=1, cutoff=0.7)
        if near and str(error).startswith("no deck"):
            raise InputError(f"nothing is named {reference!r}; did you mean {near[0]!r}?") from None
        raise
    for warning in deck.warnings:
        warn(warning)
    return deck


def _open_context() -> Context:
    folders = Folders.from_environment()
    store = click.get_current_context().with_resource(closing(Store(folders.data)))
    store.health.listen(warn)
    return Context(folders, store)


def _run_app(
    command: str, opening: Callable[[TrainerApp], object] | None, flag: str = " --plain"
) -> None:
    """`command`, with `flag`, is the one to suggest where there is no terminal."""
    if not has_terminal():
        raise InputError(f"the full-screen trainer needs a terminal; try `{command}{flag}`")
    gc.disable()  # Collecting slows the launch. The app turns it on again once it has loaded.
    from trainer.ui.launch import run_app

    run_app(opening)
