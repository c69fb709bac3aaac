"""Compiles the catalogues for a wheel or an editable install."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for package in ("bot", "games"):
            for path in Path(self.root, package).rglob("locales/*.po"):
                with path.open("rb") as source, path.with_suffix(".mo").open("wb") as compiled:
                    write_mo(compiled, read_po(source, abort_invalid=True))
