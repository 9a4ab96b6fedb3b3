"""What every kind of question can tell of itself once it is saved, with no solver at hand."""

from __future__ import annotations

from typing import Any, ClassVar

import msgspec

from trainer.records.villain import VillainSpec


class Asked(msgspec.Struct, frozen=True, tag_field="kind"):
    """Each kind gives its own tag, and the `verdict` below is always of its `verdict_type`."""

    verdict_type: ClassVar[type]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def subject(self) -> str:
        """For a list of mistakes, as is `where`. Neither gives the answer away."""
        raise NotImplementedError

    @property
    def where(self) -> str:
        raise NotImplementedError

    @property
    def brief(self) -> str:
        return f"{self.subject}, {self.where}"

    def card_key(self, verdict: Any, villain: VillainSpec) -> str:
        """Mistakes in one game that have the same key share a review card."""
        raise NotImplementedError

    def habit(self, verdict: Any) -> str:
        """The kind of mistake, in words that other mistakes can share."""
        raise NotImplementedError

    def columns(self, verdict: Any, answer: str) -> dict[str, object]:
        """Its own cells of an export's row."""
        raise NotImplementedError
