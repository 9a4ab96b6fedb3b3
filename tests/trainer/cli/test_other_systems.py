"""What Windows needs, as far as another system can show it."""

import sys

import pytest

from solver.progress import Progress
from trainer.drill.drill import Drill
from trainer.lines.output import showing_progress


@pytest.mark.parametrize(("platform", "quote"), [("win32", '"'), ("darwin", "'")])
def test_a_new_decks_path_is_quoted_for_the_shell(akq, tmp_path, monkeypatch, platform, quote):
    monkeypatch.setattr(sys, "platform", platform)
    path = tmp_path / "week one.toml"
    assert akq("new", path).stdout.endswith(f"akq play {quote}{path}{quote}\n")


def test_the_progress_line_is_redrawn_and_cleared_without_escape_codes(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with showing_progress() as report:
        report(Progress("Compiling", detail="a long line"))
        report(Progress("Solving"))
    line, seen = "", []
    for text in capsys.readouterr().err.split("\r"):
        line = text + line[len(text) :]
        seen += [line.rstrip()] * bool(text)
    assert seen == ["Compiling: a long line", "Solving", ""]


def test_a_file_cut_short_is_not_taken_for_the_end_of_input(akq, monkeypatch):
    def draw(*_):
        raise EOFError("Ran out of input")

    monkeypatch.setattr(Drill, "draw", draw)
    assert akq("play", "akq", "--plain", typed="x\n").exit_code != 0
