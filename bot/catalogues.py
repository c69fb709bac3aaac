"""Brings the catalogues up to date with the code.

python -m bot.catalogues            every language that has catalogues
python -m bot.catalogues it pt_BR   these languages, starting any that is new
"""

import argparse
import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.languages import PACKAGES, folder_of, language_names
from games.core.language import ENGLISH
from games.core.rulebook import messages_in

WIDTH = 110
COMMENT = "# Translators: "
HEADER = """msgid ""
msgstr ""
"Project-Id-Version: Cardhall\\n"
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def template_of(package: str) -> Catalog:
    """The package's messages. Their places have no line numbers, so that moving code changes no catalogue."""
    home, template = folder_of(package).parent, Catalog()
    for path in _sources(home):
        place = [(path.relative_to(home).as_posix(), 0)]
        for context, text, comments in _messages_of(path.read_text("utf-8")):
            template.add(text, locations=place, auto_comments=comments, context=context)
    if (rules := home / "rules.md").exists():
        for text in messages_in(rules.read_text("utf-8")):
            template.add(text, locations=[(rules.name, 0)])
    for message in template:
        # Babel takes the "% o" of "50% of" for a blank.
        message.flags.discard("python-format")
    return template


def read_catalogue(package: str, code: str) -> Catalog:
    path = folder_of(package) / f"{code}.po"
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True) if path.exists() else Catalog(code)


def write_catalogue(package: str, code: str, catalogue: Catalog) -> None:
    """With a header of our own, because Babel's has dates and placeholders for people."""
    body = io.BytesIO()
    write_po(body, catalogue, WIDTH, omit_header=True, ignore_obsolete=True, include_lineno=False)
    header = HEADER.format(language=code, plurals=catalogue.plural_forms)
    folder_of(package).mkdir(exist_ok=True)
    (folder_of(package) / f"{code}.po").write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def _messages_of(source: str) -> Iterator[tuple[str | None, str | tuple[str, str], list[str]]]:
    """Babel's own extractor passes over calls in f-strings, and some that are inside others."""
    lines = ["", *map(str.strip, source.splitlines())]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        above = lines[call.lineno - 1]
        comments = [above.removeprefix(COMMENT)] if above.startswith(COMMENT) else []
        match getattr(call.func, "id", ""), [getattr(each, "value", None) for each in call.args]:
            case "_" | "N_", [str(text)]:
                yield None, text, comments
            case "ngettext", [str(singular), str(plural), _]:
                yield None, (singular, plural), comments
            case "pgettext", [str(context), str(text)]:
                yield context, text, comments


def _sources(home: Path) -> Iterator[Path]:
    """Without those of any game inside it, which has catalogues of its own."""
    inside = [other for other in (folder_of(each).parent for each in PACKAGES) if home in other.parents]
    return (path for path in sorted(home.rglob("*.py")) if not set(inside) & set(path.parents))


def _language_code(typed: str) -> str:
    try:
        return str(Locale.parse(typed.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a language's code, such as it or pt_BR") from None


def main() -> None:
    parser = argparse.ArgumentParser("python -m bot.catalogues", description="Update the catalogues.")
    parser.add_argument("languages", nargs="*", type=_language_code, default=list(language_names()))
    codes = [code for code in parser.parse_args().languages if code != ENGLISH.code]
    for package in PACKAGES:
        template = template_of(package)
        for code in codes:
            catalogue = read_catalogue(package, code)
            catalogue.update(template)
            write_catalogue(package, code, catalogue)
            if to_do := sum(each.fuzzy or not all(_forms(each.string)) for each in catalogue if each.id):
                print(f"{folder_of(package) / code}.po: {to_do} to translate")


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


if __name__ == "__main__":
    main()
