"""How the core finds what the features add to it, without naming any of them."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_FEATURES = Path(__file__).parent / "features"


def from_features(module: str, name: str) -> list[Any]:
    """Join the lists called `name` from every feature that has a module called `module`."""
    folders = sorted(path.parent.name for path in _FEATURES.glob(f"*/{module}.py"))
    modules = (import_module(f"trainer.features.{folder}.{module}") for folder in folders)
    return [item for each in modules for item in getattr(each, name)]


@cache
def kinds() -> dict[str, Any]:
    """The table of question kinds, by tag. `trainer/drill/kind.py` describes an entry."""
    entries = [import_module("trainer.drill.kind").DECISION, *from_features("kind", "KINDS")]
    table = {entry.tag: entry for entry in entries}
    assert len(table) == len(entries), "two kinds of question have the same tag"
    return table
