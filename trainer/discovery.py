"""How the core finds what the features add to it, without naming any of them."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

_FEATURES = Path(__file__).parent / "features"


def feature_modules(name: str) -> list[ModuleType]:
    """Import the module of that name from every feature that has one."""
    folders = sorted(path.parent.name for path in _FEATURES.glob(f"*/{name}.py"))
    return [import_module(f"trainer.features.{folder}.{name}") for folder in folders]


@cache
def kinds() -> dict[str, Any]:
    """The table of question kinds, by tag. `trainer/drill/kind.py` describes an entry."""
    added = [entry for module in feature_modules("kind") for entry in module.KINDS]
    entries = [import_module("trainer.drill.kind").DECISION, *added]
    table = {entry.tag: entry for entry in entries}
    assert len(table) == len(entries), "two kinds of question have the same tag"
    return table
