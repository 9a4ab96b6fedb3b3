"""Reading the keys of a TOML table, with errors that name the file, the key and the cause."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NoReturn

from solver.errors import InputError, located, printable, suggest
from solver.words import trimmed


class Keys:
    def __init__(
        self,
        table: object,
        known: Sequence[str],
        source: str,
        prefix: str = "",
        warnings: list[str] | None = None,
    ) -> None:
        self._source, self._prefix = source, prefix
        self.warnings = [] if warnings is None else warnings  # shared with the tables inside
        self._values: dict[str, object] = {}
        if not isinstance(table, Mapping):
            self.fail("", f"must be a table, written [{prefix}] on a line of its own")
        allowed = set(known)
        for written, value in table.items():
            key = written.strip().lower()
            if key not in allowed:
                self.fail(written, f"unknown key; {suggest(key, known)}")
            if key in self._values:
                self.fail(written, "given twice")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def fail(self, key: str, cause: str) -> NoReturn:
        raise InputError(cause, file=self._source, key=self._path(key))

    def reading(self, key: str) -> AbstractContextManager[None]:
        """Attach this file and key to any `InputError` raised in the block."""
        return located(file=self._source, key=self._path(key))

    def warn(self, key: str, cause: str) -> None:
        self.warnings.append(str(InputError(cause, file=self._source, key=self._path(key))))

    def raw(self, key: str, default: object = None) -> object:
        if default is None and key not in self:
            self.fail(key, "this key is missing")
        return self._values.get(key, default)

    def table(self, key: str, known: Sequence[str]) -> Keys:
        return Keys(self.raw(key, {}), known, self._source, self._path(key), self.warnings)

    def with_value(self, key: str, value: object) -> Keys:
        """Wrap one entry of a list, so that it can be read as if it were the key's whole value."""
        return Keys({key: value}, [key], self._source, self._prefix)

    def tables(self, key: str, known: Sequence[str]) -> list[Keys]:
        entries, path = self.raw(key), self._path(key)
        if not isinstance(entries, list) or not entries:
            self.fail(key, f"must be one or more tables, each headed [[{path}]]")
        return [
            Keys(each, known, self._source, f"{path}[{n}]") for n, each in enumerate(entries, 1)
        ]

    def text(self, key: str, default: str | None = None) -> str:
        value = self.raw(key, default)
        if not isinstance(value, str):
            self.fail(key, f"must be text in quotes, not {value!r}")
        return printable(value).strip()

    def choice(self, key: str, choices: Sequence[str], default: str) -> str:
        value = self.text(key, default).lower()
        if value not in choices:
            self.fail(key, f"{value!r} is unknown; {suggest(value, choices)}")
        return value

    def flag(self, key: str) -> bool:
        value = self.raw(key, False)
        if not isinstance(value, bool):
            self.fail(key, f"must be true or false, not {value!r}")
        return value

    def number(self, key: str, least: float, most: float, default: float | None = None) -> float:
        value = self.raw(key, default)
        if isinstance(value, bool) or not isinstance(value, int | float):
            self.fail(key, f"must be a number without quotes, not {value!r}")
        if (isinstance(value, float) and math.isnan(value)) or not least <= value <= most:
            bounds = " to ".join(trimmed(bound, 6, ",") for bound in (least, most))
            self.fail(key, f"must be from {bounds}, not {value}")
        return float(value)

    def whole(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value = self.number(key, least, most, default)
        if not value.is_integer():
            self.fail(key, f"must be a whole number, not {value}")
        return int(value)

    def _path(self, key: str) -> str:
        return ".".join(part for part in (self._prefix, key) if part)
