"""Reads a game's `rules.md`: a short page, then `## Full rules` and any further pages, then `## Credit`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.core.language import _
from games.core.scene import Variant

# Each line is one message in the catalogues, without the mark of a heading or a list.
_MESSAGE = re.compile(r"^(## |- |)(.+)$", re.MULTILINE)


class Page(NamedTuple):
    title: str
    text: str


class Rulebook(NamedTuple):
    short: str
    pages: tuple[Page, ...]
    credit: str


def messages_in(markdown: str) -> Iterator[str]:
    return (line[2] for line in _MESSAGE.finditer(markdown))


def parse_rulebook(markdown: str) -> Rulebook:
    """In the reader's language."""
    translated = _MESSAGE.sub(lambda line: line[1] + _(line[2]), markdown)
    short, *sections = translated.split("\n## ")
    *pages, credit = (Page(*map(str.strip, section.split("\n", 1))) for section in sections)
    return Rulebook(short.strip(), tuple(pages), credit.text)


def short_page(markdown: str, variant: Variant) -> str:
    """The short page alone, as it holds at one table."""
    lines = []
    for mark, message in _MESSAGE.findall(markdown.partition("\n## ")[0]):
        changed = (new for opening, new in variant.instead.items() if message.startswith(opening))
        if sentence := next(changed, _(message)):
            lines.append(mark + sentence)
    return "\n".join([*lines, *(f"- {point}" for point in variant.more)])
