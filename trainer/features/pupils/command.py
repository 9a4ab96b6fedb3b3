"""`akq class`."""

from __future__ import annotations

import os
from pathlib import Path

import click

from solver.errors import InputError
from trainer.lines.output import json_option, print_json, warn


@click.command("class")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@json_option
def class_command(files: tuple[str, ...], as_json: bool) -> None:
    """Compare pupils' JSON exports. Your own progress is left alone.

    Each pupil writes one with `akq export --output NAME.json`, and goes by that name.
    """
    from trainer.features.pupils.printing import class_keys, print_class
    from trainer.features.pupils.pupil import Pupil, names_of, read_pupil

    paths = list({os.path.realpath(file): Path(file) for file in files}.values())
    pupils: list[Pupil] = []
    unread: list[dict[str, str]] = []
    for name, path in zip(names_of(paths), paths, strict=True):
        try:
            pupil = read_pupil(name, path)
        except InputError as error:
            warn(f"{error}. This file is left out.")
            unread.append({"file": str(path), "error": str(error)})
            continue
        for other in pupils:
            if not pupil.attempts.keys().isdisjoint(other.attempts):
                warn(f"{other.name!r} and {name!r} share answers, so they may be one pupil's.")
                break
        pupils.append(pupil)
    if not pupils:
        raise InputError("no file could be read as a pupil's export")
    if as_json:
        print_json(class_keys(pupils) | {"unread": unread})
    else:
        print_class(pupils)
