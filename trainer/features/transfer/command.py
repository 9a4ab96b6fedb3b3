"""`akq export`, `akq import` and `akq reset`: moving all progress out, in or aside."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from solver.errors import InputError
from solver.files import as_text, replacing
from solver.words import trimmed
from trainer.features.hands.store import HandStore, insert_saved
from trainer.lines.output import json_option, print_json
from trainer.lines.shared import open_context
from trainer.records.answer import AnyAnswer, HandRecord
from trainer.records.wording import count
from trainer.store.merging import Batch
from trainer.store.schema import FORMAT_VERSION
from trainer.store.store import FILE_NAME, Store

COLUMNS = (
    *("id", "time", "drill", "deck", "title", "villain", "hand_number", "seat", "hand", "line"),
    *("pot", "to_call", "action", "ev", "best", "best_ev", "ev_lost", "pots_lost", "grade"),
    *("concept", "first_attempt", "weight", "villain_hand", "won", "why", "kind", "question"),
    "time_utc",
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


class _Outline(msgspec.Struct):
    """The fields of a JSON export's entry that say what it is."""

    id: str = ""
    kind: str = ""
    format: int = 0


CSV_HEADER = re.compile(r"pots.?lost.*first.?attempt", re.IGNORECASE)
_OUTLINES = msgspec.json.Decoder(_Outline)


@click.command("export")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="[default: csv, or json for a FILE that ends in .json]",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="-",
    metavar="FILE",
    help="Write it to this file instead.",
)
@click.option(
    "--force", is_flag=True, help="Replace FILE even if it holds answers that this export lacks."
)
@json_option
def export_command(form: str | None, output: Path, force: bool, as_json: bool) -> None:
    """Print every saved decision."""
    context = open_context()
    if output.resolve() == (context.folders.data / FILE_NAME).resolve():
        raise InputError("is your progress itself; choose another name", file=output)
    context.store.database.check()
    is_json = as_json or (form or output.suffix.lower().lstrip(".")) == "json"
    parts = _json_parts(context.store) if is_json else [_csv(context.store)]
    if str(output) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(parts)
        return
    try:
        if output.is_file() and not force:
            _refuse_to_lose(output, context.store, is_json)
        _write(output, parts)
    except OSError as error:
        raise InputError(f"could not be written: {error.strerror}", file=output) from None


@click.command("import")
@click.argument("file", type=click.File("rb"), default="-")
@json_option
def import_command(file: BinaryIO, as_json: bool) -> None:
    """Merge a JSON export into your progress. What is already there is left alone."""
    if file.isatty():
        raise InputError("name the file that `akq export --format json` wrote")
    from trainer.features.hands.exported import read_saved_hand
    from trainer.features.transfer.importing import read_export

    store, source = open_context().store, getattr(file, "name", "standard input")
    with closing(Batch()) as batch:

        def add_hand(hand: msgspec.Raw) -> None:
            insert_saved(batch.connection, read_saved_hand(hand))

        try:
            answers, known = read_export(file, source, batch, add_hand, store.has_first_attempt)
        except InputError as error:
            error.cause += "; nothing was imported" * bool(error.key)
            raise
        except sqlite3.OperationalError as error:
            cause = f"nothing was imported, as a temporary file failed: {error}"
            raise click.ClickException(cause) from None
        before, added = HandStore(store).count(), store.merge(batch)
    hands = HandStore(store).count() - before
    if not store.is_saving:
        raise click.ClickException("nothing was imported, as progress cannot be saved")
    if as_json:
        own = {"hands_added": hands} if known else {}
        print_json({"added": added, "known": answers - added} | own)
    else:
        click.echo(f"Answers added: {added:,}. Already here: {answers - added:,}.")
        if known:
            click.echo(f"Your own hands added: {hands:,}. Already here: {known - hands:,}.")


@click.command("reset")
@json_option
def reset_command(as_json: bool) -> None:
    """Start afresh, keeping a copy of your progress.

    Your decks and ranges stay as they are.
    """
    store = open_context().store
    answers, hands = len(store.answer_ids()), HandStore(store).count()
    kept = store.database.reset()  # It asks for no confirmation, since nothing is deleted.
    if as_json:
        print_json({"copy": kept and str(kept), "answers": answers, "own_hands": hands})
    elif kept:
        held = count(answers, "answer") + (f" and {hands:,} of your own hands" if hands else "")
        click.echo(f"Your progress starts afresh. The old progress, with {held}, is kept as {kept}")
        click.echo(f"To go back, quit akq and copy that file into {kept.parent.parent}")
    else:
        click.echo("There is no progress to reset.")


def _refuse_to_lose(path: Path, store: Store, is_json: bool) -> None:
    """Raise if the file is an export that holds answers or hands which the new one would lack."""
    advice = "It was left as it is. Choose another name, or add --force to replace it"
    try:
        answers, hands, was_json = _exported_in(path)
    except (ValueError, csv.Error, RecursionError):
        cause = "may be an export, but cannot be read to its end to see what it holds"
        raise InputError(f"{cause}. {advice}", file=path) from None
    saved = store.answer_ids()
    answers -= saved if was_json else {*map(_cell, saved)}
    hands -= {*HandStore(store).listed()} if is_json else set()
    lost = [count(len(answers), "answer")] if answers else []
    lost += [f"{len(hands):,} of your own hands"] if hands else []
    if lost:
        if was_json and (answers or is_json):
            advice += ", or first add what it holds to your progress with `akq import`"
        raise InputError(f"holds {' and '.join(lost)} that this export lacks. {advice}", file=path)


def _exported_in(path: Path) -> tuple[set[object], set[object], bool]:
    """The ids of a file's answers and own hands, and whether it is JSON. Other files have none."""
    from trainer.features.transfer.json_entries import entries

    answers, hands = set[object](), set[object]()
    with as_text(path.open("rb"), "replace", newline="") as lines:
        is_json = lines.read(4096).lstrip().startswith("[")
        if is_json:
            with path.open("rb") as file:
                for entry in map(_OUTLINES.decode, entries(file)):
                    if entry.format:
                        (hands if entry.kind == "real-hand" else answers).add(entry.id)
            return answers, hands, is_json
        # A spreadsheet may have saved it again, with another delimiter and rows above the header.
        lines.seek(0)
        if header := next(filter(CSV_HEADER.search, lines), "").lower():
            rows = csv.DictReader(chain([header], lines), delimiter=max(",;\t", key=header.count))
            rows.fieldnames = [name.strip() for name in rows.fieldnames or ()]
            answers = {row.get("id", "no id") for row in rows if row.get("grade", "?")}
    return answers, hands, is_json


def _write(path: Path, parts: Iterable[bytes]) -> None:
    """Write an export. An earlier file is replaced only by a whole one, and keeps its mode."""
    if path.exists() and not path.is_file():  # It is a pipe or a device.
        with path.open("wb") as file:
            file.writelines(parts)
        return
    path = path.resolve()
    with replacing(path) as partial, partial.open("wb") as file:
        if path.exists():
            with suppress(OSError, AttributeError):  # Not everyone may do this, nor can Windows.
                os.chown(partial, -1, path.stat().st_gid)
                os.chown(partial, path.stat().st_uid, -1)
            shutil.copymode(path, partial)
        file.writelines(parts)
        file.flush()
        os.fsync(file.fileno())


def _json_parts(store: Store) -> Iterator[bytes]:
    yield b"["
    for number, whole in enumerate(_json_entries(store)):
        yield (b",\n" if number else b"") + _as_ascii(msgspec.json.encode(whole))
    yield b"]\n"


def _json_entries(store: Store) -> Iterator[dict[str, object]]:
    for number, (record, ending) in enumerate(store.records()):
        whole = _row(record, ending) | {"record": record, "ending": ending}
        yield whole | {"format": FORMAT_VERSION} | ({} if number else {"drills": store.extras()})
    empty = dict.fromkeys((*COLUMNS, "record", "ending"))
    for entry in HandStore(store).hands(HandStore(store).listed()):
        named = {"id": entry.hand.key, "title": entry.hand.title, "kind": "real-hand"}
        yield empty | named | {"format": FORMAT_VERSION, "real_hand": entry}


def _as_ascii(encoded: bytes) -> bytes:
    """Escape everything that is not ASCII, so that no shell or code page can garble it."""
    if encoded.isascii():
        return encoded
    return re.sub(rb"[\x80-\xff]+", lambda run: json.dumps(run[0].decode())[1:-1].encode(), encoded)


def _csv(store: Store) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, _row(*saved).values()) for saved in store.records())
    # Without the mark, spreadsheets misread accents; with it, some programs misread the header.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _row(record: AnyAnswer, ending: HandRecord | None) -> dict[str, object]:
    """An answer's cells. Those that its kind of question lacks, such as an EV, are empty."""
    verdict, drill, ending = record.verdict, record.drill, None if record.retry_of else ending
    return dict.fromkeys(COLUMNS) | {
        "id": record.id,
        "time": f"{record.answered_at:%Y-%m-%d %H:%M:%S}",
        "time_utc": f"{record.answered_at:%Y-%m-%dT%H:%M:%S}Z",
        "drill": drill.id,
        "deck": drill.deck,
        "title": drill.title,
        "villain": drill.opponent.true_name or None,
        "hand_number": record.hand_number,
        "ev_lost": verdict.ev_lost,
        "pots_lost": verdict.pots_lost,
        **record.question.columns(record.any_verdict, record.answer),
        "grade": verdict.grade,
        "concept": verdict.concept,
        "first_attempt": record.retry_of is None,
        "weight": record.weight,
        "villain_hand": ending and ending.villain_hand,
        "won": ending and ending.won,
        "why": verdict.why,
        "kind": record.question.kind,
    }


def _cell(value: object) -> object:
    if isinstance(value, float):
        return trimmed(value, 8)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
