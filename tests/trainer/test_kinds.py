"""Every kind of question in the table goes through save, review, export and import.

A feature gives an example of each of its kinds as `EXAMPLES`, in `kind_examples.py` among its
tests: a command that asks the question, and lines to type, of which at least one is a mistake.
"""

import json
import runpy
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

import pytest
from click.testing import CliRunner

from trainer.cli import main
from trainer.discovery import kinds
from trainer.store.store import Store
from trainer.ui.view import View

EXAMPLES = {"decision": ("play akq --seat oop --hands 12 --seed 1", "c\nx\n" * 24)}
for path in Path(__file__).parent.glob("features/*/kind_examples.py"):
    EXAMPLES |= runpy.run_path(str(path))["EXAMPLES"]


def akq(home, command, typed=""):
    result = CliRunner(env={"AKQ_HOME": str(home)}).invoke(main, f"{command} --json", typed)
    assert result.exit_code == 0, result.stderr
    return result


def events(result, name):
    return [each for each in map(json.loads, result.stdout.splitlines()) if each["event"] == name]


@pytest.mark.parametrize("tag", kinds())
def test_a_kind_is_saved_reviewed_exported_and_imported(tag, tmp_path):
    assert tag in EXAMPLES, f"add an example of {tag!r} to its feature's kind_examples.py"
    assert issubclass(resolve_name(kinds()[tag].view), View)
    (command, typed), first, second = EXAMPLES[tag], tmp_path / "first", tmp_path / "second"

    akq(first, command, typed)
    with closing(Store(first)) as store:
        assert {mistake.record.question.kind for mistake in store.mistakes(None)} == {tag}

    review = akq(first, "review --last", typed)
    assert events(review, "grade")
    with closing(Store(first)) as store:
        saved = {record.id: record for record, _ in store.records()}
    retries = [(each, saved[each.retry_of]) for each in saved.values() if each.retry_of]
    assert retries
    for retry, missed in retries:
        assert retry.card_key == missed.card_key and retry.question != missed.question

    exported = akq(first, "export").stdout
    (file := tmp_path / "export.json").write_text(exported, "utf-8")
    added = json.loads(akq(second, f"import {file.as_posix()!r}").stdout)["added"]
    assert added == len(json.loads(exported)) > 1
    assert akq(second, "export").stdout == exported


def test_an_imported_answer_of_an_unknown_kind_is_refused(tmp_path):
    akq(tmp_path, *EXAMPLES["decision"])
    entries = json.loads(akq(tmp_path, "export").stdout)
    entries[0]["record"]["question"]["kind"] = "riddle"
    (file := tmp_path / "export.json").write_text(json.dumps(entries))
    result = CliRunner(env={"AKQ_HOME": str(tmp_path)}).invoke(main, ["import", str(file)])
    assert result.exit_code == 2 and "Invalid value 'riddle'" in result.stderr
