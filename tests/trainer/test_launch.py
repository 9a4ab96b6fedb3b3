import gc

import pytest

from trainer.__main__ import run


def test_the_command_leaves_the_collector_as_it_is(monkeypatch):
    """With a raised threshold, a long drill's garbage came to hundreds of megabytes."""
    monkeypatch.setattr("sys.argv", ["akq", "--help"])
    before = gc.get_threshold(), gc.get_freeze_count()
    with pytest.raises(SystemExit):
        run()
    assert gc.get_threshold() == before[0] and gc.get_freeze_count() <= before[1]
