"""The languages that Cardhall speaks. The bot and each game keep their catalogues in a folder, `locales`."""

import io
from functools import cache
from importlib.resources import files
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from games.core.language import ENGLISH, Language
from games.registry import INSTALLED, OURS

# In a menu of languages, the choice to follow Discord.
AUTOMATIC = "auto"
PACKAGES = ("bot", "games", *dict.fromkeys(box.package for box in OURS))


@cache
def language_names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    codes = sorted({path.stem for path in folder_of("bot").glob("*.[pm]o")})
    names = {code: Locale.parse(code).get_display_name() or code for code in (ENGLISH.code, *codes)}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


@cache
def find_language(tag: str) -> Language:
    """The nearest that we have to a code of ours or a locale of Discord's, and otherwise English."""
    wanted = tag.replace("-", "_")
    kin = (code for code in language_names() if code.partition("_")[0] == wanted.partition("_")[0])
    code = wanted if wanted in language_names() else next(kin, ENGLISH.code)
    return ENGLISH if code == ENGLISH.code else _load(code)


def folder_of(package: str) -> Path:
    return Path(str(files(package))) / "locales"


@cache
def _load(code: str) -> Language:
    own, *others = (_translations(folder_of(package) / code) for package in PACKAGES)
    for other in others:
        own.merge(other)
    for box in INSTALLED:
        own.add_fallback(_translations(folder_of(box.package) / code))
    return Language(code, Locale.parse(code), own)


def _translations(stem: Path) -> Translations:
    """In a checkout, a catalogue may have been edited since the install compiled it."""
    source, compiled = stem.with_suffix(".po"), stem.with_suffix(".mo")
    if source.exists() and not (compiled.exists() and compiled.stat().st_mtime >= source.stat().st_mtime):
        fresh = io.BytesIO()
        write_mo(fresh, read_po(io.BytesIO(source.read_bytes())))
        return Translations(io.BytesIO(fresh.getvalue()))
    return Translations(io.BytesIO(compiled.read_bytes()) if compiled.exists() else None)
