"""The quizzes' lessons and pass marks."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from trainer.decks.file import read_table
from trainer.decks.keys import Keys
from trainer.decks.topic import BUILT_IN_FOLDER, PassMark, Topic

_KEYS = ("title", "tagline", "lesson", "hands", "pass")


@dataclass(frozen=True)
class Quiz(Topic):
    kind = "quiz"

    @property
    def definition(self) -> str:
        return json.dumps({"quiz": self.name})


@cache
def quizzes() -> dict[str, Quiz]:
    return {path.stem: _read(path) for path in sorted(BUILT_IN_FOLDER.glob("quizzes/*.toml"))}


def _read(path: Path) -> Quiz:
    keys = Keys(read_table(path), _KEYS, str(path))
    hands, mark = keys.whole("hands", 1, 100), keys.table("pass", ("ev_lost", "correct"))
    return Quiz(
        name=path.stem,
        title=keys.text("title"),
        tagline=keys.text("tagline"),
        lesson=keys.text("lesson"),
        hands=hands,
        mark=PassMark(
            hands,
            ev_lost=mark.number("ev_lost", 0, 100) if "ev_lost" in mark else None,
            correct=mark.whole("correct", 0, hands, default=0),
        ),
    )
