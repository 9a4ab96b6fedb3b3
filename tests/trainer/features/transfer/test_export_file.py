"""`akq export --output` over a file that is already there."""

import os
import shutil
import stat
import subprocess
import sys

import pytest

from tests.trainer.features.hands.written import DEFENDED
from tests.trainer.store.test_formats import RELEASED

# Each export as akq writes it, and as PowerShell, an editor or a spreadsheet saves it again.
SAVED = {
    "json": ("json", lambda text: text.encode()),
    "json in UTF-16": ("json", lambda text: text.encode("utf-16")),
    "json on many lines": ("json", lambda text: text.replace('{"id"', '\r\n{\r\n "id"').encode()),
    "csv": ("csv", lambda text: text.encode("utf-8-sig")),
    "csv with semicolons": ("csv", lambda text: text.replace(",", ";").encode("cp1252", "replace")),
    "csv with a title": ("csv", lambda text: f"Mine\n\nID{text[2:]}\n,,\n".encode()),
    "csv in UTF-16": ("csv", lambda text: text.replace(",", "\t").encode("utf-16")),
}


@pytest.mark.parametrize("way", SAVED)
def test_an_export_is_replaced_only_by_one_that_has_all_its_answers(akq, tmp_path, way):
    form, save = SAVED[way]
    content = save((RELEASED / f"format-1.{form}").read_text("utf-8-sig"))
    (path := tmp_path / f"mine.{form}").write_bytes(content)
    refused = akq("export", "--output", path)
    assert (refused.exit_code, path.read_bytes()) == (2, content)
    assert "holds 11 answers" in refused.stderr and "--force" in refused.stderr
    akq("import", RELEASED / "format-1.json")
    assert akq("export", "--output", path).exit_code == 0
    assert path.read_bytes() == akq("export", "--format", form).stdout_bytes


def test_as_many_other_answers_do_not_make_up_for_them_but_force_does(akq, tmp_path):
    path = shutil.copy(RELEASED / "format-1.csv", tmp_path)
    akq("import", RELEASED / "format-2.json")
    assert akq("export", "--output", path).exit_code == 2
    assert akq("export", "--output", path, "--force").exit_code == 0
    assert (tmp_path / "format-1.csv").read_bytes() == akq("export").stdout_bytes


def test_own_hands_count_too_and_a_csv_has_none(akq, tmp_path):
    akq("hands", "-", typed=DEFENDED)
    export = ("export", "--output", tmp_path / "mine.json")
    assert [akq(*export).exit_code for _ in range(2)] == [0, 0]
    assert "1 of your own hands" in akq(*export, "--format", "csv").stderr
    akq("reset")
    assert "1 of your own hands" in akq(*export).stderr


@pytest.mark.parametrize(
    ("content", "status"), [(b"", 0), (b"[]", 0), (b"notes\xff", 0), (b'[{"id": "a", "tim', 2)]
)
def test_only_what_may_be_an_export_is_protected(akq, tmp_path, content, status):
    (path := tmp_path / "mine.json").write_bytes(content)
    assert akq("export", "--output", path).exit_code == status


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_the_file_keeps_its_permissions(akq, tmp_path, mode):
    (path := tmp_path / "mine.json").touch()
    path.chmod(mode)
    akq("export", "--output", path)
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text()) == (mode, "[]\n")


def test_a_killed_exports_partial_file_is_cleared_and_no_other(akq, tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    left = {f"{gone.pid}-{0:032}": b""}
    others = {f"{os.getpid()}-{0:032}": b"", f"{1:032}": b"a download", "film": b""}
    for name, content in (left | others).items():
        (tmp_path / f"{name}.partial").write_bytes(content)
    akq("export", "--output", tmp_path / "mine.csv")
    assert {path.stem for path in tmp_path.glob("*.partial")} == others.keys()
