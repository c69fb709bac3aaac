"""A game's options. One declaration drives the lobby, the rules page and the command line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from games.core.errors import BadOption
from games.core.language import _
from games.core.words import folded, listed, quoted

Value = bool | int | str


def spelled(value: Value) -> str:
    """A value as people type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


@dataclass(frozen=True, slots=True)
class Offer:
    """A value that the lobby offers. Here and below, words that people read are marked with `N_`."""

    value: Value
    label: str
    help: str

    @property
    def is_word(self) -> bool:
        return isinstance(self.value, bool | str)


@dataclass(frozen=True, slots=True)
class Option:
    """Annotates a field of `GameOptions`. `allowed` describes a range that is wider than the offers."""

    title: str
    help: str
    offers: tuple[Offer, ...]
    allowed: str = ""

    def label(self, value: Value) -> str:
        return next((_(offer.label) for offer in self.offers if offer.value == value), spelled(value))

    def read(self, typed: str) -> Value:
        """An offer can be typed as its value or as its label."""
        labels = {
            _key(label): offer.value for offer in self.offers for label in (offer.label, _(offer.label))
        }
        words = {_key(spelled(offer.value)): offer.value for offer in self.offers if offer.is_word}
        return (labels | words).get(_key(typed), typed.strip())

    def allowed_values(self) -> str:
        return _(self.allowed) or listed((spelled(offer.value) for offer in self.offers), "or")


@dataclass(frozen=True, slots=True)
class Preset:
    """Option values that deserve their own button in the lobby."""

    label: str
    values: Mapping[str, str]


class GameOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    @cache
    def described(cls) -> dict[str, Option]:
        return {
            name: next(note for note in field.metadata if isinstance(note, Option))
            for name, field in cls.model_fields.items()
        }

    def changed(self, typed: Mapping[str, str]) -> Self:
        """These options with some values replaced, as someone typed them."""
        options = self
        for typed_name, text in typed.items():
            name = self._field(typed_name)
            option = self.described()[name]
            try:
                options = self.model_validate(options.model_dump() | {name: option.read(text)})
            except ValidationError:
                raise BadOption(
                    _(
                        "The option {name} cannot be {typed}. Choose {allowed}.",
                        name=name,
                        typed=quoted(text),
                        allowed=option.allowed_values(),
                    )
                ) from None
        return options

    def _field(self, typed_name: str) -> str:
        """An option can be typed as its name or as its title."""
        described = self.described()
        titles = {
            _key(title): name for name, each in described.items() for title in (each.title, _(each.title))
        }
        if name := (titles | {_key(name): name for name in described}).get(_key(typed_name)):
            return name
        raise BadOption(
            _(
                "There is no option {typed}. Choose {names}.",
                typed=quoted(typed_name),
                names=listed(described, "or"),
            )
        )


def assignments(texts: Iterable[str]) -> dict[str, str]:
    """Reads `name=value` pairs, or `Name: Value` as the lobby writes them. One text may hold several.

    A name of several words must come first, or after a comma.
    """
    typed = {}
    for phrase in (part.strip() for text in texts for part in re.split("[,·]", text)):
        if not phrase:
            continue
        name, *rest = re.split(r"\s*[=:]\s*", phrase)
        if not rest:
            raise BadOption(_("Write an option as name=value, not {typed}.", typed=quoted(phrase)))
        for between in rest[:-1]:
            value, _space, next_name = " ".join(between.split()).rpartition(" ")
            typed[name], name = value, next_name
        typed[name] = rest[-1]
    return typed


def _key(text: str) -> str:
    """Phones curl apostrophes."""
    return folded(re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text))
