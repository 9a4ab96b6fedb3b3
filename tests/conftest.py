import gc
import json
import random
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import settings

from trainer.cli import main
from trainer.drill.context import Context
from trainer.folders import Folders
from trainer.store.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """By default the collector goes over all that is imported so often as to add an eighth."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the progress of whoever runs it."""
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def context(home):
    with closing(Store(home)) as store:
        yield Context(Folders.under(home), store, rng=random.Random(0))


@pytest.fixture
def akq():
    def run(*arguments, typed=""):
        return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)

    return run


@pytest.fixture
def akq_json(akq):
    """The objects that a command prints with --json, one a line."""

    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    def run(*arguments, typed=""):
        result = akq(*arguments, "--json", typed=typed)
        assert result.exit_code == 0, result.stderr
        return [json.loads(line, parse_constant=refuse) for line in result.stdout.splitlines()]

    return run


@pytest.fixture
def deck_file(tmp_path):
    def write(text, name="mine.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
