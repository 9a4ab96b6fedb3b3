"""`akq new`."""

from __future__ import annotations

import json
import shlex
import sys
from pathlib import Path

import click

from solver.errors import printable
from trainer.lines.output import print_json
from trainer.lines.shared import write_new

_STARTER = Path(__file__).parents[1] / "decks" / "starter.toml"


def write_starter(name: str, own_folder: Path, as_json: bool) -> None:
    """A bare name goes into the player's folder; anything else is a path."""
    path = Path(name)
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


def _quoted(path: Path) -> str:
    # Double quotes are the only ones that both cmd and PowerShell read.
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
