"""The tables of the progress file, and the steps from each older format to the next."""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from functools import cache
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"AKQ!")
# Work on every row needs the indexes in the cache, and 30 MB holds those of 100,000 answers.
HOLD_INDEXES = "PRAGMA cache_size = -30000"

_FORMAT_1 = """
CREATE TABLE games (hash TEXT PRIMARY KEY, definition TEXT NOT NULL);
CREATE TABLE drills (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    deck TEXT NOT NULL,
    title TEXT NOT NULL,
    game_hash TEXT NOT NULL REFERENCES games,
    villain TEXT NOT NULL,
    seat TEXT NOT NULL,
    planned_hands INTEGER NOT NULL,
    seed TEXT NOT NULL,
    opponent TEXT NOT NULL,
    guess TEXT,
    kind TEXT NOT NULL DEFAULT 'deck',
    passed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE hands (
    drill_id TEXT NOT NULL REFERENCES drills,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    hand TEXT NOT NULL,
    villain_hand TEXT NOT NULL,
    line TEXT NOT NULL,
    won REAL NOT NULL,
    expected REAL NOT NULL,
    on_offer REAL NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (drill_id, number)
);
CREATE TABLE answers (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    drill_id TEXT NOT NULL REFERENCES drills,
    hand_number INTEGER NOT NULL,
    retry_of TEXT REFERENCES answers,
    answered_at TEXT NOT NULL,
    grade TEXT NOT NULL,
    pots_lost REAL,
    weight REAL NOT NULL,
    concept TEXT NOT NULL,
    habit TEXT,
    answer TEXT NOT NULL,
    question TEXT NOT NULL,
    verdict TEXT NOT NULL
);
CREATE TABLE cards (
    key TEXT PRIMARY KEY,
    answer_id TEXT NOT NULL REFERENCES answers,
    due REAL NOT NULL,
    schedule TEXT NOT NULL
);
CREATE INDEX first_attempts
    ON answers (drill_id, hand_number, grade, pots_lost, weight, concept, habit, retry_of)
    WHERE retry_of IS NULL;
CREATE INDEX drills_of_game ON drills (game_hash);
CREATE INDEX retries ON answers (retry_of) WHERE retry_of IS NOT NULL
"""
# docs/development.md says what each of these holds.
_FORMAT_2 = """
ALTER TABLE drills ADD COLUMN part_of TEXT;
ALTER TABLE drills ADD COLUMN mode TEXT NOT NULL DEFAULT 'play';
ALTER TABLE drills ADD COLUMN unit TEXT NOT NULL DEFAULT '';
ALTER TABLE hands ADD COLUMN scripted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN is_hinted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN utc_offset INTEGER;
ALTER TABLE answers ADD COLUMN primer INTEGER REFERENCES primers (id);
ALTER TABLE cards ADD COLUMN reviewed REAL NOT NULL DEFAULT 0;
UPDATE cards SET reviewed = min(
    due, coalesce(strftime('%s', json_extract(schedule, '$.last_review')) + 0, 0)
);
ALTER TABLE games ADD COLUMN checksum INTEGER;
ALTER TABLE drills ADD COLUMN checksum INTEGER;
ALTER TABLE hands ADD COLUMN checksum INTEGER;
ALTER TABLE answers ADD COLUMN checksum INTEGER;
ALTER TABLE cards ADD COLUMN checksum INTEGER;
CREATE TABLE primers (
    id INTEGER NOT NULL UNIQUE,
    deck TEXT NOT NULL,
    place INTEGER NOT NULL,
    content BLOB NOT NULL,
    checksum INTEGER
);
CREATE TABLE real_hands (
    key TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    played_at TEXT NOT NULL,
    big_blinds REAL NOT NULL,
    reason TEXT,
    hand TEXT NOT NULL,
    checksum INTEGER
);
CREATE TABLE gradings (
    id TEXT PRIMARY KEY,
    hand_key TEXT NOT NULL REFERENCES real_hands,
    number INTEGER NOT NULL,
    lost REAL,
    grading TEXT NOT NULL,
    checksum INTEGER
);
CREATE INDEX gradings_of_hand ON gradings (hand_key, number, id)
"""
_FORMAT_3 = """
CREATE TABLE results (
    hand_key TEXT PRIMARY KEY REFERENCES real_hands,
    id TEXT NOT NULL,
    played_at TEXT NOT NULL,
    stakes TEXT NOT NULL,
    is_tournament INTEGER NOT NULL,
    position TEXT,
    pot TEXT,
    won REAL,
    checksum INTEGER
);
CREATE TABLE decisions (
    hand_key TEXT NOT NULL REFERENCES real_hands,
    number INTEGER NOT NULL,
    street TEXT NOT NULL,
    position TEXT NOT NULL,
    pot TEXT NOT NULL,
    situation TEXT NOT NULL,
    opponent TEXT,
    cards TEXT NOT NULL,
    action TEXT NOT NULL,
    pot_size REAL NOT NULL,
    price REAL,
    won REAL,
    role TEXT,
    folds REAL,
    calls REAL,
    raises REAL,
    best TEXT,
    lost REAL,
    least_lost REAL,
    most_lost REAL,
    margin REAL,
    grade TEXT,
    reason TEXT,
    is_quick INTEGER NOT NULL,
    is_close INTEGER NOT NULL,
    game TEXT,
    line TEXT,
    checksum INTEGER,
    PRIMARY KEY (hand_key, number)
)
"""
# The statements that make each format from the one before. A new file goes through them all.
STEPS = [_FORMAT_1, _FORMAT_2, _FORMAT_3]
FORMAT_VERSION = len(STEPS)


class Layout(NamedTuple):
    definitions: frozenset[tuple[str, ...]]
    columns: Mapping[str, tuple[str, ...]]  # A table's last column is its checksum.
    defaults: Mapping[str, tuple[object, ...]]  # What an older row gets in a column that it lacks.


def identity(connection: sqlite3.Connection) -> tuple[int, int, int]:
    """Return the application id, the format, and how many tables and indexes there are."""
    application, version, objects = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    return application, version, objects


def is_empty(connection: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM drills UNION ALL SELECT 1 FROM real_hands LIMIT 1"
    return not connection.execute(query).fetchall()


def definitions(connection: sqlite3.Connection) -> frozenset[tuple[str, ...]]:
    """The SQL of each table and index, without its spacing, which is SQLite's to choose."""
    found = connection.execute("SELECT type, name, tbl_name, sql FROM sqlite_master").fetchall()
    return frozenset(tuple("".join(str(part).split()) for part in row) for row in found)


def layout() -> Layout:
    """The tables and indexes of a sound file in today's format."""
    return _layout_after(tuple(STEPS))


def columns(table: str) -> tuple[str, ...]:
    return layout().columns[table]


def bring_up_to_date(connection: sqlite3.Connection) -> None:
    """Take the steps that the file lacks. The caller begins and commits the transaction."""
    _, version, objects = identity(connection)
    for step in STEPS[version if objects else 0 :]:
        for statement in step.split(";"):
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


@cache
def _layout_after(steps: tuple[str, ...]) -> Layout:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(steps))
        names, defaults = {}, {}
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            listing = "SELECT name, coalesce(dflt_value, 'NULL') FROM pragma_table_info(?)"
            names[table], values = zip(*model.execute(listing, (table,)), strict=True)
            defaults[table] = model.execute(f"SELECT {', '.join(values)}").fetchone()
        return Layout(definitions(model), names, defaults)
