import shutil

import pytest
from click.testing import CliRunner

from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE
from trainer.cli import main

# So narrow that a flop is solved in a moment.
RANGES = """\
"CO open" = "AcKc, 5c5d"
"BB call vs CO" = "JhTh, As4s, 9c9d"
"heads-up BB 3-bet" = "AcKc, 7c6c"
"heads-up BTN call 3-bet" = "QsQd, JsTs"
"""


@pytest.fixture
def history(tmp_path, home):
    home.mkdir(exist_ok=True)
    (home / "preflop-ranges.toml").write_text(RANGES)
    folded = DEFENDED.replace("#501", "#500").replace("Dealt to Hero", "Dealt to Basil")
    (path := tmp_path / "hands.txt").write_text(f"{DEFENDED}\n{RUN_TWICE}\n{folded}")
    return path


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    (folder / "preflop-ranges.toml").write_text(RANGES)
    runner = CliRunner(env={"AKQ_HOME": str(folder)})
    assert runner.invoke(main, "hands - --grade 501", DEFENDED).exit_code == 0
    return folder


@pytest.fixture
def graded(graded_once, home):
    """Progress in which the hand `DEFENDED` is graded. Ask for it before `context` or `launch`."""
    shutil.copytree(graded_once, home, dirs_exist_ok=True)
