"""Keeps whatever has moved, or has been renamed, importable under the name that a release gave it."""

import importlib
import sys
import tomllib
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

MOVED: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class MovedModules(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self._with_old_names = {old.partition(":")[0] for old in MOVED if ":" in old}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, self)
        spec = PathFinder.find_spec(name, path) if name in self._with_old_names else None
        if spec and spec.origin:
            spec.loader = _LoaderOfOldNames(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in sys.modules afterwards, so both names share one module.
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        return compile(f"import runpy; runpy.run_module({MOVED[name]!r}, run_name='__main__')", name, "exec")


class _LoaderOfOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_by_old_name, module)
        for old, new in MOVED.items():
            owner, _, method = old.partition(f"{module.__name__}:")[2].rpartition(".")
            if owner:
                setattr(getattr(module, owner), method, _MovedMethod(new))


class _MovedMethod:
    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> Any:
        return resolve_name(self._place).__get__(instance, owner)


def _by_old_name(module: ModuleType, name: str) -> Any:
    if new := MOVED.get(f"{module.__name__}:{name}"):
        return resolve_name(new)
    heir = MOVED.get(f"{module.__name__}:*")
    # Importing a package's module first asks the package for it by name.
    if (
        heir
        and not name.startswith("__")
        and not PathFinder.find_spec(name, vars(module).get("__path__", []))
    ):
        return getattr(importlib.import_module(heir), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def install() -> None:
    sys.meta_path.insert(0, MovedModules())
