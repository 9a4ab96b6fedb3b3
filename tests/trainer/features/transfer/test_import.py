import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from solver.errors import InputError
from trainer.cli import main
from trainer.features.transfer import importing as reading
from trainer.features.transfer import json_entries
from trainer.features.transfer.importing import read_export
from trainer.store.merging import Batch
from trainer.store.store import FILE_NAME, Store


def dump(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        tables = ("games", "drills", "hands", "answers", "cards")
        return {
            each: sorted(connection.execute(f"SELECT * FROM {each}"), key=str) for each in tables
        }


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The folder of a first machine, with its export in it."""
    folder = tmp_path_factory.mktemp("first")

    def akq(command, typed=""):
        result = CliRunner(env={"AKQ_HOME": str(folder)}).invoke(main, f"{command} --json", typed)
        assert result.exit_code == 0, result.stderr
        return result.stdout_bytes

    akq("play akq --seat oop --hands 12 --seed 1", "c\n" * 12)
    akq("play river-catch --hands 4 --seed 1", "f\n" * 4)
    akq("play all-in --hands 2 --seed 1", "c\nc\n")
    akq("review", "f\n")
    with closing(Store(folder)) as store:
        store.save_pass(store.stats.tallies()[0].id)
    (folder / "export.json").write_bytes(akq("export"))
    return folder


@pytest.fixture
def exported(first, tmp_path):
    return Path(shutil.copy(first / "export.json", tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_progress_moves_whole_and_twice_changes_nothing(akq_json, exported, first, home, encoding):
    entries = len(json.loads(exported.read_bytes()))
    exported.write_text(exported.read_text("utf-8"), encoding)
    assert akq_json("import", exported) == [{"added": entries, "known": 0}]
    assert dump(home) == dump(first)
    assert len(dump(first)["hands"]) > entries  # Some hands had no decision.
    assert akq_json("import", exported) == [{"added": 0, "known": entries}]
    assert dump(home) == dump(first)


def test_two_histories_merge_in_order_of_time(akq_json, exported, home):
    akq_json("play", "kuhn", "--seat", "oop", "--hands", 1, typed="b50\n")
    akq_json("import", exported)
    with closing(Store(home)) as store:
        assert [each.deck for each in store.stats.tallies()] == [
            "akq",
            "river-catch",
            "all-in",
            "kuhn",
        ]
        times = [record.answered_at for record, _ in store.records()]
    assert times == sorted(times)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "id,time\r\n", "is not the JSON"),
        (lambda text: text[:-50], "is not the JSON"),
        (lambda text: "[1]", "entry 1"),
        (lambda text: re.sub(r'"format":\d+', '"format":99', text), "newer akq"),
        (lambda text: text.replace('"answer":"f"', '"answer":"x"'), "no check is allowed"),
        (lambda text: text.replace('"best_index":', '"best_index":9'), "does not list"),
        (lambda text: text.replace('"retry_of":"', '"retry_of":"0'), "entry 6: it is a retry"),
        (lambda text: text + "[]", "more after"),
        (lambda text: "", "is not the JSON"),
        (lambda text: "[" * 99_999, "nested too deep"),
        (lambda text: f"[{'1' * 5000}]", "at entry 1"),
        (lambda text: '{"item": 1}', "not a list"),
        (
            lambda text: text.replace('"hand_number":', f'"hand_number":{2**59}'),
            "entry 1: its hand",
        ),
        (lambda text: text.replace('"weight":1.0', '"weight":NaN'), "entry 1"),
        (lambda text: text.replace('"weight":1.0', '"weight":1e300'), "entry 1: its weight is too"),
        (lambda text: re.sub(r'"answered_at":"\d+', '"answered_at":"9999', text), "year 9999"),
        (lambda text: re.sub(r'"to_call":[\d.]+', '"to_call":0', text), "pot or bet is out"),
        (lambda text: re.sub(r'"against":"[^"]+', '"against":"AKx', text), "AKx"),
        (lambda text: text.replace('"deck":"all-in"', '"deck":"gone"'), "no quiz called"),
    ],
)
def test_a_bad_export_is_named_and_nothing_is_imported(akq, akq_json, exported, spoil, cause):
    exported.write_text(spoil(exported.read_text("utf-8")), "utf-8")
    result = akq("import", exported)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert akq_json("stats")[0]["decisions"] == 0


def test_escape_codes_in_an_export_are_not_kept(akq, akq_json, exported):
    exported.write_text(exported.read_text("utf-8").replace('"AKQ"', '"\\u001b[2JAKQ"'), "utf-8")
    akq_json("import", exported)
    assert akq_json("stats")[0]["decks"][0]["title"] == "\ufffd[2JAKQ"


def test_an_error_in_an_export_has_its_file_and_entry_as_fields(exported):
    rows = json.loads(exported.read_bytes())
    rows[2]["record"]["weight"] = 0
    with closing(Batch()) as batch, pytest.raises(InputError) as refusal:
        read_export(io.BytesIO(json.dumps(rows).encode()), "mine.json", batch)
    assert (refusal.value.file, refusal.value.key) == ("mine.json", "entry 3")
    assert refusal.value.cause.startswith("its pot, weight or EV lost is out of range")


@pytest.mark.parametrize("wager", [{"pot": 0, "bet": 0}, {"bet": -1}, {"raise_to": 0}])
def test_a_sum_that_cannot_be_asked_again_is_refused(akq, akq_json, wager):
    akq_json("play", "arithmetic", "--hands", 1, typed="33\n")
    (entry,) = json.loads(akq("export", "--json").stdout)
    entry["record"]["question"]["wager"] |= wager
    assert "entry 1: its pot or bet" in akq("import", typed=json.dumps([entry])).stderr


def test_a_retry_alone_is_taken_once_its_first_attempt_is_here(akq, exported):
    *firsts, retry = json.loads(exported.read_bytes())
    assert "entry 1: it is a retry" in akq("import", typed=json.dumps([retry])).stderr
    for entries in (firsts, [retry]):
        assert f"added: {len(entries)}." in akq("import", typed=json.dumps(entries)).stdout


@pytest.mark.parametrize("limit", ["MOST_ANSWERS", "MOST_BYTES"])
def test_an_export_past_a_limit_is_refused(akq, akq_json, exported, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 3)
    assert re.search("at most 3 answers|too large", akq("import", exported).stderr)
    assert akq_json("stats")[0]["decisions"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_entries_are_the_same_wherever_the_reads_fall(monkeypatch, encoding):
    listed = [{"a": ["é♠🂡 ]},", -1.5e-7, None, False]}, {"b": {"c": '"\\' * 20}}] * 3
    for size in range(4, 40):
        monkeypatch.setattr(json_entries, "_CHUNK_CHARACTERS", size)
        text = json.dumps(listed, indent=size % 3, ensure_ascii=size % 2).replace("\n", "\r\n")
        for form in (text, json.dumps(listed).replace("}, {", "},\r\n{")):
            found = json_entries.entries(io.BytesIO(form.encode(encoding)))
            assert [*map(json.loads, found)] == listed


def test_an_entry_past_the_limit_is_refused_however_long_the_list(monkeypatch):
    monkeypatch.setattr(json_entries, "_CHUNK_CHARACTERS", 10)
    monkeypatch.setattr(json_entries, "MOST_ENTRY_CHARACTERS", 50)
    text = json.dumps(["short"] * 99 + ["long" * 99])
    with pytest.raises(json_entries.NotAListError, match="50 characters, at entry 100"):
        list(json_entries.entries(io.BytesIO(text.encode())))


def test_a_history_keeps_its_order_though_its_clock_went_back(akq, akq_json, exported):
    entries = json.loads(exported.read_bytes())
    for number, entry in enumerate(entries):
        entry["record"]["answered_at"] = f"{2020 - number}-01-01T00:00:00Z"
    akq_json("play", "kuhn", "--seat", "oop", "--hands", 1, typed="b50\n")
    (own,) = json.loads(akq("export", "--json").stdout)
    for part in (entries[:2], entries):
        akq_json("import", typed=json.dumps(part))
    found = json.loads(akq("export", "--json").stdout)
    assert [each["id"] for each in found] == [each["id"] for each in (*entries, own)]


def test_accents_outlive_powershell(akq, akq_json, deck_file, tmp_path, monkeypatch):
    deck = deck_file('title = "Café ♠ 🂡"\ncards = "AKQ"\npot = 2\nstack = 9\n[ip]\nbets = [50]')
    akq_json("play", deck, "--seat", "ip", "--hands", 1, typed="x\n")
    printed = akq("export", "--json").stdout_bytes
    saved = tmp_path / "saved.json"
    saved.write_text(printed.decode("cp437"), "utf-16", newline="\r\n")
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "second"))
    akq_json("import", saved)
    assert akq_json("stats")[0]["decks"][0]["title"] == "Café ♠ 🂡"


def test_output_writes_what_would_be_printed(akq, exported, home, tmp_path):
    akq("import", exported)
    for name, flags, form in [
        ("a.csv", (), "csv"),
        ("a.JSON", (), "json"),
        ("b.json", ("--format", "csv"), "csv"),
    ]:
        assert akq("export", *flags, "--output", tmp_path / name).stdout == ""
        assert (tmp_path / name).read_bytes() == akq("export", "--format", form).stdout_bytes
    for path, cause in [(home / FILE_NAME, "progress itself"), (home / "no" / "a", "not be writ")]:
        result = akq("export", "--output", path)
        assert (result.exit_code, cause in result.stderr) == (2, True)


def test_the_csv_says_that_its_times_are_utc(akq, exported):
    akq("import", exported)
    row = next(csv.DictReader(io.StringIO(akq("export").stdout)))
    unmarked = datetime.fromisoformat(row["time"])
    assert datetime.fromisoformat(row["time_utc"]) == unmarked.replace(tzinfo=UTC)
