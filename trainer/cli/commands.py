"""The commands that work on any deck. Each imports numpy only if it needs it."""

from __future__ import annotations

import json
import math
import os
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from solver.errors import InputError, printable
from solver.game.holdem_deal import DEFAULT_TARGETS
from solver.game.toy_deal import ToyDeal
from solver.words import listing
from trainer.app.sources import source_for
from trainer.decks.catalogue import (
    course,
    entry_of,
    load_topic,
    other_flops,
    other_tables,
    own_entries,
)
from trainer.decks.deck import DEFAULT_HANDS, MOST_HANDS
from trainer.decks.holdem import ALL_FLOPS, FULL_TABLE, PREFLOP, STREETS
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Options
from trainer.features.preflop.situations import SITUATIONS, situation_named
from trainer.folders import Folders
from trainer.lines.output import json_option, print_json, print_table, warn
from trainer.lines.shared import (
    deck_argument,
    deck_named,
    open_app,
    plain_option,
    play_by_line,
    warned,
    write_new,
)
from trainer.records.villain import BLURBS, GTO
from trainer.ui.destinations import Play

_STARTER = Path(__file__).parents[1] / "decks" / "starter.toml"
_MOST_THREADS = 1024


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


@click.command()
@deck_argument
@click.option(
    "--seat",
    metavar="SEAT",
    callback=lambda _context, _option, seat: seat and seat.lower(),
    help="oop, ip or alternate; before the flop, a position such as BTN.  [default: the deck's]",
)
@_villain
@_strength
@click.option(
    "--hands",
    type=click.IntRange(1, MOST_HANDS),
    help=f"The length of the drill.  [default: the deck's, or {DEFAULT_HANDS}]",
)
@click.option("--seed", type=int, help="Fixes the cards dealt.")
@click.option(
    "--roll", "rolls", is_flag=True, help="Show a random number with each decision, to mix by."
)
@click.option("--focus", is_flag=True, help="Deal more close decisions, and those you get wrong.")
@click.option(
    "--from", "line", metavar="LINE", help='Start every hand after this line, such as "x b50".'
)
@click.option("--only", metavar="HANDS", help="Deal you only these: cards, a range or classes.")
@click.option(
    "--situation",
    metavar="NAME",
    callback=lambda _context, _option, name: None if name is None else situation_named(name),
    help=f"Before the flop: {listing([*SITUATIONS])}.",
)
@click.option("--against", metavar="SEAT", help="Before the flop: the last raiser's position.")
@click.option(
    "--street",
    type=click.Choice((PREFLOP, *STREETS), case_sensitive=False),
    help="In holdem: play only this street.",
)
@click.option(
    "--pot",
    metavar="KIND",
    help="In holdem: single-raised, three-bet or four-bet; or one pot, such as btn-bb or sb-bb.",
)
@click.option("--guess", is_flag=True, help="With --json: ask who the mystery villain was.")
@plain_option
@json_option
def play(deck_name: str, guess: bool, plain: bool, as_json: bool, **chosen: Any) -> None:
    """Play a drill: a deck, table, holdem, arithmetic, all-in, defend-preflop or defend-flop."""
    topic = warned(load_topic(deck_name, Folders.from_environment().decks))
    options = Options(**chosen)
    given = {name: chosen[name] for name in ("seat", "villain", "strength", "only", "street")}
    given |= {"pot": options.pot is not None, "from": options.line is not None}
    given |= {"roll": options.rolls, "focus": options.focus, "guess": guess}
    for name, value in given.items():
        if value and name not in topic.options:
            taken = listing([f"--{each}" for each in topic.options], "and")
            whose = ALL_FLOPS.name if name in ("street", "pot") else "decks"
            whose = (
                "decks that are not preflop"
                if topic.kind == "preflop" and whose == "decks"
                else whose
            )
            whose = "decks of one game" if topic.kind == "deck" and whose == "decks" else whose
            raise InputError(f"--{name} is for {whose}; {topic.name} takes {taken}")
    options.check(topic)
    if plain or as_json:
        make = partial(source_for, topic, options)
        play_by_line(make, as_json, asks_guess=guess or not as_json)
    else:
        open_app(f"akq play {deck_name}", Play(topic, options))


@click.command()
@click.argument("name", default="my-deck")
@json_option
def new(name: str, as_json: bool) -> None:
    """Write a commented deck to start from: to a path, or by name into your own folder."""
    path, own_folder = Path(name), Folders.from_environment().decks
    if path.name == name and not path.suffix:
        path = own_folder / f"{name or 'my-deck'}.toml"
    title = json.dumps(printable(path.stem), ensure_ascii=False)
    content = _STARTER.read_bytes().replace(b'"My deck"', title.encode())
    write_new(path, content, makes_folder=path.parent == own_folder)
    if as_json:
        print_json({"path": str(path)})
        return
    where = " It also shows under Decks." if path.parent == own_folder else ""
    click.echo(printable(f"Wrote {path}.{where}\nEdit it, then: akq play {_quoted(path)}"))


@click.command()
@json_option
def decks(as_json: bool) -> None:
    """List the built-in decks and quizzes, the course's first, and then your own."""
    own, problems = own_entries(Folders.from_environment().decks)
    for problem in problems:
        warn(problem)
    mixed = map(entry_of, (FULL_TABLE, ALL_FLOPS))
    listed = [*course(), *other_tables(), *mixed, *other_flops(), *own]
    keys = ("name", "title", "tagline", "kind", "step")
    if as_json:
        print_json([{key: getattr(entry, key) for key in keys} for entry in listed])
    else:
        rows = [(entry.name, entry.title, entry.tagline) for entry in listed]
        print_table([("Name", "Title", "Lesson"), *rows], "<<<")


@click.command()
@deck_argument
@click.option(
    "--target",
    type=float,
    metavar="PCT",
    help="Exploitability to reach, in per cent of the pot.  "
    f"[default: {100 * ToyDeal.default_target:g}, "
    + ", ".join(f"{100 * share:g} for a {street}" for street, share in DEFAULT_TARGETS.items())
    + "]",
)
@click.option(
    "--threads",
    type=click.IntRange(1, _MOST_THREADS),
    metavar="N",
    help="For a turn or a flop. The result is the same with any number.  [default: all cores]",
)
@json_option
def solve(deck_name: str, target: float | None, threads: int | None, as_json: bool) -> None:
    """Solve a deck afresh and print its strategies."""
    if target is not None and not 0 < target < math.inf:
        raise InputError(f"--target must be a number above 0, not {target:g}")
    deck = deck_named(deck_name)
    if isinstance(deck, PreflopDeck):
        from trainer.features.preflop.printing import print_solution

        print_solution(deck, target, as_json)
        return
    from trainer.cli.solving import solve_and_print

    target = target or 100 * deck.game.deal.default_target
    solve_and_print(deck, target, threads or os.cpu_count() or 1, as_json)


@click.command()
@deck_argument
@click.option("--hand", required=True, help="The hand of the seat that acts last: K, AhKh or AKs.")
@click.option("--line", required=True, help='The actions from the start, such as "x b100".')
@click.option(
    "--as-played",
    is_flag=True,
    help="Put the line's sizes in the tree and the hand in its range, and solve that game.",
)
@_villain
@_strength
@json_option
def grade(deck_name: str, villain: str | None, **asked: Any) -> None:
    """Grade the last action of a line. Saves nothing."""
    deck = deck_named(deck_name)
    if isinstance(deck, PreflopDeck):
        from trainer.features.preflop.printing import print_grade

        if asked["as_played"] or asked["strength"] or (villain or GTO).lower() != GTO:
            raise InputError("--villain, --strength and --as-played are not for preflop decks")
        print_grade(deck, asked["hand"], asked["line"], asked["as_json"])
        return
    villain = deck.villain_named(GTO if villain is None else villain)
    from trainer.cli.grading import grade_and_print

    grade_and_print(deck, villain, **asked)


def _quoted(path: Path) -> str:
    # Double quotes are the only ones that both cmd and PowerShell read.
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
