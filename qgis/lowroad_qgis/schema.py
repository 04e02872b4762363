"""The program's commands and options, from the file that the build puts beside this one."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Option:
    """A row of the schema. `src/job/options/option.hpp` explains the fields."""

    name: str
    type: str
    placeholder: str
    choices: list[str]
    repeats: bool
    content: str
    layer: str
    help: str
    default: str
    is_argument: bool

    @property
    def key(self) -> str:
        """The name of its parameter."""
        return self.name.upper().replace("-", "_")

    @property
    def label(self) -> str:
        """Messages name an option by its flag, so the dialog does too."""
        return self.name.capitalize().replace("-", " ")

    @property
    def field_key(self) -> str | None:
        """That of a second parameter, for a layer's field."""
        return f"{self.key}_FIELD" if self.placeholder == "FILE[=FIELD]" else None

    @property
    def is_needed(self) -> bool:
        return self.key == "OUTPUT" or (self.is_argument and not self.default)


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    summary: str
    common: list[str]
    options: list[Option]

    def is_common(self, option: Option) -> bool:
        return option.is_argument or option.is_needed or option.name in self.common

    def in_dialog_order(self) -> list[Option]:
        """The arguments, the common options, and then the rest."""
        first = [option.name for option in self.options if option.is_argument]
        first += [*self.common, "output"]
        ranks = {name: rank for rank, name in enumerate(first)}
        return sorted(self.options, key=lambda option: ranks.get(option.name, len(first)))


def read_commands() -> list[Command]:
    schema = json.loads(Path(__file__).with_name("schema.json").read_bytes())
    return [
        Command(**{**command, "options": [Option(**row) for row in command["options"]]})
        for command in schema["commands"]
    ]
